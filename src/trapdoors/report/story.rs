//! A game told in words.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::console::kernel;
use crate::text::{commas, count, escape_html, padding};
use crate::trapdoors::game::one_game::{Game, Turn};

/// A notebook shows this many turns from each end of a longer game, to stay quick to open.
const TURNS_AT_EACH_END: usize = 1000;

/// One turn's line: what was rolled, and the words that stand out after it.
struct Line {
    move_made: String,
    events: Vec<(String, &'static str)>,
}

// Translucent grounds suit both the light and the dark theme.
const CATAPULT: &str = "rgba(0,114,178,0.25)";
const TRAPDOOR: &str = "rgba(213,94,0,0.25)";
const WIN: &str = "rgba(0,158,115,0.35)";

impl Game {
    fn line(&self, number: usize, turn: Turn) -> Line {
        let Turn { from, roll, to, .. } = turn;
        let goal = self.board.goal();
        let name = &self.names[turn.player as usize - 1];
        let gap = padding(name, self.names.iter().map(|name| name.width()).max().unwrap_or(0));
        let (numbers, spaces) =
            (self.turns.len().ilog10() as usize + 1, goal.ilog10() as usize + 1);
        let result = match turn.landed {
            None => format!(", which would pass {goal}: the roll is lost"),
            Some(space) if from + roll > goal && space < goal => {
                format!(" and bounces back to {space:spaces$}")
            }
            Some(space) => format!(" and lands on {space:spaces$}"),
        };
        let jumps = self.board.jumps_between(turn.landed.unwrap_or(to), to).map(|jump| match jump
            .is_catapult()
        {
            true => (format!("Catapult! Up to {}", jump.to), CATAPULT),
            false => (format!("Trapdoor! Down to {}", jump.to), TRAPDOOR),
        });
        Line {
            move_made: format!(
                "{number:numbers$}. {name}{gap} on {from:spaces$} rolls {roll}{result}"
            ),
            events: jumps
                .chain((number == self.turns.len()).then(|| ("WINS!".into(), WIN)))
                .collect(),
        }
    }

    /// `plain` and `marked` write ordinary words and those that stand out.
    fn tell(
        &self,
        at_each_end: usize,
        plain: impl Fn(&str) -> String,
        marked: impl Fn(&str, &str) -> String,
    ) -> String {
        let length = self.turns.len();
        let left_out = at_each_end..length.saturating_sub(at_each_end);
        let mut lines = vec![plain(&self.heading), String::new()];
        for (index, &turn) in self.turns.iter().enumerate() {
            if !left_out.contains(&index) {
                let Line { move_made, events } = self.line(index + 1, turn);
                let events =
                    events.iter().map(|(words, ground)| format!("  {}", marked(words, ground)));
                lines.push(plain(&move_made) + &events.collect::<String>());
            } else if index == left_out.start {
                let skipped = commas(left_out.len() as u64);
                lines.push(format!("… {skipped} more turns, which `println!` would print too …"));
            }
        }
        let winner = &self.names[self.winner() as usize - 1];
        lines.push(plain(&format!("\n{winner} wins after {}.", count(length as u64, "turn"))));
        lines.join("\n")
    }

    fn tell_plainly(&self, at_each_end: usize) -> String {
        self.tell(at_each_end, str::to_owned, |words, _| words.into())
    }

    fn show(&self) {
        let marked = |words: &str, ground: &str| {
            format!("<b style=\"background-color:{ground}\"> {words} </b>")
        };
        let story = self.tell(TURNS_AT_EACH_END, escape_html, marked);
        let html = format!(
            "<pre style=\"margin:0;font-family:monospace;white-space:pre-wrap\">{story}</pre>"
        );
        kernel::show_html(&html, &self.tell_plainly(TURNS_AT_EACH_END));
    }
}

kernel::shows_in_cell!(Game, Game::show);

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tell_plainly(usize::MAX))
    }
}
