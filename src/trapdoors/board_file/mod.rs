//! Boards to and from CSV files. `docs/boards.md` describes the format.

mod cells;
mod goal;
mod header;
mod meaning;
mod words;

use std::{fs::File, io::Read, path::Path, str::FromStr};

use crate::error::{Error, Result, refuse};
use crate::text::{file_name, quoted};
use crate::trapdoors::game::board::{Board, USUAL_GOAL};

/// The size of the largest board file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 20;

impl Board {
    /// The Chutes & Ladders board, with its goal on 100.
    pub fn classic() -> Self {
        parse(include_str!("../../../boards/classic.csv"), None, "the classic board".into())
            .expect("the built-in board is legal")
    }

    /// Reads a board from a CSV file: a `from,to` row for each jump, and a `goal` row unless the
    /// goal is 99. The same text can be read with [`str::parse`].
    ///
    /// ```
    /// # use parlor::prelude::*;
    /// let board: Board = "My board\nStart;End\nGoal;20\n3;11.0\n".parse()?;
    /// assert_eq!(board, Board::new(20, &[(3, 11)])?);
    /// # Ok::<(), parlor::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        read(path.as_ref(), None)
    }

    /// Like [`read`](Self::read), for a file that has this goal or no `goal` row.
    pub fn read_with_goal(path: impl AsRef<Path>, goal: u32) -> Result<Self> {
        read(path.as_ref(), Some(goal))
    }

    /// The board as the text of a CSV file.
    pub fn to_csv(&self) -> String {
        let rows = self.jumps().into_iter().map(|jump| format!("{},{}\n", jump.from, jump.to));
        format!("from,to\ngoal,{}\n{}", self.goal(), rows.collect::<String>())
    }

    /// Writes the board to a CSV file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::file::save(path.as_ref(), self.to_csv().as_bytes())
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        check_size(text.len())?;
        parse(text, None, "a board of your own".into())
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes as u64 > MAX_FILE_BYTES {
        refuse!("It is larger than 1 MiB, the limit for a board file.");
    }
    Ok(())
}

fn read(path: &Path, goal: Option<u32>) -> Result<Board> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io(&format!("read {}", file_name(path)), cause))?;
    let short_name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
    check_size(bytes.len())
        .and_then(|()| cells::decode(&bytes))
        .and_then(|text| parse(&text, goal, format!("the board in {short_name}")))
        .map_err(|why| Error::new(format!("{} is not a board. {why}", file_name(path))))
}

fn parse(text: &str, wanted_goal: Option<u32>, name: String) -> Result<Board> {
    let contents = meaning::interpret(&cells::rows(text, meaning::is_meaningful)?)?;
    let goal = match (contents.goal, wanted_goal) {
        (Some((goal, line)), Some(wanted)) if goal != wanted => {
            refuse!("Its goal is {goal} (line {line}), but a goal of {wanted} was asked for.")
        }
        (written, wanted) => written.map(|(goal, _)| goal).or(wanted).unwrap_or(USUAL_GOAL),
    };
    let board =
        Board::build(goal, contents.jumps.iter().map(|&(jump, line)| (jump, Some(line))), name);
    let goal_was_assumed = contents.goal.is_none() && wanted_goal.is_none();
    match board {
        Err(why)
            if goal_was_assumed
                && contents.jumps.iter().any(|(jump, _)| jump.from.max(jump.to) > goal) =>
        {
            refuse!("{why} For another goal than {goal}, add a row such as \"goal,100\".")
        }
        board => board,
    }
}
