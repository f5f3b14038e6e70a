//! The settings that a board file may state: the goal, the start, the board's size, and what
//! happens when one jump leads onto another.

use std::fmt::Display;

use super::words::{cite, key_words, space};
use crate::error::{Result, refuse};
use crate::trapdoors::game::setup::board_options::BoardOptions;

pub struct Settings {
    options: BoardOptions,
    /// Each board size that the file states, with its line for error messages. Sizes are checked
    /// against the goal at the end, since the goal may be stated after them.
    sizes: Vec<(u32, String)>,
    pub has_goal_line: bool,
}

impl Settings {
    pub fn new(options: BoardOptions) -> Self {
        Self { options, sizes: Vec::new(), has_goal_line: false }
    }

    /// Records a setting such as the goal, or returns false if `name` is not a setting's name.
    /// `text` is the part of the file that error messages quote.
    pub fn set(&mut self, name: &str, value: &str, line: usize, text: &str) -> Result<bool> {
        let (place, options) = (cite(line, text), &mut self.options);
        match key_words(name).join(" ").as_str() {
            "goal" => {
                set_or_agree(&mut options.goal, space(value, line)?, &place)?;
                self.has_goal_line = true;
            }
            "start" => set_or_agree(&mut options.start, space(value, line)?, &place)?,
            "chains" => set_or_agree(&mut options.chains, value.parse()?, &place)?,
            "size" | "spaces" | "squares" => self.sizes.push((space(value, line)?, place)),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Returns the settings, after checking any stated size against the goal. A size alone cannot
    /// set the goal, since a board of 100 spaces may end on 99 or on 100.
    pub fn into_options(self) -> Result<BoardOptions> {
        for (size, place) in self.sizes {
            let Some(goal) = self.options.goal else {
                refuse!(
                    "{place} does not say which space wins. Add a goal, or give --goal {size}."
                );
            };
            if goal != size && goal.checked_add(1) != Some(size) {
                refuse!("{place} disagrees with the goal, {goal}.");
            }
        }
        Ok(self.options)
    }
}

fn set_or_agree<T: Copy + Eq + Display>(old: &mut Option<T>, new: T, place: &str) -> Result<()> {
    let old = *old.get_or_insert(new);
    if old != new {
        refuse!("{place} disagrees with {old}, which was asked for or stated before.");
    }
    Ok(())
}
