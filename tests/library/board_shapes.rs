//! Boards as programs, JSON, counted lists, columns side by side and a file for each kind.

use parlor::prelude::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

/// `$T` and `$C` stand for the trapdoors and the catapults, and `$t` and `$c` for their counts.
/// Each shape comes with how one jump from `A` to `B` is written, and what stands between two.
const SHAPES: [(&str, &str, &str); 14] = [
    ("trapdoors = {$T}  # 2 lists\ncatapults = {\n$C\n}\nGOAL: int = 150", "A: B", ", "),
    (
        "\"\"\"Board 7\"\"\"\ngoal = 150\nup: list[tuple[int, int]] = [$C]\ndown = [$T]",
        "(A, B)",
        ",\n",
    ),
    (r#"{"name": "No. 2", "goal": 150, "snakes": {$T}, "ladders": {$C}}"#, r#""A": B"#, ","),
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
];

fn written(board: &Board, (shape, jump, gap): (&str, &str, &str)) -> String {
    let (up, down): (Vec<_>, _) = board.jumps().into_iter().partition(|jump| jump.is_catapult());
    let list = |jumps: &[trapdoors::Jump], gap: &str| {
        let each = jumps
            .iter()
            .map(|it| jump.replace('A', &it.from.to_string()).replace('B', &it.to.to_string()));
        each.collect::<Vec<_>>().join(gap)
    };
    let indented = if shape.contains(";;;") { "\n;;;" } else { gap };
    (shape.replace("$T", &list(&down, gap)).replace("$C", &list(&up, indented)))
        .replace("$t", &down.len().to_string())
        .replace("$c", &up.len().to_string())
}

fn any_board() -> impl Strategy<Value = Board> {
    (0..6u32, 1..6u32, any::<u64>()).prop_map(|(trapdoors, catapults, seed)| {
        let layout = Layout::new().goal(150).trapdoors(trapdoors).catapults(catapults);
        Setup::random(layout, Rules::new(), Seed::new(seed)).unwrap().board().clone()
    })
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn every_shape_gives_the_board(board in any_board(), shape in select(&SHAPES[..])) {
        let text = written(&board, shape);
        prop_assert_eq!(text.parse::<Board>().map_err(|why| why.to_string()), Ok(board), "{}", text);
    }

    #[test]
    fn a_slip_of_the_keys_loses_no_jump(
        board in any_board(),
        shape in select(&SHAPES[..]),
        place in any::<Index>(),
        slip in select(&["", " ", ",", ":", "\n", "(", "]", "{", "x", "\"", "7"][..]),
    ) {
        let mut text = written(&board, shape);
        let place = place.index(text.len());
        text.replace_range(place..=place, slip);
        if let Ok(read) = text.parse::<Board>() {
            prop_assert!(read.jumps().len() >= board.jumps().len(), "{}", text);
        }
    }
}

#[test]
fn lists_side_by_side_may_differ_in_length_and_order() {
    let board = Board::new(99, &[(30, 8), (52, 11), (3, 22)]).unwrap();
    for text in [
        "Snake start,Snake end,Ladder start,Ladder end\n30,8,3,22\n52,11",
        "Ladder start\tLadder end\tChute start\tChute end\n3\t22\t30\t8\n\t\t52\t11",
        "snakes_from,ladders_from,ladders_to,snakes_to\n30,3,22,8\n52,,,11",
        "Snakes,,Ladders,\nfrom,to,from,to\n30,8,3,22\n52,11,,",
    ] {
        assert_eq!(text.parse::<Board>().unwrap(), board, "{text}");
    }
}

#[test]
fn a_file_for_each_kind_makes_one_board() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["snakes.csv", "up.txt"].map(|name| folder.path().join(name));
    let read = |texts: [&str; 2]| {
        paths.iter().zip(texts).for_each(|(path, text)| std::fs::write(path, text).unwrap());
        Board::options().read(&paths)
    };
    let board = read(["30,8\n52,11", "Ladder start,Ladder end\ngoal,60\n3,22"]).unwrap();
    assert_eq!(board, Board::new(60, &[(30, 8), (52, 11), (3, 22)]).unwrap());
    assert_refused(read(["8,30", "3,22"]), "line 1 of \"snakes.csv\", 8 to 30 is listed as a trap");
    assert_refused(read(["30,8", "\n30,40"]), "(line 2 of \"up.txt\") repeats the space");
    assert_refused(read(["goal,50\n30,8", "goal,60"]), "disagrees with 50");
}

#[test]
fn what_does_not_pair_up_is_refused_with_its_line() {
    for (text, cause) in [
        ("ladders = {\n3: 22,\n30: 8}", "On line 3, 30 to 8 is listed as a catapult"),
        ("[\n{\"kind\": \"snake\", \"from\": 3, \"to\": 22}]", "On line 2, 3 to 22 is listed as a"),
        ("Snakes\n30 8\nLadders\n22 3", "On line 4, 22 to 3 is listed as a catapult"),
        ("Snake start,Snake end\n8,30", "On line 2, 8 to 30 is listed as a trapdoor"),
        (
            "1\n30 8\n2\n3 22",
            "Line 3, \"2\", should be two numbers, or count the jumps under it (1)",
        ),
        ("1\n30 8\n52 11", "count the jumps under it (2)"),
        ("30 8\n1\n52 11", "Line 2, \"1\", should be two numbers"),
        (
            "Snake start,Snake end,Ladder start,Ladder end\n30,8,3",
            "Line 2, \"30, 8, 3\", should have both",
        ),
        ("{\"snakes\": {\"30\": 8,\n\"30\": 9}}", "(line 2) repeats the space"),
        ("snakes = {30: 8}\nplayers = 2", "Line 2, \"players 2\", has a number that is neither"),
        ("snakes = {30: 8}\nroll = randint(1, 6)", "Line 2, \"1\", has a number"),
        ("snakes = [52, 30, 11, 8]", "Line 1, \"52\", has a number"),
        ("snake_heads = [52, 30]\nsnake_tails = [11, 8]", "Line 1, \"52\", has a number"),
        ("{\"size\": [10, 9], \"snakes\": [[30, 8]]}", "Line 1, \"10\", has a number"),
        ("{\"start\": 1, \"end\": 60, \"snakes\": [[30, 8]]}", "should give the goal"),
        ("snakes = {30: 4 + 4}", "On line 1, \"4 + 4\" is not the number of a space"),
        ("goal = 60\nsnakes = {30: 8", "brackets do not match"),
        (&"[".repeat(2000), "brackets do not match"),
    ] {
        assert_refused(text.parse::<Board>(), cause);
    }
}
