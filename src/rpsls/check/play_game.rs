//! The check of a person against the computer. The game may also ask other things than a move, as
//! in "Press Enter", so nothing here counts on which question gets which answer.

use std::collections::BTreeSet;

use super::assignment::{NAMES, code, expect_reason, place_of};
use super::wording::{Reports, expect_rule_told, expect_winner_told};
use crate::checking::fairness::expect_share;
use crate::checking::trial::{Finding, Trial, fail};
use crate::error::Error;
use crate::hook::{self, Heard};
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::rules::{Outcome, Rule};

pub(super) type PlayGame = fn(&mut Random) -> Result<Option<Outcome>, Error>;

const GAMES: u32 = 2000;
/// Enough for some of them to begin with a tie.
const FEW_GAMES: u32 = 200;

/// What the person types for each move.
const ANSWERS: [&str; 5] = ["1", "2", "3", "4", "5"];

/// A finished game. The moves are read from its outcome, so that the part may draw in any way.
struct Game {
    outcome: Outcome,
    rule: Rule,
    yours: usize,
    theirs: usize,
    heard: Heard,
}

pub(super) fn check_play_game(trial: &Trial, play_game: PlayGame) -> Finding {
    let mut games = Vec::new();
    for number in 0..GAMES {
        let kept = number as usize % NAMES.len();
        let name = NAMES[kept];
        let words = format!("the person keeps to {name}, so only the computer can end a tie");
        trial.case_with_answers(words, &[ANSWERS[kept]]);
        let game = play_to_the_end(play_game, number)?;
        if game.yours != kept {
            fail!("the person is Player 1 and chose {name}, but it gave \"{}\"", game.outcome);
        }
        expect_rule_told(&game.heard.told, game.rule)?;
        games.push(game);
    }

    trial.case("in 2,000 games");
    let (wins, losses): (Vec<_>, Vec<_>) = games.iter().partition(|game| game.outcome.code() == 1);
    let (quick_wins, quick_losses) = (without_a_tie(&wins), without_a_tie(&losses));
    expect_winner_told(&reports(&quick_wins), &reports(&quick_losses))?;
    let replays = GAMES - (quick_wins.len() + quick_losses.len()) as u32;
    expect_share("the person was asked again, as after a tie,", replays, GAMES, 0.2)?;
    expect_share("the person won", wins.len() as u32, GAMES, 0.5)?;
    for (choice, name) in NAMES.iter().enumerate() {
        let times = games.iter().filter(|game| game.theirs == choice).count() as u32;
        expect_share(&format!("the computer ended on {name}"), times, GAMES, 0.2)?;
    }

    expect_new_move_after_a_tie(trial, play_game)?;
    expect_quitting(trial, play_game)?;
    Ok("2,000 games ask, play ties again and tell the result".into())
}

/// Fails unless the game asks for a move, and ends in a win that is by the rules.
fn play_to_the_end(play_game: PlayGame, number: u32) -> Result<Game, String> {
    let outcome = match play_game(&mut Seed::new(number.into()).rng()) {
        Ok(Some(outcome)) => outcome,
        Ok(None) => fail!("expected the outcome of a game, got `None`"),
        Err(error) => fail!("expected the outcome of a game, got the error: {error}"),
    };
    let heard = hook::heard();
    if heard.questions == 0 {
        fail!("it did not ask for a move. Use `ask_move`");
    }
    let (rule, yours, theirs) = match outcome {
        Outcome::Tie(_) => fail!("the game ended in a tie, but a tie is played again"),
        Outcome::FirstWins(rule) => (rule, place_of(rule.winner)?, place_of(rule.loser)?),
        Outcome::SecondWins(rule) => (rule, place_of(rule.loser)?, place_of(rule.winner)?),
    };
    if outcome.code() != code(yours, theirs) {
        fail!("it gave \"{outcome}\", which is against the rules");
    }
    expect_reason(yours, theirs, outcome)?;
    Ok(Game { outcome, rule, yours, theirs, heard })
}

/// Of games that ended alike, those with the fewest questions had only one round.
fn without_a_tie<'a>(games: &[&'a Game]) -> Vec<&'a Game> {
    let fewest = games.iter().map(|game| game.heard.questions).min();
    games.iter().copied().filter(|game| Some(game.heard.questions) == fewest).collect()
}

fn reports(games: &[&Game]) -> Reports {
    let mut reports = Reports::default();
    for game in games {
        reports.add(&game.heard.told, game.rule, game.yours, game.theirs);
    }
    reports
}

fn expect_new_move_after_a_tie(trial: &Trial, play_game: PlayGame) -> Result<(), String> {
    let mut last_moves = BTreeSet::new();
    for number in 0..FEW_GAMES {
        trial.case_with_answers("the person types another move at each question", &ANSWERS);
        last_moves.insert(play_to_the_end(play_game, number)?.yours);
    }
    if let [only] = Vec::from_iter(last_moves)[..] {
        fail!("every game was decided by {}, but after a tie the new move counts", NAMES[only]);
    }
    Ok(())
}

fn expect_quitting(trial: &Trial, play_game: PlayGame) -> Result<(), String> {
    trial.case_with_answers("the person types quit", &["quit"]);
    match play_game(&mut Seed::new(1).rng()) {
        Ok(None) => {}
        Ok(Some(outcome)) => fail!("expected `None`, got \"{outcome}\""),
        Err(error) => fail!("expected `None`, got the error: {error}"),
    }
    for number in 0..FEW_GAMES {
        trial.case_with_answers("the person types 1, and then quit", &["1", "quit"]);
        if let Err(error) = play_game(&mut Seed::new(number.into()).rng()) {
            fail!("expected an outcome or `None`, got the error: {error}");
        }
    }
    Ok(())
}
