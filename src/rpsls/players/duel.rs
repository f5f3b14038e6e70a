//! A duel: a person at the keyboard against a computer player that sees the earlier rounds.

use std::fmt;

use super::{habits::strongest_habit, player::Player};
use crate::console::kernel::{self, shows_in_cell};
use crate::console::script;
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::rpsls::game::rules::{Outcome, winner};
use crate::rpsls::game::{moves::Move, play::ask_move_from};
use crate::text::count;

/// You against a [`Player`], at the keyboard. Ties are played again.
///
/// ```no_run
/// use parlor::rpsls::{Duel, Player};
///
/// println!("{}", Duel::new(&Player::named("learner")?).best_of(15).play()?);
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Duel {
    opponent: Player,
    seed: Option<Seed>,
    best_of: Option<u64>,
    moves: usize,
}

impl Duel {
    /// Creates a duel that goes on until you type `quit`, uses all the moves and has a random seed.
    pub fn new(opponent: &Player) -> Self {
        Self { opponent: opponent.clone(), seed: None, best_of: None, moves: Move::ALL.len() }
    }

    /// Ends after this many games, or once one side has won more than half of them.
    #[must_use]
    pub fn best_of(self, games: u64) -> Self {
        Self { best_of: Some(games), ..self }
    }

    /// Sets how many moves are in play. With 3, they are only rock, paper and scissors.
    #[must_use]
    pub fn moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Sets the seed of the opponent's random choices, so that they can be repeated.
    #[must_use]
    pub fn seed(self, seed: Seed) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Asks for your moves until the duel is over.
    pub fn play(&self) -> Result<DuelResult> {
        let games = self.best_of.unwrap_or(u64::MAX);
        if games == 0 {
            refuse!("A duel is the best of 1 game or more, not of 0.");
        }
        let (name, seed) = (self.opponent.name(), self.seed.unwrap_or_else(Seed::fresh));
        let mut seat = self.opponent.start_match("", 1, self.moves, seed)?.second();
        script::rewind();
        let length = self.best_of.map(|games| format!(", best of {games}")).unwrap_or_default();
        println!("You against {name}{length}, seed {seed}. Type quit to stop.");

        let (mut wins, mut losses) = (0, 0);
        while wins + losses < games && wins.max(losses) <= games / 2 {
            // The opponent's move is fixed before you are asked for yours.
            let theirs = seat.choose()?;
            let yours = match ask_move_from(&seat.history.menu(), |text| seat.history.read(text)) {
                Ok(Some(choice)) => choice,
                Err(error) if !error.is_stop() => return Err(error),
                _ => break,
            };
            seat.history.add(theirs, yours);
            let verdict = match winner(yours, theirs) {
                Outcome::Tie(_) => "A tie.".into(),
                Outcome::FirstWins(rule) => {
                    wins += 1;
                    format!("You win: {rule}.")
                }
                Outcome::SecondWins(rule) => {
                    losses += 1;
                    format!("You lose: {rule}.")
                }
            };
            println!(
                "You chose {yours}, {name} chose {theirs}. {verdict} Score {wins} to {losses}."
            );
        }
        let (rounds, habit) = (seat.history.mine().len() as u64, strongest_habit(&seat.history));
        Ok(DuelResult { opponent: name.into(), seed, rounds, wins, losses, habit })
    }
}

/// How you did in a [`Duel`].
#[derive(Clone, PartialEq, Eq)]
pub struct DuelResult {
    opponent: String,
    seed: Seed,
    rounds: u64,
    /// Games that you won.
    pub wins: u64,
    /// Games that you lost.
    pub losses: u64,
    /// Your clearest habit, if it is too strong to put down to chance.
    habit: Option<String>,
}

impl fmt::Display for DuelResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { opponent, seed, rounds, wins, losses, habit } = self;
        if wins + losses == 0 {
            return write!(f, "Stopped before a game was finished (seed {seed}). Goodbye!");
        }
        let (games, rounds) = (count(wins + losses, "game"), count(*rounds, "round"));
        writeln!(f, "Final score after {games}: you {wins}, {opponent} {losses} (seed {seed}).")?;
        match habit {
            Some(habit) => write!(f, "You have a habit. {habit}"),
            None => write!(f, "No habit stands out from chance in {rounds}."),
        }
    }
}

shows_in_cell!(DuelResult, |result: &DuelResult| {
    kernel::show_prose(&result.to_string());
    if result.wins + result.losses == 0 {
        kernel::warn_at_hand_in("No game of the duel was finished. Play it again.");
    }
});
