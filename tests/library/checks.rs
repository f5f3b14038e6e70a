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
fn one_game_prints_its_table_and_nothing_that_its_parts_print() {
    let table = printed("check rpsls");
    let (heading, rows) = table.split_once('\n').unwrap();
    assert!(heading.ends_with("5 of 5 parts pass the check against the assignment"));
    let names: Vec<_> = rows.lines().map(|row| row.split_whitespace().next().unwrap()).collect();
    assert_eq!(names, RPSLS.map(|name| format!("rpsls::{name}")));
}

#[test]
fn the_check_of_a_cell_agrees_with_the_terminal() {
    let tables = format!("{}\n\n{}\n", rpsls::check(), trapdoors::check());
    assert_eq!(printed("check").trim_end(), tables.trim_end());
}

#[test]
fn the_parts_can_be_called_as_a_failure_suggests() {
    let rng = |number| Seed::new(number).rng();
    assert_eq!(rpsls::self_play(&mut rng(1), &mut rng(1)).len(), 10_000);
    let mut free = vec![2, 3];
    let catapult = trapdoors::place_catapults(&mut free, 1, &mut rng(1))[0];
    assert_eq!((catapult.from, catapult.to, free), (2, 3, vec![3]));
    assert_eq!(trapdoors::set_up(Layout::new(), &mut rng(1)).len(), 20);
    let setup = Setup::new(&Board::new(9, &[]).unwrap(), Rules::new().die(1)).unwrap();
    assert_eq!(trapdoors::play_game(&setup, &mut [rng(1), rng(2)], drop), Some(1));
}

#[test]
fn another_game_is_refused() {
    let output = run("check chess", b"");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("rpsls or trapdoors, not \"chess\""));
}
