//! A game as text, one line per turn.

use std::{fmt, mem};

use unicode_width::UnicodeWidthStr;

use crate::console::kernel;
use crate::text::{commas, count, escape_html, padding};
use crate::trapdoors::game::one_game::{Game, Turn};
use crate::trapdoors::game::setup::board::Jump;

/// For a very long game, a notebook shows only this many turns from the start and from the end, so
/// that the notebook stays quick to open.
const TURNS_AT_EACH_END: usize = 1000;

/// One line of the story: plain text, followed by highlighted events.
struct Line {
    plain: String,
    events: Vec<Event>,
}

/// Highlighted words, and their background colour.
type Event = (String, &'static str);

// Translucent backgrounds suit both the light and the dark theme.
const CATAPULT: &str = "rgba(0,114,178,0.25)";
const TRAPDOOR: &str = "rgba(213,94,0,0.25)";
const HOUSE_RULE: &str = "rgba(230,159,0,0.3)";
const WIN: &str = "rgba(0,158,115,0.35)";

impl Game {
    /// Yields each turn with the space on which its player's previous turn ended. The turn starts
    /// there, unless a rule that a student added has moved the player meanwhile.
    pub(crate) fn turns_with_last_space(&self) -> impl Iterator<Item = (Turn, u32)> {
        let mut spaces = vec![self.board.start(); self.names.len()];
        (self.turns.iter())
            .map(move |&turn| (turn, mem::replace(&mut spaces[turn.player as usize - 1], turn.to)))
    }

    /// The index of the winner's last turn. It need not be the game's last, since a student's edit
    /// may let the other players play on.
    pub(crate) fn winning_turn(&self) -> Option<usize> {
        self.turns.iter().rposition(|turn| turn.player == self.winner())
    }

    /// Returns the start of a line of the story: the turn's number and the player's name, padded to
    /// align.
    fn prefix(&self, label: &str, player: u32) -> String {
        let name = &self.names[player as usize - 1];
        let gap = padding(name, self.names.iter().map(|name| name.width()).max().unwrap_or(0));
        let width = self.turns.len().ilog10() as usize + 2;
        format!("{label:>width$} {name}{gap}")
    }

    fn line(&self, number: usize, turn: Turn) -> Line {
        let Turn { player, from, roll, to, .. } = turn;
        let goal = self.board.goal();
        let spaces = goal.ilog10() as usize + 1;
        let would_pass = from + roll > goal;
        let result = match turn.landed {
            None if would_pass => format!(", which would pass {goal}: the roll is lost"),
            None => ": the roll is lost".into(),
            Some(space) if would_pass && space < goal => {
                format!(" and bounces back to {space:spaces$}")
            }
            Some(space) => format!(" and lands on {space:spaces$}"),
        };
        let mut events = Vec::new();
        match turn.landed {
            Some(space) if self.board.jump_on(space).is_some() => {
                events.extend(self.board.jumps_between(space, to).map(jump_event));
            }
            landed if landed.unwrap_or(from) != to => {
                events.push(house_rule_event(landed.unwrap_or(from), to));
            }
            _ => {}
        }
        let prefix = self.prefix(&format!("{number}."), player);
        Line { plain: format!("{prefix} on {from:spaces$} rolls {roll}{result}"), events }
    }

    /// Makes the line that reports a player being moved between turns, by a rule that a student
    /// added.
    fn line_before(&self, turn: Turn, last_space: u32) -> Line {
        let spaces = self.board.goal().ilog10() as usize + 1;
        Line {
            plain: format!("{} on {last_space:spaces$}", self.prefix("", turn.player)),
            events: vec![house_rule_event(last_space, turn.from)],
        }
    }

    /// Writes the story. `plain` formats ordinary text, and `highlighted` formats an event with its
    /// background colour. Only `at_each_end` turns from the start and from the end are included.
    fn write_story(
        &self,
        at_each_end: usize,
        plain: impl Fn(&str) -> String,
        highlighted: impl Fn(&str, &str) -> String,
    ) -> String {
        let length = self.turns.len();
        let left_out = at_each_end..length.saturating_sub(at_each_end);
        let mut lines = vec![plain(&self.heading), String::new()];
        let write = |line: Line| {
            let events = line
                .events
                .iter()
                .map(|(words, background)| format!("  {}", highlighted(words, background)));
            plain(&line.plain) + &events.collect::<String>()
        };
        let winning_turn = self.winning_turn();
        for (index, (turn, last_space)) in self.turns_with_last_space().enumerate() {
            if !left_out.contains(&index) {
                if turn.from != last_space {
                    lines.push(write(self.line_before(turn, last_space)));
                }
                let mut line = self.line(index + 1, turn);
                if Some(index) == winning_turn {
                    line.events.push(("WINS!".into(), WIN));
                }
                lines.push(write(line));
            } else if index == left_out.start {
                let skipped = commas(left_out.len() as u64);
                lines.push(format!("… {skipped} more turns, which `println!` would print too …"));
            }
        }
        let winner = &self.names[self.winner() as usize - 1];
        lines.push(plain(&format!("\n{winner} wins after {}.", count(length as u64, "turn"))));
        lines.join("\n")
    }

    fn plain_story(&self, at_each_end: usize) -> String {
        self.write_story(at_each_end, str::to_owned, |words, _| words.into())
    }

    fn show(&self) {
        let highlighted = |words: &str, background: &str| {
            format!("<b style=\"background-color:{background}\"> {words} </b>")
        };
        let story = self.write_story(TURNS_AT_EACH_END, escape_html, highlighted);
        let style = "margin:0;font-family:monospace;white-space:pre-wrap;word-break:normal";
        let html = format!("<pre style=\"{style}\">{story}</pre>");
        kernel::show_html(&html, &self.plain_story(TURNS_AT_EACH_END));
    }
}

fn jump_event(jump: Jump) -> Event {
    if jump.is_catapult() {
        (format!("Catapult! Up to {}", jump.to), CATAPULT)
    } else {
        (format!("Trapdoor! Down to {}", jump.to), TRAPDOOR)
    }
}

/// Describes a move that neither the roll nor the board explains, and that therefore comes from a
/// rule that a student added.
fn house_rule_event(from: u32, to: u32) -> Event {
    let way = if to < from { "back" } else { "ahead" };
    (format!("Sent {way} to {to}"), HOUSE_RULE)
}

kernel::shows_in_cell!(Game, Game::show);

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.plain_story(usize::MAX))
    }
}
