//! Boards as tables, the way that people type them and spreadsheets save them.

use std::ops::Range;

use parlor::prelude::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

fn read(bytes: impl AsRef<[u8]>) -> parlor::Result<Board> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Board::read(&file)
}

#[track_caller]
pub fn assert_refused_at(result: parlor::Result<Board>, line: usize, cause: &str) {
    let message = result.expect_err(cause).to_string();
    let names_the_line = message.to_lowercase().contains(&format!("line {line}"));
    assert!(names_the_line && message.contains(cause), "not line {line}, {cause}: {message}");
}

/// Boards with so many trapdoors and catapults, which need not be ones that can be finished.
pub fn any_board(
    goal: u32,
    trapdoors: Range<usize>,
    catapults: Range<usize>,
) -> impl Strategy<Value = Board> {
    let spaces = Just(Vec::from_iter(1..goal)).prop_shuffle();
    (trapdoors, catapults, spaces).prop_map(move |(trapdoors, catapults, spaces)| {
        let upward = spaces.chunks(2).map(|two| (two[0].min(two[1]), two[0].max(two[1])));
        let mut jumps: Vec<_> = upward.take(trapdoors + catapults).collect();
        for (from, to) in &mut jumps[..trapdoors] {
            std::mem::swap(from, to);
        }
        Board::new(goal, &jumps).unwrap()
    })
}

#[derive(Clone, Debug)]
struct Habits {
    separator: &'static str,
    line_end: &'static str,
    header: Option<(&'static str, &'static str)>,
    title: &'static str,
    quote: &'static str,
    decimals: &'static str,
    encoding: usize,
    swaps_columns: bool,
    adds_notes: bool,
}

prop_compose! {
    fn habits()(
        separator in select(&[",", ", ", ";", "\t", " ", "   ", "|"][..]),
        line_end in select(&["\n", "\r\n", "\r", "\n\n", " \n"][..]),
        header in proptest::option::of(select(
            &[("from", "to"), ("START", "End"), ("Source", "Destination"), ("from_space", "LeadsTo")][..]
        )),
        title in select(&["", "Spielbrett für die Klasse 5b", "# saved from a spreadsheet", "CS 101 board"][..]),
        quote in select(&["", "\""][..]),
        decimals in select(&["", ".0", ".00", ",0"][..]),
        encoding in 0..5usize,
        swaps_columns: bool,
        adds_notes: bool,
    ) -> Habits {
        let swaps_columns = swaps_columns && header.is_some();
        // Between spaces and with no header, a title could be a header, and a note a unit.
        let has_columns = header.is_some() || !separator.starts_with(' ');
        let (title, adds_notes) = if has_columns { (title, adds_notes) } else { ("", false) };
        let title = if header.is_none() && title.contains("101") { "" } else { title };
        let takes_decimal_comma = [";", "\t", "|"].contains(&separator);
        let decimals = if decimals == ",0" && !takes_decimal_comma { "" } else { decimals };
        Habits { separator, line_end, header, title, quote, decimals, encoding, swaps_columns, adds_notes }
    }
}

impl Habits {
    fn lines(&self, board: &Board) -> Vec<String> {
        let number = |space: u32| format!("{space}{}", self.decimals);
        let mut rows: Vec<_> =
            self.header.iter().map(|&(from, to)| vec![from.into(), to.into()]).collect();
        rows.push(vec!["Goal".to_string(), number(board.goal())]);
        rows.extend(board.jumps().iter().map(|jump| vec![number(jump.from), number(jump.to)]));
        let mut lines = vec![self.title.to_string()];
        for mut row in rows {
            if self.swaps_columns {
                row.reverse();
            }
            row.extend(self.adds_notes.then(|| "note".into()));
            let cells: Vec<_> =
                row.iter().map(|cell| format!("{0}{cell}{0}", self.quote)).collect();
            lines.push(cells.join(self.separator));
        }
        lines
    }

    fn save(&self, board: &Board) -> Vec<u8> {
        let text = self.lines(board).join(self.line_end) + self.line_end;
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into(),
            1 => marked.into(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.chars().map(|latin1| latin1 as u8).collect(),
        }
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn any_habits_give_the_same_board(board in any_board(120, 0..4, 0..4), habits in habits()) {
        let read = read(habits.save(&board)).map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok(board));
    }

    #[test]
    fn a_damaged_row_is_never_dropped(
        board in any_board(120, 0..4, 1..4),
        habits in habits(),
        damage in select(&["#REF!", "#N/A", "#DIV/0!", "#NV", "l", "?"][..]),
        place in any::<Index>(),
    ) {
        let mut lines = habits.lines(&board);
        let row = lines.len() - 1 - place.index(board.jumps().len());
        lines[row] = [damage, lines[row].split_once(habits.separator).unwrap().1].join(habits.separator);
        prop_assert!(lines.join(habits.line_end).parse::<Board>().is_err(), "{:?}", lines);
    }

    #[test]
    fn noise_gives_an_error_or_a_board_that_saves_and_reads_back(
        text in "((goal|start|from|to|snake|[0-9]{1,3}|[-.e\"'#é\u{1b}(){}\\[\\]/*])[,;:=\t \n]{0,2}){0,14}",
    ) {
        match text.parse::<Board>() {
            Ok(board) => prop_assert_eq!(board.to_csv().parse::<Board>().unwrap(), board),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn the_classic_board_is_its_file() {
    assert_eq!(Board::read("boards/classic.csv").unwrap(), Board::classic());
    assert!(Board::classic().to_csv().lines().eq(include_str!("../../boards/classic.csv").lines()));
}

#[test]
fn what_spreadsheets_and_people_add_changes_nothing() {
    for text in [
        "CS 101 board\nfrom,to\ngoal,100\n16,6\n80,100",
        "Board for Assignment 2,\n,\nfrom,to\ngoal,100\n16,6\n80,100",
        "CS 101 Assignment 2 Part 1;\nFall 2026-27;Ann\nYear;2026\nfrom;to\ngoal;100\n16;6\n80;100",
        "Lab 3.2 due 3/15\nfrom,to\ngoal,100\n16,6\n80,100",
        "Assignment 2\ngoal 100\nfrom to\n16 6\n80 100",
        "Snakes, week 3\nhead,tail\n16,6\nLadders\nfoot,top\n80,100\ngoal,100",
        "from,to\ngoal,100\n16,6\n#47,26\n80,100",
        ",from,to\n,goal,100\n,16,6\n#,47,26\n,80,100",
        "id,from,to\n1,goal,100\n2,16,6\n# ,47,26\n4,80,100",
        "goal,100\nType,From,To,Notes\nSnake,16,6,misses a ladder\nLadder,80,100,slide home",
        "goal,100\nLadders,,Snakes,\nStart,End,Start,End\n80,100,16,6",
        "Snakes,,,Ladders,\nTo,From,,From,To\n6,16,,80,100\ngoal,100",
        "from,to\ngoal,100\n16,6\n80,100\n,\nMade by Ann for CS 101,",
        "goal 100\n#4 14\n16 6\n80 100",
        "id,from,to\n1,goal,100\n2,16,6\n#3,47,26\n4,80,100",
        "id,from,to\n#1,goal,100\n#2,16,6\nlast,80,100",
        "goal,100\n16,6,a long snake\n80,100",
        "goal,100\n16,6,ouch\n80,100,hooray",
        "sep=;\nfrom;to\n16;6\n;\n80;100\ngoal;100",
        ",from,to\n0,goal,100\n1,16,6\n2,80,100",
        "#,from,to\n1,goal,100\n2,16,6\n3,80,100",
        "from,to,points\ngoal,100,5\n16,6,30\n80,100,20",
        "from,to\ngoal,1.0e+02\n1.6e1,6\n80,100",
        "goal,100\nto,from,notes\n6,16,\"two\nlines, 3 commas\"\n100,80,goal",
        "name,from,to\n,goal,100\n\"\"\"Big\"\" one\",16,6\nLadder # 1,80,100",
        "\"# by Ann, 2026\",\nExported 2026-12-29 10:30,\nfrom,to\ngoal,100\n16,6\n80,100",
        "My board (goal: 100)\nfrom,to\n16,6\n80,100",
        "Goal square,100\nBoard size,100\nSpace,Go to\n16,6\n80,100",
        "goal = 100\n16 6\n80\t100",
        "goal 100\n16,6 # was 16,7\n80,100 // up",
        "kind,start,end\n,goal,100\nchute,16,6\n# 1,38\nladder,80,100",
        "from,to\ngoal,100\n16,6\nfrom,to\n80,100",
        "from,to\ngoal,100\n16,6\n#to,from\n80,100",
        "# to from\ngoal 100\n6 16\n100 80",
        "# from start to end\ngoal 100\n16 6\n80 100",
        "goal,100\nSnakes\nfrom,to\n16,6\nLadders\n80,100",
        "```csv\nfrom,to\ngoal,100\n16,6\n80,100\n```",
    ] {
        let board = read(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(board, Board::new(100, &[(16, 6), (80, 100)]).unwrap(), "{text}");
    }
}

#[test]
fn doubtful_tables_are_refused_with_the_line_and_the_cause() {
    let (neither, outside) = ("is neither a jump nor a setting", "outside the columns from and to");
    let unknown = "could be a header in unknown words";
    for (text, line, cause) in [
        ("from,to\n16,6\n\n16,30", 4, "repeats the space of the trapdoor from 16 to 6 (line 2)"),
        ("from,to\r\n3,16\r\n16,6", 2, "leads onto the trapdoor from 16 to 6 (line 3)"),
        ("80,100", 1, "is off the board, whose spaces are 0 to 99. No goal is stated"),
        ("Ladders,,Snakes,\nStart,End,Start,End\n16,6,30,8", 3, "but is called a catapult"),
        ("from,to\n16,6\nSnake,30", 3, "\"Snake\" is not the number of a space"),
        ("from,to\n16,6\nalso 30-8,", 3, "is not the number of a space"),
        ("from,to\n16,-6", 2, "\"-6\" is not the number of a space"),
        ("from,to\n16.5,6", 2, "\"16.5\" is not a whole number"),
        ("from,to\n16,", 2, "\"\" is not the number of a space"),
        ("from,to\n4,14\n#REF!,31", 3, "\"#REF!\" is not the number"),
        ("from,to\n4,14\n#REF!,#REF!", 3, unknown),
        ("from;to\ngoal;1.000", 2, "could be decimals or thousands"),
        ("from,to\ngoal,1,000", 2, outside),
        ("from,to\n5,1,000", 2, outside),
        ("from,to,goal\n4,14,100", 2, outside),
        ("from,to,,pit from,pit to\n4,14,,16,6", 2, outside),
        ("from,to\n4,14\ngoal,", 3, "is not the number of a space"),
        ("goal,50\ngoal,60", 2, "disagrees with 50"),
        ("players,2\nfrom,to\n4,14", 1, neither),
        ("Learning goal 20\nfrom,to\n4,14", 1, neither),
        ("Snakes: 30-8 52-11\n3,22", 1, neither),
        ("Snakes 30-8,52,11", 1, neither),
        ("1O,38\n16,6", 1, neither),
        ("1,16,6\n2,4,14", 1, neither),
        ("4 14\nPage 1 of 2", 2, neither),
        ("#4,14\n#9,31", 1, neither),
        ("16,6\n4,14\n1,6,dice", 3, "has a word that other rows lack"),
        ("1,6,dice\n16,6,snake", 1, "has a word that other rows lack"),
        ("Board of 120 squares\nfrom,to\n4,14", 1, neither),
        ("A snake from 30 down to 8\nfrom,to\n4,14", 1, neither),
        ("Win at 100\nfrom,to\n4,14", 1, neither),
        ("Also 30-8\nfrom,to\n4,14", 1, neither),
        ("4,14\n30_8", 2, neither),
        ("snakes:\n  30: 8", 2, neither),
        ("Landing,Launch\n14,4", 1, unknown),
        ("Landing Launch\ngoal 100\n14 4", 1, unknown),
        ("Snakes,Ladders\n30,8", 1, unknown),
        ("top,bottom\n16,6", 1, unknown),
        ("from,offset\n3,19", 1, unknown),
        ("Easy,,Hard,\nfrom,to,from,to\n30,8,52,11", 2, unknown),
        ("my kind from to\nchute 16 6", 2, "does not line up with the header"),
        ("1\n30 8\n2\n3 22", 3, "or count the jumps under it (1)"),
        ("1\n30 8\n52 11", 1, "or count the jumps under it (2)"),
        ("1\n30 8\n1\nx 22", 3, "or count the jumps under it (0)"),
        ("30 8\n1\n52 11", 2, neither),
        ("from,to\n\"16,6\n4,14", 2, "quotation mark"),
        ("from,to,note\n4,14,up\n9,31,\"\n21,42,\"\n16,6,down", 3, "quotation mark"),
        ("30,8\n<!--\n52,11", 2, "is never closed"),
    ] {
        assert_refused_at(read(text), line, cause);
    }
    assert_refused(read(""), "no jumps and no goal");
    assert_refused(read("from,to"), "no jumps and no goal");
    assert_refused(read("goal,99999"), "The goal must be from 1 to 2,000");
    assert_refused(read("PK\u{3}\u{4}\u{14}\0\0\0"), "not a text file");
    assert_refused(read("30,8\n".repeat(2001)), "over 2000 pairs");
    assert_refused(read("\n".repeat((1 << 20) + 1)), "larger than 1 MiB");
    assert_refused(Board::read("no such file.csv"), "Could not read no such file.csv");
}

#[test]
fn a_goal_out_of_reach_is_refused_with_the_line_that_blocks_it() {
    let board = read("from,to\ngoal,9\n4,1\n5,1").unwrap();
    assert_refused(Setup::new(&board, Rules::new().die(2)), "the trapdoor from 4 to 1 (line 3)");
}
