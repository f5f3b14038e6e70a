//! Whether edits in `game/` have changed what the exact chances and the columns take for granted.

use std::sync::LazyLock;

use crate::random::seed::Seed;
use crate::rpsls::game::seats::{MOVES, generators};
use crate::rpsls::game::{moves::Move, one_game::rounds_of, rules::winner};
use crate::simulation::{batches::catch_panic, run::PLAIN_GAMES};
use crate::text::Assumption;

const SEED: Seed = Seed::new(0);
/// Enough to show how games end, and few enough to add nothing to a cell's wait.
const TRIAL_GAMES: u64 = 1000;

/// What the exact chances assume. They follow the moves and `winner`, whatever those are.
pub(crate) fn assumption() -> Assumption {
    Assumption { words: "fair random moves, played to the first win", warning: warning() }
}

/// What must stand beside any exact value, if it may not be that of the games that are played.
/// The exact chances follow the moves and `winner`, so an edit to those needs no warning.
fn warning() -> Option<&'static str> {
    static IS_EDITED: LazyLock<bool> = LazyLock::new(|| {
        let is_usual = |game| {
            rounds_of(game, SEED).is_ok_and(|rounds| {
                has_the_moves_drawn(game, &rounds) && !has_an_early_win(&rounds)
            })
        };
        catch_panic(|| (1..=PLAIN_GAMES).all(is_usual)) != Ok(true)
    });
    IS_EDITED.then_some(
        "The code in src/ is edited, so the exact values may no longer apply: they assume that all \
         moves are equally likely, and that one win ends a game.",
    )
}

/// Whether `self_play` can go on after a round that has a winner.
pub(crate) fn plays_on_after_a_win() -> bool {
    static PLAYS_ON: LazyLock<bool> = LazyLock::new(|| some_game(has_an_early_win));
    *PLAYS_ON
}

/// Whether the winner of a game's last round, who counts as its winner, can have won fewer rounds
/// than the other player. An edit to `self_play` may then mean somebody else to win.
pub(crate) fn last_winner_can_trail() -> bool {
    static CAN_TRAIL: LazyLock<bool> = LazyLock::new(|| {
        some_game(|rounds| {
            let (mut wins, mut last) = ([0; 3], 0);
            for &(first, second) in rounds {
                last = winner(first, second).code() as usize;
                wins[last] += 1;
            }
            wins[last] < wins[1].max(wins[2])
        })
    });
    *CAN_TRAIL
}

/// Whether `winner` can decide two moves differently when the players change seats.
pub(crate) fn favours_a_seat() -> bool {
    let is_fair = |one, other| {
        matches!((winner(one, other).code(), winner(other, one).code()), (0, 0) | (1, 2) | (2, 1))
    };
    Move::ALL.iter().any(|&one| Move::ALL.iter().any(|&other| !is_fair(one, other)))
}

/// Whether the rounds of any game in a short trial pass the test.
fn some_game(test: fn(&[(Move, Move)]) -> bool) -> bool {
    let mut games = (1..=TRIAL_GAMES).map_while(|game| rounds_of(game, SEED).ok());
    catch_panic(|| games.any(|rounds| test(&rounds))) == Ok(true)
}

/// Whether each move is the next number of its player's generator, and so known to be fair.
fn has_the_moves_drawn(game: u64, rounds: &[(Move, Move)]) -> bool {
    let [mut player1, mut player2] = generators(game, SEED);
    rounds.iter().all(|&(first, second)| {
        first as u32 == player1.below(MOVES) && second as u32 == player2.below(MOVES)
    })
}

fn has_an_early_win(rounds: &[(Move, Move)]) -> bool {
    let before_the_last = &rounds[..rounds.len() - 1];
    before_the_last.iter().any(|&(first, second)| winner(first, second).code() != 0)
}
