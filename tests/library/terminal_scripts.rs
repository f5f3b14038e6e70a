//! What scripts rely on in the `parlor` program: its flags, JSON keys, CSV and file names, with
//! the values that a released version printed. More keys may join these.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::saved_boards::{VERSION_1, VERSION_2};

fn printed(arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("saved.csv"), VERSION_1).unwrap();
    std::fs::write(folder.path().join("chained.csv"), VERSION_2).unwrap();
    std::fs::write(folder.path().join("no-goal.csv"), "16,6\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.args(arguments.split(' ')).current_dir(&folder).stdin(Stdio::null());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn is_as_released(value: &Value, released: &Value) -> bool {
    match (value, released) {
        (Value::Object(fields), Value::Object(released)) => (released.iter())
            .all(|(key, released)| fields.get(key).is_some_and(|it| is_as_released(it, released))),
        (Value::Array(items), Value::Array(released)) => {
            items.len() == released.len()
                && items.iter().zip(released).all(|(item, released)| is_as_released(item, released))
        }
        _ if value.is_f64() && released.is_f64() => {
            (value.as_f64().unwrap() - released.as_f64().unwrap()).abs() < 1e-9
        }
        _ => value == released,
    }
}

#[test]
fn json_keeps_its_keys_and_values() {
    for (arguments, released) in [
        (
            "rpsls simulate --seed 7 --games 1e3 --threads 1",
            json!({
                "seed": 7, "games": 1000, "rounds": 1256, "wins": [495, 505],
                "initial_ties": 207, "player1_moves": {"rock": 238, "paper": 270,
                "scissors": 246, "spock": 257, "lizard": 245}
            }),
        ),
        (
            "trapdoors simulate --seed 7 --games 1_000 --threads 2",
            json!({
                "seed": 7, "games": 1000, "wins": [507, 493], "mean_turns": 35.493
            }),
        ),
        (
            "trapdoors simulate --seed 7 --fresh-boards --players 3",
            json!({
                "seed": 7, "games": 1000, "wins": [326, 364, 310], "mean_turns": 54.427
            }),
        ),
        (
            "trapdoors solve --seed 7 --die 8 --finish bounce",
            json!({
                "seed": 7, "mean_turns": 36.72042657626127, "std_turns": 18.734853565188327,
                "median_turns": 33, "mode_turns": 23, "min_turns": 7,
                "win_probability": [0.5113244664803653, 0.4886755335196348]
            }),
        ),
        (
            "trapdoors solve --board saved.csv --finish overshoot",
            json!({
                "seed": null, "mean_turns": 60.665932687535076,
                "std_turns": 23.758847483574552, "median_turns": 57, "mode_turns": 47,
                "min_turns": 17, "win_probability": [0.5086776223279884, 0.49132237767201153]
            }),
        ),
    ] {
        let value: Value = serde_json::from_str(&printed(&format!("{arguments} --json"))).unwrap();
        assert!(is_as_released(&value, &released), "{arguments}: {value}");
    }
}

#[test]
fn codes_and_csv_keep_their_form() {
    for (arguments, released) in [
        ("rpsls winner rock PAPER --code", "2\n"),
        ("rpsls winner 5 Spock --code", "1\n"),
        ("trapdoors board --seed 2026 --goal 120 --trapdoors 7 --catapults 5", VERSION_1),
        ("trapdoors board --board no-goal.csv", "from,to\ngoal,99\n16,6\n"),
        ("trapdoors board --board no-goal.csv --goal 20", "from,to\ngoal,20\n16,6\n"),
        (
            "rpsls simulate --seed 7 --games 2 --csv -",
            "seed,game,winner,rounds,initial_tie,rule,rock,paper,scissors,spock,lizard\n\
             7,1,1,1,false,lizard eats paper,0,0,0,0,1\n\
             7,2,1,1,false,scissors decapitates lizard,0,0,1,0,0",
        ),
        (
            "trapdoors simulate --seed 7 --games 2 --csv -",
            "seed,game,players,winner,turns,trapdoors,catapults,lost_rolls\n\
             7,1,2,1,41,2,3,5\n\
             7,2,2,2,18,1,6,2",
        ),
    ] {
        assert!(printed(arguments).lines().eq(released.lines()), "{arguments}");
    }
}

#[test]
fn every_command_takes_its_flags() {
    let rules = "--seed 1 --die 4 --finish bounce --players 3";
    for command in ["play", "board", "solve", "simulate"] {
        for board in ["--goal 30 --trapdoors 2 --catapults 3", "--board saved.csv --goal 120"] {
            assert_ne!(printed(&format!("trapdoors {command} {board} {rules}")), "");
        }
    }
    for arguments in
        ["rpsls play --seed 1", "rpsls winner r p", "help", "--help", "-h", "--version", "-V"]
    {
        assert_ne!(printed(arguments), "");
    }
}

fn json_of(arguments: &str) -> Value {
    serde_json::from_str(&printed(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn json_of_tournaments_starts_and_chains_keeps_its_keys_and_values() {
    let tournament = json_of("rpsls tournament --seed 7 --matches 10 --rounds 50 --moves 3");
    assert_eq!(
        (&tournament["seed"], tournament["ranking"].as_array().unwrap().len()),
        (&json!(7), 8)
    );
    for (value, released) in [
        (
            tournament["ranking"][0].clone(),
            json!({
                "rank": 1, "player": "learner", "score": 33.14285714285714,
                "low": 32.42507117418867, "high": 33.860643111525604,
                "too_close_to": []
            }),
        ),
        (
            json_of("trapdoors solve --board chained.csv"),
            json!({
                "seed": null, "mean_turns": 14.763538149223569,
                "std_turns": 7.457703957985395, "median_turns": 14,
                "mode_turns": 13, "min_turns": 5,
                "win_probability": [0.528529698861015, 0.4714703011389851]
            }),
        ),
        (
            json_of("trapdoors simulate --seed 7 --start 1"),
            json!({
                "seed": 7, "games": 1000, "wins": [514, 486], "mean_turns": 35.458
            }),
        ),
        (
            json_of("trapdoors simulate --seed 7 --board chained.csv"),
            json!({
                "seed": 7, "games": 1000, "wins": [529, 471], "mean_turns": 14.475
            }),
        ),
    ] {
        assert!(is_as_released(&value, &released), "{value}");
    }
}

#[test]
fn bots_tournaments_and_chained_boards_keep_their_output() {
    for (arguments, released_start) in [
        ("rpsls bot biased --seed 7 --moves 3", "rock\n"),
        (
            "rpsls tournament --seed 7 --matches 2 --rounds 9 --threads 1 --csv -",
            "seed,moves,player1,player2,match,wins,losses,ties,score\n7,5,random,constant,1,5,3,1,2",
        ),
        ("trapdoors board --board chained.csv --start 1 --chains follow", VERSION_2),
    ] {
        let printed = printed(arguments);
        let start = printed.lines().take(released_start.lines().count());
        assert!(start.eq(released_start.lines()), "{arguments}: {printed}");
    }
}

#[test]
fn opponents_starts_and_chains_keep_their_flags() {
    for name in "random constant cycle biased copy beat-the-last-move win-stay-lose-shift learner"
        .split(' ')
    {
        assert_ne!(printed(&format!("rpsls play --opponent {name} --best-of 3 --moves 3")), "");
    }
    for command in ["play", "board", "solve", "simulate"] {
        let board = "--board no-goal.csv --goal 30 --start 1 --chains stop";
        assert_ne!(printed(&format!("trapdoors {command} {board}")), "");
    }
}

#[test]
fn a_tournament_writes_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let place = folder.path().display();
    printed(&format!(
        "rpsls tournament --matches 2 --rounds 9 --csv {place}/rows.csv --plots {place}"
    ));
    for name in ["rows.csv", "tournament.png", "score.png"] {
        assert!(folder.path().join(name).exists(), "{name}");
    }
}
