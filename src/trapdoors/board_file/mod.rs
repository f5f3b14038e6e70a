//! Boards to and from text, in the shapes that `docs/boards.md` lists.
//!
//! A text is read as a `table` or as `code`. Either way it becomes `settings` and `lists` of pairs
//! of numbers, and [`lists::check_all_are_jumps`] says whether those are jumps. Whatever is left
//! over is refused.

mod code;
mod columns;
mod comments;
mod contents;
mod labels;
mod lists;
mod lookalikes;
mod prose;
mod settings;
mod table;
mod words;

use std::{path::Path, str::FromStr};

use crate::error::{Error, Result, refuse};
use crate::file;
use crate::text::{file_name, quoted};
use crate::trapdoors::game::setup::board::{Board, Jump};
use crate::trapdoors::game::setup::board_options::BoardOptions;
use contents::Contents;
use lists::List;
use words::Kind;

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
        let mut found = Found::new(self);
        found.read(text, "")?;
        found.into_board("a board of your own".into())
    }

    /// Reads one board from all these files, such as one of snakes and one of ladders.
    pub fn read(self, paths: &[impl AsRef<Path>]) -> Result<Board> {
        let (mut found, mut names) = (Found::new(self), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let text = file::read_text(path, MAX_FILE_BYTES)?;
            let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            let of_file = if paths.len() > 1 { format!(" of {name}") } else { String::new() };
            if let Err(why) = found.read(&text, &of_file) {
                refuse!("{} is not a board. {why}", file_name(path));
            }
            names.push(name);
        }
        found.into_board(format!("the board in {}", names.join(" and ")))
    }
}

/// What the texts so far say of a board.
struct Found {
    options: BoardOptions,
    /// Each with the place where it was read.
    jumps: Vec<(Jump, Option<String>)>,
    remarks: Vec<String>,
}

impl Found {
    fn new(options: BoardOptions) -> Self {
        Self { options, jumps: Vec::new(), remarks: Vec::new() }
    }

    /// `of_file` names one of several files, and so may give the kind of its jumps.
    fn read(&mut self, text: &str, of_file: &str) -> Result<()> {
        if text.len() as u64 > MAX_FILE_BYTES {
            refuse!("It is larger than 1 MiB, the limit for a board file.");
        }
        let text = text.replace(['\0', '\u{1a}', '\u{200b}', '\u{feff}'], "");
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.read_clean(&text, of_file).map_err(|why| lookalikes::explain(why, &text))
    }

    fn read_clean(&mut self, text: &str, of_file: &str) -> Result<()> {
        let (kind, mut contents) = (Kind::named_in(of_file), Contents::new(self.options));
        if code::is_code(text) {
            code::read(text, kind, &mut contents)?;
        } else {
            table::read(text, kind, &mut contents)?;
        }
        let Contents { lists, settings, is_by_kind, .. } = contents;
        lists::check_one_board(&lists)?;
        let lists: Vec<_> = lists.into_iter().flat_map(List::split_by_label).collect();
        self.remarks.extend(lists::check_all_are_jumps(&lists)?);

        for pair in lists.iter().flat_map(|list| &list.pairs) {
            let place = format!("line {}{of_file}", pair.line);
            match pair.misfit(&place) {
                Some(misfit) if is_by_kind || kind.is_some() => refuse!("{misfit}"),
                misfit => self.remarks.extend(misfit),
            }
            self.jumps.push((pair.jump, Some(place)));
        }
        settings.check_goal_is_clear()?;
        if !settings.states_a_goal && lists.iter().all(|list| list.pairs.is_empty()) {
            refuse!("It holds no jumps and no goal. A jump is two numbers, such as \"16,6\".");
        }
        self.options = settings.options;
        Ok(())
    }

    fn into_board(self, name: String) -> Result<Board> {
        self.options.assemble(&self.jumps, name, self.remarks)
    }
}
