//! The assignment's rules, as the checks expect them. Moves are named as text here, so that this
//! file still compiles if a student changes `enum Move`.

use crate::grading::trial::fail;
use crate::rpsls::game::{moves::Move, rules::Outcome};

/// The names of moves 1 to 5. In this file, a move is its index in this list.
pub(super) const NAMES: [&str; 5] = ["rock", "paper", "scissors", "Spock", "lizard"];

/// Who wins, and with which verb: a row for each move of Player 1, a column for each of Player 2.
const ROUNDS: [[(u32, &str); 5]; 5] = [
    [(0, ""), (2, "covers"), (1, "crushes"), (2, "vaporizes"), (1, "crushes")],
    [(1, "covers"), (0, ""), (2, "cuts"), (1, "disproves"), (2, "eats")],
    [(2, "crushes"), (1, "cuts"), (0, ""), (2, "smashes"), (1, "decapitates")],
    [(1, "vaporizes"), (2, "disproves"), (1, "smashes"), (0, ""), (2, "poisons")],
    [(2, "crushes"), (1, "eats"), (2, "decapitates"), (1, "poisons"), (0, "")],
];

/// 1 or 2 for the player who must win, 0 for a tie.
pub(super) fn code(first: usize, second: usize) -> u32 {
    ROUNDS[first][second].0
}

/// Returns the reason for a round's result, such as "paper covers rock" or "both chose rock".
pub(super) fn reason(first: usize, second: usize) -> String {
    match ROUNDS[first][second] {
        (0, _) => format!("both chose {}", NAMES[first]),
        (1, verb) => format!("{} {verb} {}", NAMES[first], NAMES[second]),
        (_, verb) => format!("{} {verb} {}", NAMES[second], NAMES[first]),
    }
}

/// Whether `word` is the verb of one of the game's rules, such as "covers" or "crushes".
pub(super) fn is_verb(word: &str) -> bool {
    ROUNDS.as_flattened().iter().any(|&(_, verb)| verb == word)
}

/// Fails unless `outcome` names the right rule for these two moves or, for a tie, the right move.
pub(super) fn expect_reason(first: usize, second: usize, outcome: Outcome) -> Result<(), String> {
    let expected = reason(first, second);
    let got = match outcome {
        Outcome::Tie(both) => format!("both chose {both}"),
        Outcome::FirstWins(rule) | Outcome::SecondWins(rule) => rule.to_string(),
    };
    if !got.eq_ignore_ascii_case(&expected) {
        fail!("expected the reason \"{expected}\", got \"{got}\"");
    }
    Ok(())
}

pub(super) fn place_of(choice: Move) -> Result<usize, String> {
    let place = NAMES.iter().position(|name| name.eq_ignore_ascii_case(choice.name()));
    place.ok_or_else(|| format!("it chose {choice}, which is not among the assignment's moves"))
}

pub(super) fn move_at(place: usize) -> Result<Move, String> {
    let choice = Move::ALL.into_iter().find(|&choice| place_of(choice) == Ok(place));
    choice.ok_or_else(|| format!("`Move` has no {}", NAMES[place]))
}

/// All 25 pairs of moves.
pub(super) fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..NAMES.len()).flat_map(|first| (0..NAMES.len()).map(move |second| (first, second)))
}
