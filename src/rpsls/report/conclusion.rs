//! Writes the conclusion that answers the question at the top of the assignment's notebook.

use super::compare::with_exact;
use crate::error::Result;
use crate::rpsls::game::moves::Move;
use crate::rpsls::simulate::tally::{Results, Tally};
use crate::show::conclusion::{Conclusion, Gap};
use crate::text::{commas, count};

/// Does any move, or either player, come out ahead? Tests the counts against equal chances.
///
/// Returns an error for any results that [`with_exact`] rejects.
pub fn conclusion(results: &impl Results) -> Result<Conclusion> {
    Ok(conclude(&with_exact(results)?))
}

fn conclude(tally: &Tally) -> Conclusion {
    let moves = Move::ALL.map(|choice| tally.player1_chose(choice));
    let most = moves.into_iter().max().unwrap_or(0);
    let favourites = Move::ALL.into_iter().filter(|&choice| tally.player1_chose(choice) == most);
    let favourites = favourites.map(Move::name).collect::<Vec<_>>().join(" and ");
    let rounds = count(tally.rounds(), "round");
    let chosen = format!("Player 1 chose {favourites} most, in {} of {rounds}", commas(most));

    let wins = tally.wins();
    let won = format!("Player 1 won {} and Player 2 won {}", commas(wins[0]), commas(wins[1]));

    let (moves, wins) = (sentence("move", &chosen, &moves), sentence("player", &won, wins));
    Conclusion(format!("From {}:\n{moves}\n{wins}", tally.caption()))
}

fn sentence(noun: &str, facts: &str, counts: &[u64]) -> String {
    match Gap::between(counts) {
        Gap::TooFewToTell => format!("It takes more games to tell if a {noun} is ahead: {facts}."),
        Gap::WithinLuck(how_often) => {
            format!("No {noun} comes out ahead by more than luck: {facts}, but {how_often}.")
        }
        Gap::Unusual(how_often) => format!(
            "The {noun}s do not come out level: {facts}, and {how_often}. Try another seed: a real \
             bias will show again, and luck will not."
        ),
    }
}
