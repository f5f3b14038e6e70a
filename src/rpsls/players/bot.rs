//! Lets a `Player` play an external program, by exchanging moves as lines of text.

use std::io::{BufRead, Read, Write};

use super::player::Player;
use crate::error::{Error, Result, refuse};
use crate::random::seed::Seed;

const LONGEST_LINE: u64 = 1024;

impl Player {
    /// Plays against another program, in the game with 5 or 3 `moves`. Each round, it writes its
    /// own move in lower case on a line, and reads the opponent's from a line, until the input
    /// ends.
    pub fn play_lines(
        &self,
        moves: usize,
        seed: Seed,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<()> {
        let mut seat = self.start_match("", 1, moves, seed)?;
        loop {
            let mine = seat.choose()?;
            writeln!(output, "{}", mine.key())
                .and_then(|()| output.flush())
                .map_err(|cause| Error::io("write a move", cause))?;
            let Some(line) = next_nonempty_line(input)? else {
                return Ok(());
            };
            let theirs = seat.history.read(&line)?;
            seat.history.add(mine, theirs);
        }
    }
}

fn next_nonempty_line(input: &mut dyn BufRead) -> Result<Option<String>> {
    loop {
        let mut line = Vec::new();
        let length = (input.take(LONGEST_LINE + 1).read_until(b'\n', &mut line))
            .map_err(|cause| Error::io("read a move", cause))?;
        if length as u64 > LONGEST_LINE {
            refuse!("A line holds one move, in {LONGEST_LINE} bytes at most.");
        }
        match String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim() {
            _ if length == 0 => return Ok(None),
            "" => continue,
            text => return Ok(Some(text.into())),
        }
    }
}
