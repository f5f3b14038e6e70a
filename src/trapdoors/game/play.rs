//! Asks for the players' names, and plays one game with them.

use super::one_game::{Game, seat_name};
use super::{layout::Layout, rules::Rules, setup::checked::Setup};
use crate::console::ask::ask_or;
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::text::{count, one_line};

const LONGEST_NAME: usize = 60;

/// The whole assignment in one call: asks for two names, sets up a fresh board and plays on it.
///
/// ```no_run
/// println!("{}", parlor::trapdoors::play()?);
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn play() -> Result<Game> {
    let names = ask_names(2)?;
    let seed = Seed::fresh();
    let layout = Layout::new().goal(99).trapdoors(10).catapults(10);
    let setup = Setup::random(layout, Rules::new(), seed)?;
    Game::play(&setup, 1, seed)?.named(&names)
}

/// Asks each player for a name, and returns the names in order.
pub fn ask_names(players: u32) -> Result<Vec<String>> {
    Rules::new().players(players).check()?; // from 1 to 8
    let mut names = Vec::new();
    for player in 1..=players {
        let question = format!("What is Player {player}'s name?");
        let answer = ask_or(&question, &format!("Player {player}"))?;
        let name = one_line(&answer, LONGEST_NAME);
        println!("Seat {player} goes to {name}.");
        names.push(name);
    }
    Ok(names)
}

impl Game {
    /// Gives the players these names, in the order in which they move.
    ///
    /// A name is cut at 60 characters, with `…`. If two are equal, all get their seat's number.
    pub fn named(mut self, names: &[impl AsRef<str>]) -> Result<Self> {
        if names.len() > self.names.len() {
            refuse!(
                "There are {} for a game of {}.",
                count(names.len() as u64, "name"),
                count(self.names.len() as u64, "player")
            );
        }
        for (seat, name) in names.iter().enumerate() {
            self.names[seat] = match name.as_ref().trim() {
                "" => seat_name(seat as u32 + 1),
                name => one_line(name, LONGEST_NAME),
            };
        }
        let mut different_names = self.names.clone();
        different_names.sort();
        different_names.dedup();
        if different_names.len() < self.names.len() {
            for (seat, name) in self.names.iter_mut().enumerate() {
                name.push_str(&format!(" ({})", seat + 1));
            }
        }
        Ok(self)
    }
}
