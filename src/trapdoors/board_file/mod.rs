//! Reads and writes board files. `docs/boards.md` describes the formats.
//!
//! `comments` removes the comments, and then either `table` or `code` reads the text. Both pass
//! pairs of numbers to `lists`, which decides whether they are jumps, and other numbers to
//! `settings`.

mod code;
mod columns;
mod comments;
mod lists;
mod rows;
mod settings;
mod table;
mod words;

use std::{path::Path, str::FromStr};

use crate::base::file;
use crate::error::{Error, Result, refuse};
use crate::text::{file_name, quoted};
use crate::trapdoors::game::setup::board::Board;
use crate::trapdoors::game::setup::board_options::BoardOptions;
use lists::Lists;
use settings::Settings;
use words::Kind;

const MAX_FILE_BYTES: u64 = 1 << 20;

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
        if text.len() as u64 > MAX_FILE_BYTES {
            refuse!("The text is larger than 1 MiB, the limit for a board.");
        }
        let mut settings = Settings::new(self);
        let jumps = read_text(text, None, &mut settings)?.jumps("");
        settings.into_options()?.assemble(&jumps, "a board of your own".into())
    }

    /// Reads one board from all these files, such as one of snakes and one of ladders.
    pub fn read(self, paths: &[impl AsRef<Path>]) -> Result<Board> {
        let mut settings = Settings::new(self);
        let (mut jumps, mut names) = (Vec::new(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let text = file::read_text(path, MAX_FILE_BYTES)?;
            let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            // A file written by `Board::save` can hold both trapdoors and catapults, so its name,
            // even "trapdoors.csv", is not taken as the kind of its jumps.
            let letters = text.chars().filter(|c| c.is_alphabetic());
            let is_saved = paths.len() == 1 && letters.take(10).eq("fromtogoal".chars());
            let file_kind = if is_saved { None } else { Kind::named_in(&name) };
            let of_file = if paths.len() > 1 { format!(" of {name}") } else { String::new() };
            match read_text(&text, file_kind, &mut settings) {
                Ok(lists) => jumps.extend(lists.jumps(&of_file)),
                Err(why) => refuse!("{} is not a board. {why}", file_name(path)),
            }
            names.push(name);
        }
        let name = format!("the board in {}", names.join(" and "));
        settings.into_options()?.assemble(&jumps, name)
    }
}

fn read_text(text: &str, file_kind: Option<Kind>, settings: &mut Settings) -> Result<Lists> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let uncommented = comments::remove(&text, |_| String::new())?;
    let mut lists = Lists::new(file_kind);
    settings.has_goal_line = false;
    if code::is_code(&uncommented) {
        code::read(&uncommented, &mut lists, settings)?;
    } else {
        table::read(&text, &mut lists, settings)?;
    }
    if lists.pair_count == 0 && !settings.has_goal_line {
        refuse!("It holds no jumps and no goal. A jump is two numbers, such as \"30,8\".");
    }
    lists.check_all_are_jumps()?;
    Ok(lists)
}
