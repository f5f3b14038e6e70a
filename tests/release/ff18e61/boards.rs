//! Board files: version 2, and one of each shape that the manual listed.

use parlor::prelude::*;
use parlor::trapdoors::Chains;

use crate::games::pairs;

#[test]
fn a_board_with_a_start_and_chains_opens_whole_and_saves_the_same() {
    let board = Board::read("tests/release/ff18e61/board.csv").unwrap();
    let options = Board::options().goal(30).start(1).chains(Chains::Follow);
    assert_eq!(board, options.build(&[(2, 5), (5, 19), (22, 4), (27, 30)]).unwrap());
    assert_eq!((board.start(), board.destination(2)), (1, 19));
    assert!(board.to_csv().lines().eq(include_str!("board.csv").lines()));
}

const JUMPS: [(u32, u32); 3] = [(3, 22), (30, 8), (52, 11)];

/// Each has the `JUMPS` and the goal 100.
const SHAPES: [&str; 19] = [
    "goal,100\n30,8\n52,11\n3,22\n",
    "My board, goal 100\n\nFrom space;leads_to;note\n30;8;ouch\n52,0;11;\n3;22;\n",
    "# to,from\ngoal,100\n8,30\n11,52\n22,3\n",
    "goal 100\nSnakes\n30 8\n52 -> 11\nLadders\n3 to 22\n",
    "goal\t100\nsnake\t30\t8\nchute\t52.0\t11\nladder\t\"3\"\t22\n",
    "goal|100\nkind|to|from\nslide|8|30\ntrapdoor|11|52\ncatapult|22|3\n",
    "goal,100\nSnake start,Snake end,Ladder start,Ladder end\n30,8,3,22\n52,11,,\n",
    "goal,100\nSnake head,Snake tail,Ladder top,Ladder foot\n30,8,22,3\n52,11,,\n",
    "goal 100\n2\n30 8\n52 11\n1\n3 22\n",
    r#"{"goal": 100, "snakes": {"30": 8, "52": 11}, "ladders": {"3": 22}}"#,
    r#"{"goal": 100, "jumps": [[30, 8], [52, 11], [3, 22]]}"#,
    r#"{"goal": 100, "jumps": [{"from": 30, "to": 8}, {"to": 11, "from": 52}, {"from": 3, "to": 22}]}"#,
    "goal = 100\nsnakes = {30: 8, 52: 11}\nladders = {3: 22}\n",
    "goal = 100\nsnakes = [(30, 8), (52, 11)]\nladders = [(3, 22)]\n",
    "int goal = 100;\nint snakes[2][2] = {{30, 8}, {52, 11}};\nint ladders[1][2] = {{3, 22}};\n",
    "goal = 100\nsnakes = {30 => 8, 52 => 11}\nladders = {3 => 22}\n",
    "int goal = 100;\nsnakes.put(30, 8);\nsnakes.put(52, 11);\nladders.put(3, 22);\n",
    "goal = 100\nsnakes[30] = 8\nsnakes[52] = 11\nladders[3] = 22\n",
    "\u{feff}from,to\r\ngoal,100\r\n\r\n# the jumps\r\n30,8\r\n52,11\r\n3,22\r\n",
];

#[test]
fn every_shape_gives_its_board() {
    for text in SHAPES {
        let board: Board = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!((board.goal(), pairs(&board)), (100, JUMPS.into()), "{text}");
    }
}

#[test]
fn a_list_needs_no_name_where_it_is_all_of_the_file() {
    for text in [
        "[[30, 8], [52, 11], [3, 22]]",
        r#"[{"from": 30, "to": 8}, {"from": 52, "to": 11}, {"from": 3, "to": 22}]"#,
        "{30: 8, 52: 11, 3: 22}",
        "[(30, 8), (52, 11), (3, 22)]",
        "{{30, 8}, {52, 11}, {3, 22}}",
    ] {
        let board = Board::options().goal(100).parse(text);
        assert_eq!(pairs(&board.unwrap_or_else(|error| panic!("{text}\n{error}"))), JUMPS);
    }
}

#[test]
fn each_kind_may_have_a_file_and_a_file_may_be_utf_16() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["snakes.csv", "ladders.csv"].map(|name| folder.path().join(name));
    std::fs::write(&files[0], "from,to\n30,8\n52,11\n").unwrap();
    let wide: Vec<_> = "\u{feff}3\t22\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(&files[1], wide).unwrap();
    assert_eq!(pairs(&Board::options().goal(100).read(&files).unwrap()), JUMPS);
}
