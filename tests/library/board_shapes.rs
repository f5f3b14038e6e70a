//! Boards as programs, JSON, counted lists, columns side by side and a file for each kind.

use parlor::prelude::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::board_files::{any_board, assert_refused_at};
use crate::support::*;

/// `$T` and `$C` stand for the trapdoors and the catapults, and `$t` and `$c` for their counts.
/// `$a` and `$b` are the trapdoors' starts and ends.
/// Each shape comes with how one jump from `A` to `B` is written, and what stands between two.
const SHAPES: [(&str, &str, &str); 20] = [
    ("trapdoors = {$T}  # 2 lists\ncatapults = {\n$C\n}\nGOAL: int = 150", "A: B", ", "),
    (
        "\"\"\"Board 7\"\"\"\ngoal = 150\nladders: list[tuple[int, int]] = [$C]\nsnakes = [$T]",
        "(A, B)",
        ",\n",
    ),
    (r#"{"name": "Ann's (own)", "goal": 150, "snakes": {$T}, "ladders": {$C}}"#, r#""A": B"#, ","),
    (r#"{"goal": 150, "chutes": [$T], "ladders": [$C]}"#, r#"{"to": B, "from": A}"#, ",\n"),
    (r#"{"goal": "150", "snakes": [$T], "ladders": [$C]}"#, "[A,B]", ","),
    (
        "const board = { goal: 150, snakes: [$T], ladders: [$C] }; // 1 of 2",
        "{start: A, end: B}",
        ",",
    ),
    (
        "int goal = 150; /* {1, 2},\n*/ int snakes[$t][2] =\n{$T};\nint[][] ladders = {$C};",
        "{A, B}",
        ",",
    ),
    (
        "const GOAL: u32 = 150;\nconst SNAKES: [(u32, u32); $t] = [$T];\nlet ladders = vec![$C];",
        "(A, B)",
        ",",
    ),
    ("goal = 150\n$T\n$C", "jumps.put(A, B);", "\n"),
    ("goal = 150\n$T\n$C", "board[A] = B", "\n"),
    ("val goal = 150\nval snakes = mapOf($T)\nval ladders = mapOf($C)", "A to B", ", "),
    ("goal 150\n$t\n$T\n$c\n$C", "A B", "\n"),
    ("goal,150\nSnakes\n$t\n$T\nLadders\n$c\n$C", "A,B", "\n"),
    ("Snake head;Snake tail;;Ladder foot;Ladder top\ngoal;150\n$T\n;;;$C", "A;B", "\n"),
    ("goal = 150\nsnake_heads = [$a]\nsnake_tails = [$b]\nladders = {$C}", "A: B", ", "),
    (
        "goal <- 150\nchutes <- data.frame(start=c($a), end=c($b))\nladders <- list($C)",
        "c(A, B)",
        ", ",
    ),
    ("goal,150\n$T\n$C", "A,B # a jump", "\n"),
    ("goal\t150\n$T\n$C", "KIND\tA\tB", "\n"),
    ("goal 150\n$t\n$T\n$c\n$C\n2\nAda\nBo", "A B", "\n"),
    ("Goal: 150\n\n| From | To |\n|--:|--:|\n$T\n$C", "| A | B |", "\n"),
];

/// `$` stands for the text of the comment.
const COMMENTS: [&str; 8] =
    ["# $", "// $", "% $", "-- $", "/* $ */", "<!--\n$\n-->", "'''\n$\n'''", "\"\"\"\n$\n\"\"\""];
const COMMENTED_OUT: [&str; 6] =
    ["snake,52,11", "ladders = {3: 22}", "goal = 20", "7 3", "Ann's (long", "Games (seed 1)"];
const UNRELATED: [&str; 20] = [
    "",
    "Title",
    "name = \"Mine\"",
    "Saved 2026-12-29",
    "dice = {1: 2, 3: 4}",
    "player,1,0",
    "players = {1: 0, 2: 0}",
    "scores = [(1, 5), (2, 7)]",
    "players = 2",
    "size = (10, 12)",
    "snake_size = (20, 10)",
    "\"dice\": [1, 6],",
    "roll = randint(1, 6)",
    "place[1] = 0",
    "players.put(1, 0);",
    "for seat in enumerate(names, start=1):",
    "Page 1 of 2",
    "Dec 25 26",
    "2 players, 6 sides",
    "Saved 2026-12-29 10:30",
];

fn written(board: &Board, (shape, jump, gap): (&str, &str, &str)) -> String {
    let (up, down): (Vec<_>, _) = board.jumps().into_iter().partition(|jump| jump.is_catapult());
    let list = |jumps: &[trapdoors::Jump], jump: &str, gap: &str| {
        let each = jumps.iter().map(|it| {
            let jump = jump.replace("KIND", if it.is_catapult() { "ladder" } else { "snake" });
            jump.replace('A', &it.from.to_string()).replace('B', &it.to.to_string())
        });
        each.collect::<Vec<_>>().join(gap)
    };
    let indented = if shape.contains(";;;") { "\n;;;" } else { gap };
    (shape.replace("$T", &list(&down, jump, gap)).replace("$C", &list(&up, jump, indented)))
        .replace("$a", &list(&down, "A", gap))
        .replace("$b", &list(&down, "B", gap))
        .replace("$t", &down.len().to_string())
        .replace("$c", &up.len().to_string())
}

/// The text with a line put in between two of its own, but not into a comment that it has.
fn with_line(text: &str, line: &str, place: Index) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    let place = place.index(lines.len() + 1);
    let is_in_a_comment = lines.get(place).is_some_and(|next| next.starts_with("*/"));
    lines.insert(if is_in_a_comment { 0 } else { place }, line);
    lines.join("\n")
}

#[track_caller]
fn assert_reads(text: &str, jumps: &[(u32, u32)]) {
    let board = text.parse::<Board>().unwrap_or_else(|why| panic!("{text}\n{why}"));
    assert_eq!(board, Board::new(99, jumps).unwrap(), "{text}");
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_shape_gives_the_board(board in any_board(150, 0..6, 1..6), shape in select(&SHAPES[..])) {
        let text = written(&board, shape);
        prop_assert_eq!(text.parse::<Board>().map_err(|why| why.to_string()), Ok(board), "{}", text);
    }

    #[test]
    fn a_comment_changes_nothing(
        board in any_board(150, 0..6, 1..6),
        shape in select(&SHAPES[..]),
        comment in select(&COMMENTS[..]),
        inside in select(&COMMENTED_OUT[..]),
        place in any::<Index>(),
    ) {
        // In Markdown, such a line is a heading.
        prop_assume!(!shape.1.starts_with('|') || comment.contains('\n'));
        let text = with_line(&written(&board, shape), &comment.replace('$', inside), place);
        prop_assert_eq!(text.parse::<Board>().map_err(|why| why.to_string()), Ok(board), "{}", text);
    }
}

/// Changes each shape of many boards, and checks every text that is still read. Returns the share
/// that is read, so that a reader which refuses everything cannot pass.
fn share_read(
    change: impl Fn(&str, Index, Index) -> String,
    check: fn(&Board, &Board) -> bool,
) -> f64 {
    let mut runner = TestRunner::new(cases(1));
    let inputs = (any_board(150, 1..6, 1..6), any::<Index>(), any::<Index>());
    let (rounds, mut read) = (25, 0);
    for shape in SHAPES.repeat(rounds) {
        let (board, place, choice) = inputs.new_tree(&mut runner).unwrap().current();
        let text = change(&written(&board, shape), place, choice);
        if let Ok(found) = text.parse::<Board>() {
            assert!(check(&found, &board), "{text}\nbecame\n{}", found.to_csv());
            read += 1;
        }
    }
    f64::from(read) / (rounds * SHAPES.len()) as f64
}

#[test]
fn an_unrelated_line_never_gives_another_board() {
    let add_line =
        |text: &str, place, line: Index| with_line(text, line.get::<&str>(&UNRELATED), place);
    let share = share_read(add_line, Board::eq);
    assert!(share > 0.1, "only {share} were read");
}

#[test]
fn a_slip_of_the_keys_loses_no_jump() {
    let slip = |text: &str, place: Index, key: Index| {
        // Without its line end, a comment would rightly take in the next jump.
        let mut text = text.replace(" # a jump", "");
        let place = place.index(text.len());
        text.replace_range(
            place..=place,
            key.get::<&str>(&["", " ", ",", ":", "\n", "(", "]", "{", "x", "\"", "7"]),
        );
        text
    };
    let share = share_read(slip, |found, board| found.jumps().len() >= board.jumps().len());
    assert!(share > 0.1, "only {share} were read");
}

#[test]
fn every_shape_in_the_manual_gives_its_board() {
    for text in [
        "30,8\n52,11\n3,22\n",
        "My board\n\nFrom space;leads_to;note\n30;8;ouch\n52,0;11;\n3;22;\n",
        "# to,from\n8,30\n11,52\n22,3\n",
        "Snakes\n30 8\n52 -> 11\nLadders\n3 to 22\n",
        "snake\t30\t8\nchute\t52.0\t11\nladder\t\"3\"\t22\n",
        "kind|to|from\nslide|8|30\ntrapdoor|11|52\ncatapult|22|3\n",
        "## Snakes\n\n| Head | Tail |\n|--|--|\n| 30 | 8 |\n| 52 | 11 |\n\n\
         ## Ladders\n\n| Top | Bottom |\n| --- | --- |\n| 22 | 3 |\n",
        "Snake start,Snake end,Ladder start,Ladder end\n30,8,3,22\n52,11",
        "Ladder top\tLadder foot\tSnake head\tSnake tail\n22\t3\t30\t8\n\t\t52\t11",
        "snakes_from,ladders_from,ladders_to,snakes_to\n30,3,22,8\n52,,,11",
        "2\n30 8\n52 11\n1\n3 22\n",
        r#"{"snakes": {"30": 8, "52": 11}, "ladders": {"3": 22}}"#,
        "[[30, 8], [52, 11], [3, 22]]",
        "const jumps: { [cell: number]: number } = { 30: 8, 52: 11, 3: 22 };",
        "const snakes: {from: number, to: number}[] = [{from: 30, to: 8}, {from: 52, to: 11}];\n\
         const ladders: { [cell: number]: number } = { 3: 22 };",
        r#"{"name": "Board #2", "snakes": [[30, 8], [52, 11]], "ladders": [[3, 22]]}"#,
        r#"{"name": "Week # 2 // v1.5", "jumps": [[30, 8], [52, 11], [3, 22]]} # of 2"#,
        r#"{"columns": ["from", "to"], "data": [[30, 8], [52, 11], [3, 22]]}"#,
        r#"[{"from": 30, "to": 8}, {"to": 11, "from": 52}, {"id": 3, "from": 3, "to": 22}]"#,
        r#"{"snakes": [{"head": 30, "tail": 8}, [52, 11]], "ladders": [{"top": 22, "bottom": 3}]}"#,
        "{30: 8, 52: 11, 3: 22}",
        "[(30, 8), (52, 11), (3, 22)]",
        "{{30, 8}, {52, 11}, {3, 22}}",
        "int snakes[2][2] = {{30, 8}, {52, 11}};\nint ladders[1][2] = {{3, 22}};\n",
        "snakes = {30 => 8, 52 => 11}\nladders = {3 => 22}\n",
        "30 => 8\n52 => 11\n3 => 22",
        r#"jumps <- c("30" = 8, "52" = 11, "3" = 22)"#,
        "Map<Integer, Integer> snakes = new HashMap<>();\nsnakes.put(30, 8);\n\
         ladders.put(3, 22);\nsnakes.put(52, 11);\n",
        "snakes = {}\nsnakes[30] = 8\nsnakes[52] = 11\nladders[3] = 22\n",
        "jumps = [new Snake(30, 8), new Snake(52, 11), new Ladder(3, 22)]",
        "starts = [3, 30, 52]\nends = [22, 8, 11]",
        "data.frame(start=c(3, 30, 52), end=c(22, 8, 11))",
        "jumps = [\n  # to, from\n  (30, 8),#(4, 14),\n  (52, 11), (3, 22)\n];// {5: 9}",
    ] {
        assert_reads(text, &[(3, 22), (30, 8), (52, 11)]);
    }
}

/// Writes the files, given by name and text, and reads one board from them.
fn read_files(files: &[(&str, &str)]) -> parlor::Result<Board> {
    let folder = tempfile::tempdir().unwrap();
    let mut paths = Vec::new();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
        paths.push(folder.path().join(name));
    }
    Board::options().read(&paths)
}

#[test]
fn a_file_for_each_kind_makes_one_board() {
    let read = |down, up| read_files(&[("snakes.csv", down), ("up.txt", up)]);
    let board = Board::new(60, &[(30, 8), (52, 11), (3, 22)]).unwrap();
    assert_eq!(read("30,8\n52,11", "Ladder start,Ladder end\ngoal,60\n3,22").unwrap(), board);
    assert_eq!(
        read("head,tail\n30,8\n52,11", "goal,60\nLadders\ntop,bottom\n22,3").unwrap(),
        board
    );
    assert_refused(read("8,30", "3,22"), "snakes.csv is not a board. On line 1, 8 to 30 goes up");
    assert_refused(read("30,8", "\n30,40"), "(line 2 of \"up.txt\") repeats the space");
    assert_refused(read("goal,50\n30,8", "goal,60"), "disagrees with 50");
}

#[test]
fn a_files_name_gives_the_kind_where_its_text_gives_none() {
    assert_refused_at(read_files(&[("snakes.txt", "8 30\n11 52")]), 1, "by the file's name");
    let board = Board::new(99, &[(30, 8), (3, 22)]).unwrap();
    for file in [
        ("snakes.py", "snakes = {30: 8}\nladders = {3: 22}"),
        ("snakes_and_ladders.txt", "30 8\n3 22"),
        ("trapdoors.csv", &board.to_csv()),
    ] {
        assert_eq!(read_files(&[file]).unwrap(), board);
    }
}

#[test]
fn a_jump_must_go_the_way_of_its_kind() {
    for (text, line) in [
        ("snake,8,30", 1),
        ("8,30,a long snake", 1),
        ("from,to,type\n3,22,ladder\n8,30,long snake", 3),
        ("Ladders\n3 22\nSnakes\n8 30", 4),
        ("Snakes\nladder,8,30", 2),
        ("## Snakes\n| from | to |\n|--|--|\n| 8 | 30 |", 4),
        ("Snakes\nMind these.\n8,30", 3),
        ("Snake start,Snake end\n8,30", 2),
        ("snakes = {\n52: 11,\n8: 30}", 3),
        ("snakes.put(8, 30)", 1),
        ("[Snake(8, 30)]", 1),
        (r#"{"snakes": {"at": [[8, 30]]}}"#, 1),
        (r#"[{"kind": "snake", "from": 8, "to": 30}]"#, 1),
        ("snake_starts = [8]\nsnake_ends = [30]", 1),
    ] {
        assert_refused_at(text.parse(), line, "8 to 30 goes up, but is called a trapdoor");
    }
    assert_refused_at("ladders = {30: 8}".parse(), 1, "is called a catapult");
}

#[test]
fn a_list_beside_others_must_be_named_for_jumps() {
    for (text, name, line) in [
        ("snakes = {30: 8}\ndice = {1: 2, 3: 4}", "\"dice\"", 2),
        ("ladders = {3: 22}\npositions = {1: 0, 2: 0}", "\"positions\"", 2),
        ("snakes = {}\nplayers = {1: 0, 2: 0}", "\"players\"", 2),
        ("snakes = {30: 8}\n[(1, 6)]", "without a name", 2),
        ("snake_game = {goal: 99,\npositions: {1: 0}}\nladders = {3: 22}", "\"positions\"", 2),
        ("up = {3: 22}\ndown = {30: 8}", "\"up\"", 1),
        ("Easy\n30,8\nHard\n3,22", "\"Easy\"", 2),
        ("snake,30,8\ndice,1,6", "\"dice\"", 2),
        ("from,to,Level no.\n30,8,1\n3,22,2", "\"1\"", 2),
        ("[{type: 'snake', from: 30, to: 8},\n{type: 'dice', from: 1, to: 6}]", "\"dice\"", 2),
    ] {
        assert_refused_at(text.parse(), line, &format!("Nothing says that the list {name}"));
    }
    assert_reads("lifts = {3: 22}", &[(3, 22)]);
}

#[test]
fn two_lists_that_go_the_same_way_could_be_two_boards() {
    for text in [
        "easy_snakes = {30: 8}\nhard_chutes = {52: 11}",
        "{easy: {snakes: {30: 8}},\nhard: {snakes: {52: 11}}}",
        "Snakes\n30,8\nSnakes\n52,11",
        "easy snake,30,8\nhard snake,52,11",
        "if (easy) {\n snakes.put(30, 8);\n} else {\n snakes.put(52, 11);\n}",
        "def easy():\n snakes[30] = 8\ndef hard():\n snakes[52] = 11",
    ] {
        assert_refused(text.parse::<Board>(), "It could be two boards");
    }
}

#[test]
fn counted_lists_may_end_with_the_players() {
    for players in ["2\nAda\nBo Li", "3\nPlayer 1\nPlayer 2\nP3", "0"] {
        let text = format!("2\n30 8\n52 11\n1\n3 22\n{players}\n");
        assert_reads(&text, &[(3, 22), (30, 8), (52, 11)]);
    }
    assert_refused_at("1\n30 8\n3\nAda\nBo".parse(), 3, "count the jumps under it");
}

#[test]
fn a_size_must_agree_with_the_goal() {
    let text = r#"{"boardSize": 100, "snakes": [[30, 8]]}"#;
    for goal in [99, 100] {
        let board = Board::options().goal(goal).parse(text);
        assert_eq!(board.unwrap(), Board::new(goal, &[(30, 8)]).unwrap());
    }
    assert_refused_at(Board::options().goal(50).parse(text), 1, "disagrees with the goal, 50");
    assert_refused_at(text.parse(), 1, "--goal 100");
}

#[test]
fn other_numbers_in_code_are_refused_with_their_line() {
    let neither = "has a number that is neither in a pair nor a setting";
    for (rest, cause) in [
        ("players = 2", neither),
        ("player = {start: 5}", neither),
        ("size = (10, 9)", neither),
        ("ladders = [3, 22, 4, 14]", neither),
        ("ladders = \"3-22\"", neither),
        ("roll = randint(1, 6)", neither),
        ("ladders = [{start: 3}]", neither),
        ("{\"time_goal\": 20}", neither),
        ("enumerate(names, start=1)", "nothing is run"),
        ("ladders = dict(zip([3, 14], [22, 40]))", "nothing is run"),
        ("ladders = {3: +19}", "is not the number of a space"),
        ("ladders = {3: 4 + 4}", "is not the number of a space"),
        ("ladder_steps = {3: 19}", "holds offsets"),
        ("offsets = {ladders: {3: 19}}", "holds offsets"),
        ("ladders = [(3, 22), (a, b)]", "something other than two numbers"),
        ("jumps = [[\"to\", \"from\"], [22, 3]]", "names the columns"),
        (r#"{"columns": ["to", "from"], "data": [[8, 30]]}"#, "names the columns"),
        (r#"{"data": [[8, 30]], "header": ["Landing", "Launch"]}"#, "names the columns"),
        ("ladders = ['from 3 to 22']", neither),
        ("ladders = ['ladder 3 22']", neither),
        ("ladder_starts = [4, 9]; ladder_ends = [14]", "one of as many ends"),
        ("ladder_starts = [4, 9]", "one of as many ends"),
        ("ladders = {3: 22", "has no partner"),
        ("}", "has no partner"),
        ("/* ladders = {3: 22}", "is never closed"),
        (&"[".repeat(2000), "more than 50 brackets"),
    ] {
        assert_refused_at(format!("snakes = {{30: 8}}\n{rest}").parse(), 2, cause);
    }
}
