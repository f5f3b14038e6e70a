//! The players that come with the library.

use super::{history::History, learner, player::Player};
use crate::error::{Result, refuse};
use crate::random::generator::Random;
use crate::rpsls::game::{moves::Move, one_game::random_move};
use crate::text::quoted;

/// Plays at random, like the assignment's computer. In the three-move game, it draws again until it
/// gets rock, paper or scissors.
fn random(history: &History, rng: &mut Random) -> Move {
    // Try at most 1,000 times, since a student's `random_move` may never return an allowed move.
    let mut draws = (0..1000).map(|_| random_move(rng));
    draws.find(|choice| history.moves().contains(choice)).unwrap_or_else(|| random_move(rng))
}

/// Always plays the first move, rock.
fn constant(history: &History, _: &mut Random) -> Move {
    history.moves()[0]
}

/// Plays each move in turn.
fn cycle(history: &History, _: &mut Random) -> Move {
    match history.last() {
        Some((mine, _)) => history.after(mine, 1),
        None => history.moves()[0],
    }
}

/// Plays rock half of the time, and otherwise one of the other moves at random.
fn biased(history: &History, rng: &mut Random) -> Move {
    if rng.below(2) == 0 { history.moves()[0] } else { rng.pick(&history.moves()[1..]) }
}

/// Plays the opponent's last move.
fn copy(history: &History, rng: &mut Random) -> Move {
    match history.last() {
        Some((_, theirs)) => theirs,
        None => rng.pick(history.moves()),
    }
}

/// Plays a move that would have won the last round.
fn beat_the_last_move(history: &History, rng: &mut Random) -> Move {
    match history.last() {
        Some((_, theirs)) => rng.pick(&history.best_against(theirs)),
        None => rng.pick(history.moves()),
    }
}

/// Repeats its move after a win, and plays the next move in the list after a loss or a tie.
fn win_stay_lose_shift(history: &History, rng: &mut Random) -> Move {
    match history.last() {
        Some((mine, theirs)) if history.points(mine, theirs) > 0 => mine,
        Some((mine, _)) => history.after(mine, 1),
        None => rng.pick(history.moves()),
    }
}

impl Player {
    /// Returns the built-in players: `random`, `constant`, `cycle`, `biased`, `copy`,
    /// `beat-the-last-move`, `win-stay-lose-shift` and `learner`.
    pub fn built_in() -> Vec<Self> {
        vec![
            Self::new("random", random),
            Self::new("constant", constant),
            Self::new("cycle", cycle),
            Self::new("biased", biased),
            Self::new("copy", copy),
            Self::new("beat-the-last-move", beat_the_last_move),
            Self::new("win-stay-lose-shift", win_stay_lose_shift),
            learner::player(),
        ]
    }

    /// One of the [built-in](Self::built_in) players.
    pub fn named(name: &str) -> Result<Self> {
        find(&Self::built_in(), name).cloned()
    }
}

/// Finds a player by its exact name or, failing that, ignoring case, spaces, `-` and `_`.
pub(super) fn find<'a>(players: &'a [Player], name: &str) -> Result<&'a Player> {
    let simplify = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let exact = players.iter().find(|player| player.name() == name);
    let Some(player) =
        exact.or(players.iter().find(|player| simplify(player.name()) == simplify(name)))
    else {
        let names: Vec<_> = players.iter().map(Player::name).collect();
        refuse!("There is no player {}. The players are: {}.", quoted(name), names.join(", "));
    };
    Ok(player)
}
