//! Board files as people save and type them.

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
        title in select(&["", "Spielbrett für die Klasse 5b", "# saved from a spreadsheet"][..]),
        quote in select(&["", "\""][..]),
        decimals in select(&["", ".0", ".00", ",0"][..]),
        encoding in 0..5usize,
        swaps_columns: bool,
        adds_notes: bool,
    ) -> Habits {
        let swaps_columns = swaps_columns && header.is_some();
        let decimals = if separator.contains(',') && decimals == ",0" { "" } else { decimals };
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

const COMMENTS: [&str; 3] = ["# 7,3", "# from start to end", "# the \"long\" ones"];
/// These are titles above a header, and no doubt is raised by them there.
const TITLES: [&str; 4] = ["Page 1 of 2", "Learning goal 20", "Goal: 150 points", "Mine (draft 2)"];
const LIKE_JUMPS: [&str; 3] = ["10 trapdoors and 8 catapults", "2 players, 6 sides", "Dec 25 26"];

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn any_habits_give_the_same_board(board in any_board(120, 0..4, 0..4), habits in habits()) {
        let read = read(habits.save(&board)).map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok(board));
    }

    #[test]
    fn a_stray_line_never_changes_the_board(
        board in any_board(120, 0..4, 0..4),
        habits in habits(),
        stray in select([&COMMENTS[..], &TITLES, &LIKE_JUMPS].concat()),
        place in any::<Index>(),
    ) {
        // With no other jump in the file, nothing tells "Dec 25 26" from a labelled one.
        prop_assume!(!board.jumps().is_empty() || !LIKE_JUMPS.contains(&stray));
        let mut lines = habits.lines(&board);
        let place = place.index(lines.len() + 1);
        lines.insert(place, stray.into());
        let is_a_title = TITLES.contains(&stray) && habits.header.is_some() && place <= 1;
        match lines.join(habits.line_end).parse::<Board>() {
            Ok(read) => prop_assert_eq!(read, board, "{:?}", lines),
            Err(why) => prop_assert!(!COMMENTS.contains(&stray) && !is_a_title, "{:?} {}", lines, why),
        }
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
fn a_saved_board_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my board.csv");
    Board::classic().save(&path).unwrap();
    assert_eq!(Board::read(&path).unwrap(), Board::classic());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), include_str!("../../boards/classic.csv"));
}

#[test]
fn odd_files_give_the_right_board() {
    for text in [
        "from;to\ngoal;100,0\n16,0;6,0\n80,0;100,0",
        "sep=;\nfrom;to\n16;6\n;\n80;100\ngoal;100",
        ",from,to\n0,goal,100\n1,16,6\n2,80,100",
        "My board (goal: 100)\nfrom,to\n16,6\n80,100",
        "goal = 100\n16 6\n80 100",
        "goal,100\nto,from,notes\n6,16,\"two\nlines, 3 commas\"\n100,80,goal",
        "kind,start,end\n,goal,100\nchute,16,6\n# 1,38\nladder,80,100",
        "from,to\ngoal,100\n16,6\nfrom,to\n80,100",
        "| from | to |\n|------|----|\n| goal | 100 |\n| 16 | 6 |\n| 80 | 100 |",
        "Goal square,100\nfrom,to\n16,6\n80,100",
        "from,to\ngoal: 1e2\n16,6\n80,100",
        "to,from,1\n100,goal\n6,16\n100,80",
        "Board 2 of 3\nFrom square To square Points\ngoal 100\n16 6 30\n80 100 20",
        "from to\ngoal 100\n16\t6\n80  100",
        "From space\tTo space\ngoal\t100\n16\t6\n80\t100",
        "goal 100,0\n16,0 6,0\n80,0 100,0",
        "goal 100\n16 -> 6\n80 to 100",
        "# to,from\n100,goal\n6,16\n100,80",
        "#,from,to\n1,goal,100\n2,16,6\n3,80,100",
        "from,to\ngoal,100\n16,6\n#to,from\n80,100",
        "# from start to end\ngoal 100\n16 6\n80 100",
        "goal\t100\nSpace,Go to\n16,6\n80,100",
        "goal_space,100\nfrom,to\n16,6\n80,100",
        "My board of 100 squares\nfrom,to\ngoal,100\n16,6\n80,100",
        "End of term 2026, goal 100\nfrom,to\n16,6\n80,100",
        "Ladder start,from,to\n,goal,100\n1,16,6\n2,80,100",
        "space,end,Snake head\ngoal,100\n16,6,7\n80,100,8",
        "Snake head,End\nfrom,to\ngoal,100\n16,6\n80,100",
        "Finish\tLadder end\ngoal\t100,0\n16,0\t6,0\n80,0\t100,0",
        "Mine (2) /* by Ann :(\nfrom,to\ngoal,100\n16,6\n80,100",
        "# to from\n100 goal\n6 16\n100 80",
        "Saved 2026-12-29 10:30\ngoal 100\n16 6\n80 100",
        "goal 100\nsnake 16 to 6\nladder 80 to 100",
        "Grades 3-5\nfrom,to\ngoal,100\n16,6\n80,100",
        "# Board 2 of 3\n\n| From | To |\n|---|---|\n| goal | 100 |\n| 16 | 6 |\n| 80 | 100 |",
        "goal 100\n16 6 (goal: 50)\n80 100 [top]",
    ] {
        let board = read(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(board, Board::new(100, &[(16, 6), (80, 100)]).unwrap(), "{text}");
    }
    let unmarked: Vec<_> = "16,6\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(read(unmarked).unwrap(), Board::new(99, &[(16, 6)]).unwrap());
}

#[test]
fn doubtful_files_are_refused_with_the_line_and_the_cause() {
    for (text, cause) in [
        ("", "no jumps and no goal"),
        (
            "from,to\n16,6\n\n16,30",
            "(line 4) repeats the space of the trapdoor from 16 to 6 (line 2)",
        ),
        ("from,to\r\n3,16\r\n16,6", "(line 2) leads onto the trapdoor from 16 to 6 (line 3)"),
        ("80,100", "(line 1) is off the board, whose spaces are 0 to 99. No goal is stated"),
        ("from,to\n16,-6", "line 2, \"-6\" is off the board"),
        ("4,14\n30,8,goal,100", "Line 2, \"30, 8, goal, 100\", should give the goal as in"),
        ("Snakes: 30-8, goal 100\nfrom,to\n4,14", "could be a title, a jump"),
        ("30,8,52-11", "Line 1, \"30, 8, 52-11\", has more than two numbers"),
        ("from,to\n16.5,6", "line 2, \"16.5\" is not a whole number"),
        ("from,to\n16,six", "line 2, \"six\" is not the number of a space"),
        ("from,to\n16,", "Line 2, \"16\", should have both"),
        ("from,to\n80,goal", "Line 2, \"80, goal\", should give the goal as in"),
        ("from,to", "no jumps and no goal"),
        ("Board 2 of 3\n4 14\n9 31", "Line 1, \"Board 2 of 3\", could be a title, a jump"),
        (
            "16,6,chute\nfrom,to,kind\n4,14,ladder",
            "Line 1, \"16, 6, chute\", could be a title, a jump",
        ),
        ("chute,16,6x,note\nladder,4,14", "Line 1, \"chute, 16, 6x, note\", should be two"),
        ("Landing,Launch,Notes\n14,4\n6,16", "a header in unknown words"),
        ("my kind from to\nchute 16 6 7 8", "beyond the header's columns"),
        ("jump kind from to\nchute 16 6 x y", "does not line up"),
        ("from,to,goal\n4,14,100", "leave the goal to a row"),
        ("goal,10O\nfrom,to", "line 1, \"10o\" is not the number"),
        ("goal,-100\nfrom,to", "off the board"),
        ("100,goal\nfrom,to", "should give the goal as in"),
        ("size,100\nfrom,to", "should give the goal as in"),
        ("My goal is 20 turns or fewer\nfrom,to", "should give the goal as in"),
        ("1O,38\n16,6", "Line 1, \"1O, 38\", should be two numbers"),
        ("1,16,6\n2,4,14", "Line 1, \"1, 16, 6\", has more than two numbers"),
        ("top,bottom\n16,6", "Line 1, \"top, bottom\", could be a title"),
        ("kind,top,bottom\nchute,16,6\nladder,14,4", "a header in unknown words"),
        ("from,to,end\n16,6,7", "should pair each"),
        ("4,14\nfrom,to\n16,6", "Line 1, \"4, 14\", could be a title, a jump"),
        ("goal,50\ngoal,60", "Line 2, \"goal, 60\", disagrees with 50"),
        ("from;to\ngoal;1.000", "line 2, \"1.000\" could be decimals or thousands"),
        ("from,to\ngoal,1,000", "Line 2, \"goal, 1, 000\", should give the goal"),
        ("from,to\ngoal,2000\n5,1,000", "Line 3, \"5, 1, 000\", has a number beyond"),
        ("goal,99999", "The goal must be from 1 to 2,000"),
        ("from,to\n\"16,6\n4,14", "quotation mark on line 2"),
        ("from,to,kind\n4,14,up\n9,31,\"\n21,42,\"\n16,6,down", "quotation mark on line 3"),
        ("from,to\n# up, \"short\n4,14\n# ones\"\n16,6", "quotation mark on line 2"),
        ("from,to\n4,14\n#REF!,31", "line 3, \"#REF!\" is not the number"),
        ("kind,from,to\n#1 ladder,4,14", "Line 2, \"#1 ladder, 4, 14\", could be a comment or"),
        ("4 14\nPage 1 of 2", "Line 2, \"Page 1 of 2\", has words between"),
        ("4,14\n9,31 16,6", "Line 2, \"9, 31 16, 6\", has words between"),
        ("Dec 25 26\n4 14", "Line 1, \"Dec 25 26\", starts with words"),
        ("from,4,16\nto,14,6", "Line 2, \"to, 14, 6\", looks like a turned column"),
        ("Board size,100\nfrom,to", "should give the goal as in"),
        ("Finish,100\nfrom,to", "should give the goal as in"),
        ("Last space: 50\nfrom,to", "should give the goal as in"),
        ("GoalSquare,50\nfrom,to", "should give the goal as in"),
        ("Goal: 150 points\nfrom,to", "should give the goal as in"),
        ("Learning goal 20\nfrom,to", "should give the goal as in"),
        ("Ladder top  Ladder bottom\n14 4", "a header in unknown words"),
        ("Landing square  Launch square\n14 4", "a header in unknown words"),
        ("top,bottom\nLadders\n14,4", "Line 1, \"top, bottom\", could be a title"),
        ("Entry,Square,Destination\n1,4,14", "should pair each"),
        ("Pos,Ladder start,End\n1,4,14", "should pair each"),
        ("from,to,,pit from,pit to\n4,14,,16,6", "should pair each"),
        ("|\"|note\n|goal|100\nup|4|14", "Line 3"),
        ("PK\u{3}\u{4}\u{14}\0\0\0", "not a text file"),
    ] {
        assert_refused(read(text), cause);
    }
    assert_refused(read("\n".repeat((1 << 20) + 1)), "larger than 1 MiB");
    assert_refused(Board::read("no such file.csv"), "Could not read no such file.csv");
}

#[test]
fn a_goal_out_of_reach_is_refused_with_the_line_that_blocks_it() {
    let board = read("from,to\ngoal,9\n4,1\n5,1").unwrap();
    assert_refused(Setup::new(&board, Rules::new().die(2)), "the trapdoor from 4 to 1 (line 3)");
}
