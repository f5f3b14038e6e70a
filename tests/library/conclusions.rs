//! The answers with which the assignments' notebooks end.

use parlor::prelude::*;
use parlor::rpsls::{Match, Player};

use crate::support::*;

fn of_rpsls(games: u64) -> String {
    rpsls::conclusion(&rpsls::simulate(games, SEED).unwrap()).unwrap().to_string()
}

fn of_trapdoors(setup: &Setup, games: u64) -> String {
    let totals = trapdoors::tally(setup, games, SEED).unwrap();
    trapdoors::conclusion(&totals, &trapdoors::solve(setup).unwrap()).unwrap().to_string()
}

#[track_caller]
fn assert_says(answer: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(answer.contains(phrase), "expected \"{phrase}\" in: {answer}");
    }
}

#[test]
fn in_random_play_no_move_and_no_player_is_ahead() {
    // The p-values are those of χ² = 6.52 at 4 degrees of freedom, and of 489 heads in 1000 tosses.
    let moves = ["No move comes out ahead", "lizard most, in 280 of 1,252 rounds", "in 16.3% of"];
    let wins = ["No player comes out ahead", "1 won 489 and Player 2 won 511", "in 50.7% of"];
    assert_says(&of_rpsls(1000), &[moves, wins].concat());
}

#[test]
fn a_real_bias_is_not_called_luck() {
    let [beater, biased] =
        ["beat-the-last-move", "biased"].map(|name| Player::named(name).unwrap());
    let games = Match::new(&biased, &beater, SEED).games(5000).unwrap();
    let answer = rpsls::conclusion(&games).unwrap().to_string();
    assert_says(&answer, &["moves do not come out level", "rock most", "players do not come out"]);
}

#[test]
fn a_few_games_settle_nothing() {
    assert_says(&of_rpsls(3), &["more games to tell if a move", "more games to tell if a player"]);
    assert_says(&of_trapdoors(&usual_setup(2026), 3), &["too few to test"]);
}

#[test]
fn going_first_pays_though_only_a_long_run_shows_it() {
    let setup = classic(Rules::new());
    let exact = "chance is 50.8% against an even share of 50.0% (exact for a fair die";
    assert_says(&of_trapdoors(&setup, 1000), &[exact, "could be luck"]);
    let long_run = of_trapdoors(&setup, 200_000);
    assert_says(&long_run, &[exact, "in <0.1% of runs"]);
    assert!(!long_run.contains("luck"), "{long_run}");
    assert_says(&of_trapdoors(&classic(Rules::new().players(4)), 100), &["even share of 25.0%"]);
}

#[test]
fn the_length_is_that_of_this_run_and_a_lone_player_has_no_edge() {
    let length = ["61.8 turns on average", "from 42 to 75"];
    assert_says(&of_trapdoors(&usual_setup(2026), 1000), &length);
    assert!(!of_trapdoors(&classic(Rules::new().players(1)), 100).contains("first"));
}

#[test]
fn repeated_games_and_the_exact_answer_of_another_board_are_refused() {
    let games = rpsls::simulate(100, SEED).unwrap();
    assert_refused(rpsls::conclusion(&games.vstack(&games).unwrap()), "repeat");
    let totals = trapdoors::tally(&usual_setup(1), 100, SEED).unwrap();
    let other = trapdoors::solve(&usual_setup(2)).unwrap();
    assert_refused(trapdoors::conclusion(&totals, &other), "board");
}
