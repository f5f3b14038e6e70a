//! Boards to and from text, in the shapes that `docs/boards.md` lists. One rule reads them all:
//! numbers pair up as from and to, names say which is which, and none may be left over.

mod code;
mod contents;
mod rows;
mod table;
mod words;

use std::{path::Path, str::FromStr};

use crate::error::{Error, Result, refuse};
use crate::file;
use crate::text::{file_name, quoted};
use crate::trapdoors::game::{setup::board::Board, setup::board_options::BoardOptions};
use contents::Contents;

/// The size of the largest board file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 20;

impl Board {
    /// The Chutes & Ladders board, with its goal on 100.
    pub fn classic() -> Self {
        let text = include_str!("../../../boards/classic.csv");
        text.parse::<Self>().expect("the built-in board is legal").called("the classic board")
    }

    /// Reads a board from a table, from JSON or from a program's dicts. [`str::parse`] reads text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::options().read(&[path])
    }

    /// Like [`read`](Self::read), for a file that has this goal or states none.
    pub fn read_with_goal(path: impl AsRef<Path>, goal: u32) -> Result<Self> {
        Self::options().goal(goal).read(&[path])
    }

    /// The board as the text of a CSV file.
    pub fn to_csv(&self) -> String {
        let mut rows = vec![format!("from,to\ngoal,{}\n", self.goal())];
        rows.extend((self.start() > 0).then(|| format!("start,{}\n", self.start())));
        rows.extend(self.chains.map(|chains| format!("chains,{chains}\n")));
        rows.extend(self.jumps().iter().map(|jump| format!("{},{}\n", jump.from, jump.to)));
        rows.concat()
    }

    /// Writes the board to a CSV file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        file::save(path.as_ref(), self.to_csv().as_bytes())
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::options().parse(text)
    }
}

impl BoardOptions {
    /// Reads a board from the text of a file, pasted into a cell.
    pub fn parse(self, text: &str) -> Result<Board> {
        let found = read(text, self, String::new())?;
        found.options.assemble(&found.jumps, "a board of your own".into(), found.notes)
    }

    /// Reads one board from all these files, such as one of snakes and one of ladders.
    pub fn read(mut self, paths: &[impl AsRef<Path>]) -> Result<Board> {
        let (mut names, mut jumps, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let text = file::read_text(path, MAX_FILE_BYTES)?;
            let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            let of = if paths.len() > 1 { format!(" of {name}") } else { String::new() };
            let found = read(&text, self, of)
                .map_err(|why| Error::new(format!("{} is not a board. {why}", file_name(path))))?;
            names.push(name);
            jumps.extend(found.jumps);
            notes.extend(found.notes);
            self = found.options;
        }
        self.assemble(&jumps, format!("the board in {}", names.join(" and ")), notes)
    }
}

/// `of_file` names one of several files, and so may give the kind of its jumps.
fn read(text: &str, options: BoardOptions, of_file: String) -> Result<Contents> {
    if text.len() as u64 > MAX_FILE_BYTES {
        refuse!("It is larger than 1 MiB, the limit for a board file.");
    }
    let text = text.replace(['\0', '\u{1a}', '\u{200b}', '\u{feff}'], "");
    let (text, kind) = (text.replace("\r\n", "\n").replace('\r', "\n"), words::kind_in(&of_file));
    let mut found = Contents { options, of_file, ..Contents::default() };
    if !(text.contains(['(', '[', '{']) && code::read(&text, kind, &mut found)?) {
        table::read(&text, kind, &mut found)?;
    }
    match (found.notes.first(), &found.unclear) {
        (Some(misfit), _) if found.is_by_kind || kind.is_some() => refuse!("{misfit}"),
        (_, Some(doubt)) if found.options.goal.is_none() => refuse!("{doubt}"),
        _ if found.has_a_goal || !found.jumps.is_empty() => Ok(found),
        _ => refuse!("It holds no jumps and no goal. A jump is two numbers, such as \"16,6\"."),
    }
}
