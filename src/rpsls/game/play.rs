//! A person against the computer.

use std::fmt;

use super::moves::{MOVE_COUNT, Move};
use super::one_game::random_move;
use super::rules::{Outcome, winner};
use crate::console::{ask::ask, script};
use crate::random::{generator::Random, openings::generator_of, seed::Seed};
use crate::{error::Result, text::count};

/// Plays rounds until one has a winner. Returns `None` if the person stops first.
pub fn play_game(computer: &mut Random) -> Result<Option<Outcome>> {
    while let Some(yours) = ask_move()? {
        let theirs = random_move(computer);
        println!("You chose {yours}. The computer chose {theirs}.");

        let outcome = winner(yours, theirs);
        match outcome {
            Outcome::Tie(_) => {
                println!("A tie, so you both choose again.");
                continue;
            }
            Outcome::FirstWins(rule) => println!("You win: {rule}."),
            Outcome::SecondWins(rule) => println!("The computer wins: {rule}."),
        }
        return Ok(Some(outcome));
    }
    Ok(None)
}

/// Asks until the answer is a move. Returns `None` if the person quits, or types nothing three
/// times.
pub(crate) fn ask_move() -> Result<Option<Move>> {
    ask_move_from(&Move::menu(), |answer| answer.parse())
}

/// Prompts with `menu` until `parse` accepts the answer as a move. Returns `None` if the person
/// quits, or types nothing three times in a row.
pub(crate) fn ask_move_from(
    menu: &str,
    parse: impl Fn(&str) -> Result<Move>,
) -> Result<Option<Move>> {
    let mut empty_answers = 0;
    loop {
        let answer = ask(format!("Your move ({menu})?"))?;
        empty_answers = if answer.is_empty() { empty_answers + 1 } else { 0 };
        let wants_to_quit = matches!(answer.to_lowercase().as_str(), "q" | "quit" | "exit");
        if wants_to_quit || empty_answers == 3 {
            return Ok(None);
        }
        match parse(&answer) {
            Ok(choice) => return Ok(Some(choice)),
            Err(_) if answer.is_empty() => println!("Type a move's number or name, or quit."),
            Err(why) => println!("{why}"),
        }
    }
}

/// Plays one game against the computer, asking for your moves. Ties are played again.
///
/// ```no_run
/// println!("{}", parlor::rpsls::play()?);
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn play() -> Result<Score> {
    Opponent::random(Seed::fresh()).play()
}

/// Plays game after game against the computer, until you type `quit`.
pub fn play_series() -> Result<Score> {
    Opponent::random(Seed::fresh()).play_series()
}

/// The computer as your opponent, for games with a seed of your choice.
#[derive(Clone, Debug)]
pub struct Opponent {
    seed: Seed,
}

impl Opponent {
    /// An opponent that picks at random. It makes the same moves as Player 2 does in a simulation
    /// with this seed.
    pub fn random(seed: Seed) -> Self {
        Self { seed }
    }

    /// Plays one game against this opponent, prompting for your moves.
    pub fn play(&self) -> Result<Score> {
        self.play_up_to(1)
    }

    /// Plays against this opponent until you type `quit`, as [`play_series`] does.
    pub fn play_series(&self) -> Result<Score> {
        self.play_up_to(u64::MAX)
    }

    fn play_up_to(&self, games: u64) -> Result<Score> {
        let seed = self.seed;
        script::rewind();
        println!("You against the computer, seed {seed}. Type quit to stop.");
        let mut score = Score { seed, wins: 0, losses: 0 };
        for game in 1..=games {
            let mut computer = generator_of::<MOVE_COUNT>(2, game, seed);
            match play_game(&mut computer) {
                Ok(Some(Outcome::FirstWins(_))) => score.wins += 1,
                Ok(Some(_)) => score.losses += 1,
                Err(error) if !error.is_stop() => return Err(error),
                _ => break, // the person has quit
            }
            if game < games {
                println!("Score: you {}, the computer {}.\n", score.wins, score.losses);
            }
        }
        Ok(score)
    }
}

/// How you did against the computer.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The seed of the computer's moves.
    pub seed: Seed,
    /// Games that you won.
    pub wins: u64,
    /// Games that the computer won.
    pub losses: u64,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, wins, losses } = *self;
        match wins + losses {
            0 => write!(f, "Stopped before a game was finished (seed {seed}). Goodbye!"),
            games => write!(
                f,
                "Final score after {}: you {wins}, the computer {losses} (seed {seed}).",
                count(games, "game")
            ),
        }
    }
}
