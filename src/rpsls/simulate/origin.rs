//! Recognizes the games of a three-move match, to which the exact values do not apply.

use polars::prelude::DataFrame;

use super::record::Record;
use crate::batch::batches::catch_panic;
use crate::batch::rows::{difference, game_in_row};
use crate::rpsls::game::{moves::Move, one_game::rounds_of};
use crate::stats::frame;

/// A match may be played with only this many moves: rock, paper and scissors.
const CLASSIC_MOVES: usize = 3;
const MAX_REPLAYS: usize = 100;

/// No column records the moves in play. So if no row shows one after the first three, only a replay
/// can rule out such a match. `player1_moves` counts each move over all the rows.
pub(super) fn may_be_a_three_move_match(rows: &DataFrame, player1_moves: &[u64]) -> bool {
    let was_played = |&choice: &Move| {
        let names_it = |rules: Vec<&str>| rules.iter().any(|it| it.contains(choice.name()));
        player1_moves[choice as usize] > 0 || frame::texts(rows, "rule").is_ok_and(names_it)
    };
    let later_moves = Move::ALL.get(CLASSIC_MOVES..).unwrap_or_default();
    if later_moves.is_empty() || later_moves.iter().any(was_played) {
        return false;
    }
    (0..rows.height().min(MAX_REPLAYS)).any(|row| differs_from_self_play(rows, row))
}

fn differs_from_self_play(rows: &DataFrame, row: usize) -> bool {
    // Rows without `seed` and `game` are the user's own games, and are trusted.
    let Ok((game, seed)) = game_in_row(rows, row, ["rounds", "turns"]) else { return false };
    // A starter's `self_play` panics until it is written.
    let Ok(Ok(rounds)) = catch_panic(|| rounds_of(game, seed)) else { return true };
    let keys = Move::ALL.map(Move::key);
    let chosen = Record::of(&rounds).player1_moves.map(u32::from);
    difference(rows, row, keys.iter().map(String::as_str).zip(chosen)).is_some()
}
