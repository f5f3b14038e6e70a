//! The columns that users' cells look up, with their types. More may follow them.

use parlor::prelude::*;
use parlor::rpsls::{Match, Player, Tournament};

use crate::support::SEED;

#[track_caller]
fn assert_columns(frame: &DataFrame, released: &str) {
    let columns = frame.columns().iter().map(|it| format!("{}:{}, ", it.name(), it.dtype()));
    let columns: String = columns.collect();
    assert!(columns.starts_with(&format!("{released}, ")), "{columns}");
}

#[test]
fn rpsls_keeps_its_columns() -> parlor::Result<()> {
    let games = rpsls::simulate(100, SEED)?;
    assert_columns(
        &games,
        "seed:u64, game:u32, winner:u32, rounds:u32, initial_tie:bool, rule:str, rock:u32, \
         paper:u32, scissors:u32, spock:u32, lizard:u32",
    );
    let compared = rpsls::with_exact(&games)?;
    assert_columns(&rpsls::summary(&compared)?.frame(), "measure:str, simulated:f64, exact:f64");
    assert_columns(
        &rpsls::first_rounds(&compared)?.frame(),
        "first_round:str, games:u64, share:f64, exact_share:f64",
    );
    assert_columns(
        &rpsls::all_pairs()?.frame(),
        "Player 1:str, against rock:str, against paper:str, against scissors:str, \
         against Spock:str, against lizard:str",
    );
    Ok(())
}

#[test]
fn trapdoors_keeps_its_columns() -> parlor::Result<()> {
    let (layout, rules) = (Layout::new(), Rules::new());
    let setup = Setup::random(layout, rules, SEED)?;
    let games = trapdoors::simulate(&setup, 100, SEED)?;
    let on_fresh_boards =
        trapdoors::Simulation::on_fresh_boards(layout, rules, 10, SEED).frame()?;
    for frame in [&games, &on_fresh_boards] {
        assert_columns(
            frame,
            "seed:u64, game:u32, players:u32, winner:u32, turns:u32, trapdoors:u32, \
             catapults:u32, lost_rolls:u32",
        );
    }
    let compared = trapdoors::with_exact(&games, &trapdoors::solve(&setup)?)?;
    assert_columns(
        &trapdoors::summary(&compared)?.frame(),
        "measure:str, simulated:f64, exact:f64",
    );
    assert_columns(
        &trapdoors::length_table(&compared)?.frame(),
        "turns:str, games:u64, share:f64, cumulative:f64, exact_share:f64, exact_cumulative:f64",
    );
    let survey = trapdoors::survey(layout, rules, 3, SEED)?;
    assert_columns(&survey.frame()?, "seed:u64, board:u32, mean_turns:f64");
    Ok(())
}

#[test]
fn matches_and_tournaments_keep_their_columns() -> parlor::Result<()> {
    let matches = Tournament::new(&Player::built_in(), SEED).matches(2).rounds(5).frame()?;
    let pair = Match::new(&Player::named("random")?, &Player::named("biased")?, SEED);
    let (rounds, games) = (pair.frame()?, pair.games(100)?);
    assert_columns(
        &matches,
        "seed:u64, moves:u32, player1:str, player2:str, match:u32, wins:u32, losses:u32, \
         ties:u32, score:i32",
    );
    assert_columns(
        &rpsls::ranking(&matches)?.frame(),
        "rank:u32, player:str, score:f64, low:f64, high:f64, too_close_to:str",
    );
    assert_columns(
        &rounds,
        "seed:u64, match:u32, round:u32, player1:str, player2:str, move1:str, move2:str, \
         winner:u32, score:i32",
    );
    assert_eq!(games.schema(), rpsls::simulate(1, SEED)?.schema());
    Ok(())
}
