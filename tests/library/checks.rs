//! The checks as users meet them. Wrong answers are tried beside the checks, in `src/*/check/`.

use parlor::prelude::*;
use serde_json::Value;

use crate::terminal::{json_of, printed, run};

const RPSLS: [&str; 5] = ["winner", "winner_code", "random_move", "play_game", "self_play"];

#[test]
fn json_lists_twelve_parts_that_pass_and_that_source_can_show() {
    let report = json_of("check");
    let parts = report["parts"].as_array().unwrap();
    let text = |part: &Value, key: &str| part[key].as_str().unwrap().to_owned();
    let names: Vec<_> = parts.iter().map(|part| text(part, "name")).collect();
    assert_eq!(names[..5], RPSLS.map(|name| format!("rpsls::{name}")));
    assert_eq!(names.len(), 12);
    for part in parts {
        assert_eq!(part["status"], "passed", "{part}");
        assert!(!text(part, "detail").contains("will not repeat"), "{part}");
        source(&text(part, "name")).unwrap();
    }
}

#[test]
fn one_game_prints_its_table_and_nothing_that_its_parts_say() {
    let table = printed("check rpsls");
    let (heading, rows) = table.split_once('\n').unwrap();
    assert!(heading.ends_with("5 of 5 parts pass the check against the assignment"));
    let names: Vec<_> = rows.lines().map(|row| row.split_whitespace().next().unwrap()).collect();
    assert_eq!(names, RPSLS.map(|name| format!("rpsls::{name}")));
}

#[test]
fn another_game_is_refused() {
    let output = run("check chess", b"");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("rpsls or trapdoors, not \"chess\""));
}
