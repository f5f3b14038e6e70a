//! A person against the computer.

use std::fmt;

use super::{
    moves::{Move, menu},
    one_game::{random_move, seats},
    rules::{Outcome, winner},
};
use crate::console::{ask::Console, kernel::shows_in_cell};
use crate::random::{
    seed::{Seed, interactive_seed},
    stream::Random,
};
use crate::{error::Result, text::count};

/// A notebook that runs without a person answers nothing, for ever.
const MOST_EMPTY_ANSWERS: u32 = 3;

/// Plays one game against the computer, asking for your moves. Ties are played again.
///
/// ```no_run
/// println!("{}", parlor::rpsls::play()?);
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn play() -> Result<Score> {
    Opponent::fresh()?.play()
}

/// Plays game after game against the computer, until you type `quit`.
pub fn play_series() -> Result<Score> {
    Opponent::fresh()?.play_series()
}

/// The computer as your opponent, for games with a seed of your choice.
#[derive(Clone, Debug)]
pub struct Opponent {
    seed: Seed,
}

impl Opponent {
    /// Picks at random: its moves are Player 2's in the simulated games of this seed.
    pub fn random(seed: Seed) -> Self {
        Self { seed }
    }

    fn fresh() -> Result<Self> {
        interactive_seed().map(Self::random)
    }

    /// Like [`play`].
    pub fn play(&self) -> Result<Score> {
        self.play_up_to(1)
    }

    /// Like [`play_series`].
    pub fn play_series(&self) -> Result<Score> {
        self.play_up_to(u64::MAX)
    }

    fn play_up_to(&self, games: u64) -> Result<Score> {
        let seed = self.seed;
        let mut console = Console::open(["Spock", "lizard", "rock", "paper"].repeat(5));
        console.say(&format!("You against the computer, seed {seed}. Type quit to stop."))?;
        let mut score = Score { seed, wins: 0, losses: 0 };
        for game in 1..=games {
            match play_game(&mut console, &mut seats(seed)[1].game(game))? {
                Some(Outcome::FirstWins(_)) => score.wins += 1,
                Some(_) => score.losses += 1,
                None => break,
            }
            if game < games {
                let Score { wins, losses, .. } = score;
                console.say(&format!("Score: you {wins}, the computer {losses}.\n"))?;
            }
        }
        Ok(score)
    }
}

/// Plays rounds until one has a winner. Gives `None` if the person stops first.
fn play_game(console: &mut Console, computer: &mut Random) -> Result<Option<Outcome>> {
    while let Some(yours) = ask_move(console)? {
        let theirs = random_move(computer);
        console.say(&format!("You chose {yours}. The computer chose {theirs}."))?;

        let outcome = winner(yours, theirs);
        match outcome {
            Outcome::Tie(_) => {
                console.say("A tie, so you both choose again.")?;
                continue;
            }
            Outcome::FirstWins(rule) => console.say(&format!("You win: {rule}."))?,
            Outcome::SecondWins(rule) => console.say(&format!("The computer wins: {rule}."))?,
        }
        return Ok(Some(outcome));
    }
    Ok(None)
}

/// Asks until the answer is a move. Gives `None` if the person quits or stops answering.
fn ask_move(console: &mut Console) -> Result<Option<Move>> {
    let mut empty_answers = 0;
    while let Some(answer) = console.ask(&format!("Your move ({})? ", menu()))? {
        empty_answers = if answer.is_empty() { empty_answers + 1 } else { 0 };
        let quits = ["q", "quit", "exit"].contains(&answer.to_lowercase().as_str());
        if quits || empty_answers == MOST_EMPTY_ANSWERS {
            break;
        }
        match answer.parse() {
            Ok(choice) => return Ok(Some(choice)),
            Err(_) if answer.is_empty() => console.say("Type a move's number or name, or quit.")?,
            Err(why) => console.say(&why.to_string())?,
        }
    }
    Ok(None)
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

shows_in_cell!(Score);
