//! Boards as programs, JSON, counted lists, columns side by side and a file for each kind.

use parlor::prelude::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::board_files::any_board;
use crate::support::*;

/// `$T` and `$C` stand for the trapdoors and the catapults, and `$t` and `$c` for their counts.
/// `$a` and `$b` are the trapdoors' starts and ends.
/// Each shape comes with how one jump from `A` to `B` is written, and what stands between two.
const SHAPES: [(&str, &str, &str); 20] = [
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
    ("goal = 150\nsnake_heads = [$a]\nsnake_tails = [$b]\nladders = {$C}", "A: B", ", "),
    (
        "goal <- 150\nchutes <- data.frame(start=c($a), end=c($b))\nladders <- list($C)",
        "c(A, B)",
        ", ",
    ),
    ("goal,150\n$T\n$C", "A,B # a jump", "\n"),
    ("goal\t150\n$T\n$C", "KIND\tA\tB", "\n"),
    ("goal,150\nSerpientes\n$T\nEscaleras\n$C", "A,B", "\n"),
    (
        "# Board 2 of 3, goal 150\n\nGoal: 150\n\n| From | To |\n|--:|--:|\n$T\n$C",
        "| A | B |",
        "\n",
    ),
];

/// `$` stands for the text of the comment.
const COMMENTS: [&str; 8] =
    ["# $", "// $", "% $", "-- $", "/* $ */", "<!--\n$\n-->", "'''\n$\n'''", "\"\"\"\n$\n\"\"\""];
const COMMENTED_OUT: [&str; 6] =
    ["snake,52,11", "ladders = {3: 22}", "goal = 20", "7 3", "Ann's (long", "Games (seed 1)"];
const UNRELATED: [&str; 14] = [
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
    #![proptest_config(cases(1000))]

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
        let text = with_line(&written(&board, shape), &comment.replace('$', inside), place);
        prop_assert_eq!(text.parse::<Board>().map_err(|why| why.to_string()), Ok(board), "{}", text);
    }

    /// On a board without trapdoors, a list that only leads down would count as them.
    #[test]
    fn unrelated_numbers_never_give_another_board(
        board in any_board(150, 1..6, 1..6),
        shape in select(&SHAPES[..]),
        unrelated in select(&UNRELATED[..]),
        place in any::<Index>(),
    ) {
        let text = with_line(&written(&board, shape), unrelated, place);
        if let Ok(read) = text.parse::<Board>() {
            prop_assert_eq!(read, board, "{}", text);
        }
    }

    #[test]
    fn a_slip_of_the_keys_loses_no_jump(
        board in any_board(150, 0..6, 1..6),
        shape in select(&SHAPES[..]),
        place in any::<Index>(),
        slip in select(&["", " ", ",", ":", "\n", "(", "]", "{", "x", "\"", "7"][..]),
    ) {
        // Without its line end, a comment rightly takes in the next jump.
        prop_assume!(!shape.1.contains('#'));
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
    let headed = read(["head,tail\n30,8\n52,11", "goal,60\nLadders\ntop,bottom\n22,3"]);
    assert_eq!(headed.unwrap(), board);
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
        ("snakes = {30: 8}\nplayers = 2", "Line 2, \"players = 2\", has a number that is neither"),
        ("snakes = {30: 8}\nroll = randint(1, 6)", "Line 2, \"roll = randint(1, 6)\", has a"),
        ("snakes = [52, 30, 11, 8]", "Line 1, \"52\", has a number"),
        ("snake_heads = [52, 30]", "Line 1, \"snake_heads = [52, 30]\", has a number"),
        ("starts = [4, 9]\nends = [14]", "has 2 numbers and \"ends\" on line 2 has 1 number"),
        ("snakes = dict(zip([52, 30], [11, 8]))", "\"[52, 30]\", has a number"),
        ("snakes = {30: 8} goal = 60", "has a number"),
        ("snakes = {30: 8}\nname = 'A' % ladders = {3: 22}", "Line 2, \"name = "),
        ("catapults = range(1, 98)", "has a number"),
        ("snakes = {30: 8}\nenumerate(names, start=1)", "Line 2, \"start=1\", has a number"),
        ("{\"snakes\": \"30-8\", \"ladders\": [[3, 22]]}", "has a number"),
        ("{\"goal\": \"60, \"snakes\": [[30, 8]], \"ladders\": [[3, 22]]}", "has a number"),
        ("snakes = [(30, 8),\n(a, b)]", "Line 2, \"(a, b)\", should be two numbers"),
        ("snakes = {\n30: 16 // 2,\n}", "On line 2, \"16 // 2\" is not the number of a space"),
        ("{\"size\": [10, 9], \"snakes\": [[30, 8]]}", "[10, 9]\", has a number"),
        ("{\"start\": 1, \"end\": 60, \"snakes\": [[30, 8]]}", "should give the goal"),
        ("snakes = {30: 4 + 4}", "On line 1, \"4 + 4\" is not the number of a space"),
        ("goal = 60\nsnakes = {30: 8", "do not match: `{` on line 2 is never closed"),
        ("snakes = [\n(30, 8]\n]", "`(` on line 2 is closed by `]` on line 2"),
        ("snakes = {30: 8}\n}", "`}` on line 2 closes nothing"),
        ("snakes = {30: 8}\n/* ladders = {3: 22}", "comment that opens on line 2 is never closed"),
        ("30,8\n<!--\n52,11", "comment that opens on line 2 is never closed"),
        (&"[".repeat(2000), "more than 50 brackets are open"),
        (&"30,8\n".repeat(2001), "over 2,000 pairs"),
    ] {
        assert_refused(text.parse::<Board>(), cause);
    }
}

#[test]
fn programs_in_many_languages_give_the_board() {
    for text in [
        "up = {3: 22}\ndown = {30: 8, 52: 11}",
        "snakes = {30: 8, 52: 11}\nlifts = {3: 22}",
        "starts = [3, 30, 52]\nends = np.array([22, 8, 11])",
        "Snakes: (30, 8), (52, 11)\nLadders: (3, 22)",
        "snake1 = (30, 8)\nsnake2 = (52, 11)\nl = Ladder(bottom=3, top=22)",
        "board.addSnake(30, 8);\nboard.addSnake(52, 11);\nboard.addLadder(3, 22);",
        "snakes = [(30, 8)]\nsnakes += [(52, 11)]\nladders = []\nladders.append((3, 22))",
        "class Game:\n  def __init__(self):\n    self.snakes = {30: 8, 52: 11}\n    self.ladders = {3: 22}",
        "Map<Integer, Integer> jumps = new HashMap<>() {{ put(30, 8); put(52, 11); put(3, 22); }};",
        "var snakes = new Dictionary<int, int>\n{ {30, 8}, {52, 11} };\nmap<int, int> ladders{{3, 22}};",
        "let jumps: HashMap<u32, u32> = HashMap::from([(30, 8), (52, 11), (3, 22)]);",
        "const jumps: { [key: number]: number } = { 30: 8, 52: 11, 3: 22 } as const;",
        "local jumps = {[30] = 8, [52] = 11, [3] = 22} -- [4] = 2",
        "%snakes = (30 => 8, 52 => 11);\nladders = %{3 => 22}",
        r#"[["from", "to"], [30, 8], [52, 11], [3, 22]]"#,
        r#"[["snake", 30, 8], {"52": 11}, {"kind": "ladder", "to": 22, "from": 3}]"#,
        r#"{"snakes": {"a": [30, 8], "b": [52, 11]}, "ladders": {"color": "red", "at": [[3, 22]]}}"#,
    ] {
        assert_reads(text, &[(3, 22), (30, 8), (52, 11)]);
    }
    assert_reads("snakes = {30: 8}\nprint(\"goal 60\")", &[(30, 8)]);
    assert_reads("ladders <- data.frame(start=c(3,11), end=c(13,17))", &[(3, 13), (11, 17)]);
}

#[test]
fn what_is_commented_out_is_no_jump() {
    assert_reads("snakes = {30: 8}\n'''\nsnakes = {52: 11}\n'''", &[(30, 8)]);
    for comment in ["// $", "% $", "-- $", "<!-- $ -->", "--[[\n$\n]]", "%{\n$\n%}"] {
        assert_reads(&format!("snake,30,8\n{}", comment.replace('$', "snake,52,11")), &[(30, 8)]);
    }
    for row in [
        "30,8 # snake",
        "30,8 // once 52,11",
        "30 8 # snake 1",
        "30;8 % snake",
        "30,8\t#snake",
        "30,\"8 # a\"",
    ] {
        assert_reads(row, &[(30, 8)]);
    }
    let signs_in_cells = "name,from,to\nSnake # 1,30,8\nLong -- and green,52,11\n--,3,22";
    assert_reads(signs_in_cells, &[(3, 22), (30, 8), (52, 11)]);
}

#[test]
fn lists_that_could_be_no_jumps_or_another_board_are_refused_by_name() {
    for (text, causes) in [
        (
            "snakes = {30: 8}\nplayers = {1: 0, 2: 0}",
            ["\"players\" on line 2 is jumps", "\"snakes\""],
        ),
        ("snakes = {}\nplayers = {1: 0, 2: 0}", ["\"players\" on line 2 is jumps", "\"snakes\""]),
        ("snakes = {30: 8}\nother = {3: 22, 9: 4}", ["\"other\" on line 2", "both up and down"]),
        ("snakes = {30: 8}\n[(1, 6)]", ["the list on line 2", "it has no name"]),
        ("easy = {30: 8}\nhard = {52: 11}", ["\"easy\" on line 1", "\"hard\" on line 2"]),
        ("Easy\n30,8\nHard\n52,11", ["\"Easy\" on line 1", "\"Hard\" on line 3"]),
        ("snake,30,8\nplayers,1,0", ["\"players\" on line 2", "also goes down"]),
        ("easy_snakes = {30: 8}\nhard_snakes = {52: 11}", ["\"easy_snakes\"", "\"hard_snakes\""]),
        ("{easy: {snakes: {30: 8}},\nhard: {snakes: {52: 11}}}", ["two boards", "line 2"]),
        ("levels = [[(30, 8)],\n[(52, 11)]]", ["\"levels\" on line 1", "\"levels\" on line 2"]),
        ("up = {3: 22}\nup = {30: 8}", ["\"up\" is assigned twice", "on line 1 and on line 2"]),
        ("snakes = {30: 8}\nsnakes = {}", ["\"snakes\" is assigned twice", "on line 2"]),
        (
            "Snakes: 30-8 52-11\n3,22",
            ["Line 1, \"Snakes: 30-8 52-11\"", "could be a title, a jump"],
        ),
        ("snakes = {30: 8}\nfrom,to\n3,22", ["Line 1", "could be a title, a jump"]),
        ("30 -> 8\nfrom to\n3 22", ["Line 1", "could be a title, a jump"]),
        ("goal=60\nsnake_head=30\nsnake_tail=8", ["Line 2", "could be a title, a jump"]),
        ("snake,30,8\n; snake,52,11", ["Line 2", "could be a comment or a jump"]),
        ("Ladders # once,7,3\nladder,3,22", ["Line 1", "could be a comment or a jump"]),
        (r#"[["to","from"],[8,30]]"#, ["Line 1", "puts the to first"]),
    ] {
        for cause in causes {
            assert_refused(text.parse::<Board>(), cause);
        }
    }
}

#[test]
fn a_form_that_is_not_read_is_named_with_one_that_is() {
    let (in_brackets, destinations) = ("`snakes = {30: 8, 52: 11}`", "is \"3,22\"");
    for (text, seems, works) in [
        ("snakes:\n  30: 8", "From line 1 it seems to be block YAML", in_brackets),
        (
            "goal: 60\nsnakes:\n  - from: 30\n    to: 8",
            "line 2 it seems to be block YAML",
            in_brackets,
        ),
        ("[snakes]\n30 = 8", "Line 1 seems to start a TOML section", in_brackets),
        ("goal = 60\n[[snakes]]\nfrom = 30\nto = 8", "Line 2 seems to start a TOML", in_brackets),
        ("ladders = {3: +19}", "Give destinations, not offsets", destinations),
        ("30,-22", "Give destinations, not offsets", destinations),
        ("ladder_offsets = {3: 19}", "holds offsets", destinations),
        ("from,offset\n3,19", "Give destinations, not offsets", destinations),
        (
            "snakes = {30: 8}\nif 0 < at < 100:\n  go()",
            "whole program",
            "keep only the board's part",
        ),
    ] {
        assert_refused(text.parse::<Board>(), seems);
        assert_refused(text.parse::<Board>(), works);
    }
}

/// What the terminal program says of a board file, beside the board.
fn remarks(text: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_parlor"));
    let command = command.args(["trapdoors", "board", "--goal", "60", "--board"]);
    String::from_utf8(command.arg(file.path()).output().unwrap().stderr).unwrap()
}

#[test]
fn a_list_that_counts_only_by_its_way_is_remarked_on() {
    assert_eq!(
        remarks("snakes = {30: 8}\nlifts = {3: 22}").trim_end(),
        "Each pair in the list \"lifts\" on line 2 leads up, and is read as a catapult."
    );
    assert_eq!(remarks("lifts = {3: 22}"), "");
}

#[test]
fn a_named_vector_of_r_is_a_list_of_pairs() {
    for call in ["c", "list"] {
        assert_reads(&format!(r#"ladders <- {call}("3" = 22, "40" = 77)"#), &[(3, 22), (40, 77)]);
    }
}

#[test]
fn the_text_around_a_jump_hides_no_other() {
    for text in [r#"ladders "3"= 22 40 =77"#, "ladders: 3,22,40,77 (all)", "Snakes 30-8,52,11"] {
        assert_refused(text.parse::<Board>(), "has more than two numbers");
    }
    assert_reads("Snake 1,30,8\nSnake 2,52,11,2026-12-29", &[(30, 8), (52, 11)]);
}

#[track_caller]
fn assert_refused_naming(text: &str, names: [&str; 2]) {
    for name in names {
        assert_refused(text.parse::<Board>(), name);
    }
}

#[test]
fn two_lists_named_for_jumps_do_not_go_the_same_way() {
    for (text, names) in [
        ("easy_snakes = {30: 8}\nhard_chutes = {52: 11}", ["\"easy_snakes\"", "\"hard_chutes\""]),
        ("jumps = {30: 8, 3: 22}\nold_snakes = {52: 11}", ["\"jumps\"", "\"old_snakes\""]),
        ("Snakes\n30,8\nSnakes\n52,11", ["\"Snakes\" on line 1", "\"Snakes\" on line 3"]),
    ] {
        assert_refused_naming(text, names);
    }
    assert_reads("jumps = {3: 22}\nsnakes = {30: 8}", &[(3, 22), (30, 8)]);
}

#[test]
fn each_branch_and_function_adds_to_a_list_of_its_own() {
    for text in [
        "if (easy) {\n snakes.put(30, 8);\n} else {\n snakes.put(52, 11);\n}",
        "void easyBoard() {\n snakes.put(30, 8); }\nvoid hardBoard() {\n snakes.put(52, 11); }",
        "if easy:\n snakes[30] = 8\nelse:\n snakes[52] = 11",
        "def easy():\n snakes[30] = 8\ndef hard():\n snakes[52] = 11",
        "\nsnakes = {30: 8}\nif (hard) {\n snakes[52] = 11\n}",
    ] {
        assert_refused_naming(text, ["\"snakes\" on line 2", "\"snakes\" on line 4"]);
    }
    for text in [
        "snakes = {}\nvoid fill() {\n snakes.put(30, 8);\n snakes.put(52, 11);\n ladders.put(3, 22); }",
        "snakes = [(30, 8)]\nladders = [{3: 22}]\nsnakes.append((52, 11))",
        "add(new Snake(30, 8));\nadd(new Snake(52, 11));\nadd(new Ladder(3, 22));",
    ] {
        assert_reads(text, &[(3, 22), (30, 8), (52, 11)]);
    }
}

#[test]
fn a_list_named_for_an_amount_holds_offsets() {
    for name in ["ladder_lengths", "ladder_steps", "ladderBoost", "JUMP_PENALTIES", "lengths"] {
        let text = format!("{name} = {{3: 19, 11: 20}}");
        assert_refused_naming(&text, [name, "holds offsets"]);
    }
    assert_refused("offsets = {ladders: {3: 19}}".parse::<Board>(), "holds offsets");
}

#[test]
fn a_name_that_goes_on_in_an_unknown_word_is_remarked_on() {
    assert_eq!(
        remarks("ladder_climb = {3: 19}").trim_end(),
        "Each pair in the list \"ladder_climb\" on line 1 is read as from and to, not as an offset."
    );
    assert_eq!(remarks("snake_positions = {30: 8}\nladdersMap2 = {3: 22}"), "");
}

#[test]
fn rows_of_another_label_are_another_list() {
    for (text, names) in [
        ("easy,30,8\nhard,52,11\nhard,40,2", ["\"easy\" on line 1", "\"hard\" on line 2"]),
        ("easy,snake,30,8\neasy,snake,40,2\nhard,snake,52,11", ["\"easy\"", "\"hard\""]),
        ("Board 1,30,8\nBoard 2,52,11", ["\"Board 1\"", "\"Board 2\""]),
        ("type,from,to\nsnake,30,8\nladder,3,22\nplayer,1,0", ["\"player\" on line 4", "down"]),
        ("from,to,what\n30,8,snake\n3,22,ladder\n1,6,dice", ["\"dice\" on line 4", "up"]),
        ("kind,from,to\nS,30,8\nL,3,22\nboard,1,90", ["\"board\" on line 4", "\"L\""]),
        (
            "[{type: 'snake', from: 30, to: 8},\n{type: 'player', from: 1, to: 0}]",
            ["\"player\" on line 2", "down"],
        ),
    ] {
        assert_refused_naming(text, names);
    }
}

#[test]
fn a_column_of_boards_may_name_only_one() {
    for (text, names) in [
        ("board,from,to\neasy,30,8\nhard,3,22", ["\"easy\" on line 2", "\"hard\" on line 3"]),
        ("from,to,Level no.\n30,8,1\n52,11,2", ["\"1\" on line 2", "\"2\" on line 3"]),
        (
            "[{board: 'easy', from: 30, to: 8},\n{board: 'hard', from: 52, to: 11}]",
            ["\"easy\" on line 1", "\"hard\" on line 2"],
        ),
    ] {
        assert_refused_naming(text, names);
    }
}

#[test]
fn names_notes_and_running_numbers_leave_a_list_whole() {
    for text in [
        "board,from,to\neasy,30,8\n,52,11\neasy,3,22",
        "id,name,from,to,notes\n1,Kaa,30,8,snake\n2,Nag,52,11,ouch\n3,Ladder,3,22,",
        "type,from,to\nsnake,30,8\n,52,11\nlift,3,22",
        "Kaa,30,8\nNag,52,11\nBeanstalk,3,22",
        "snake,Kaa,30,8\nsnake,Nag,52,11\nladder,Beanstalk,3,22",
        "S1,30,8\nS2,52,11\nL1,3,22",
        "move,30,8\nmove,52,11\nmove,3,22",
        "long snake 30 8\nshort snake 52 11\nladder 3 22",
        "[{name: 'Kaa', from: 30, to: 8}, {name: 'Nag', from: 52, to: 11}, {from: 3, to: 22}]",
    ] {
        assert_reads(text, &[(3, 22), (30, 8), (52, 11)]);
    }
}

#[test]
fn captions_name_the_lists_side_by_side() {
    for captions in ["Easy,,Hard,", ",Easy,,Hard"] {
        let text = format!("{captions}\nfrom,to,from,to\n30,8,52,11\n3,22,4,14");
        assert_refused_naming(&text, ["\"Easy\"", "\"Hard\""]);
    }
    let turned = "Snakes,,Ladders,\nfrom,to,from,to\n8,30,3,22";
    assert_refused(turned.parse::<Board>(), "8 to 30 is listed as a trapdoor");
    assert_reads("Snakes,,Ladders,\nHead,Tail,Bottom,Top\n30,8,3,22", &[(3, 22), (30, 8)]);
    assert_reads("Snakes,by Ann\nfrom,to\n30,8\n3,22", &[(3, 22), (30, 8)]);
}

#[test]
fn a_markdown_heading_names_the_table_under_it() {
    let table = |heading: &str, header: &str, row: &str| {
        format!("{heading}\n\n| {header} |\n|--|--|\n| {row} |\n\n")
    };
    let plain = |heading, row| table(heading, "From | To", row);
    for [easy, hard] in [["Easy", "Hard"], ["Board 1", "Board 2"], ["Old snakes", "New snakes"]] {
        let under = |name, row| table(&format!("## {name}"), "From | To", row);
        assert_refused_naming(&(under(easy, "30 | 8") + &under(hard, "52 | 11")), [easy, hard]);
    }
    for heading in ["## Snakes", "## The snakes", "## Snakes\nMind these ones.", "# Mine\nSnakes"] {
        let turned = plain(heading, "8 | 30") + &plain("## Ladders", "3 | 22");
        assert_refused(turned.parse::<Board>(), "8 to 30 is listed as a trapdoor");
    }
    let snakes = table("## Snakes", "Head | Tail", "30 | 8");
    assert_reads(&snakes, &[(30, 8)]);
    assert_reads(&(snakes + &table("## Ladders", "Top | Bottom", "22 | 3")), &[(3, 22), (30, 8)]);
    assert_reads(&plain("# My snake game", "3 | 22"), &[(3, 22)]);
}
