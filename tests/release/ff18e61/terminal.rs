//! The new commands and flags, and what they print for other programs.

use serde_json::{Value, json};

use crate::terminal::{is_as_released, printed};

fn json_of(arguments: &str) -> Value {
    serde_json::from_str(&printed(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn json_keeps_its_keys_and_values() {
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
fn data_is_printed_as_it_was() {
    for (arguments, released_start) in [
        ("rpsls bot biased --seed 7 --moves 3", "rock\n"),
        (
            "rpsls tournament --seed 7 --matches 2 --rounds 9 --threads 1 --csv -",
            "seed,moves,player1,player2,match,wins,losses,ties,score\n7,5,random,constant,1,5,3,1,2",
        ),
        (
            "trapdoors board --board chained.csv --start 1 --chains follow",
            include_str!("board.csv"),
        ),
    ] {
        let printed = printed(arguments);
        let start = printed.lines().take(released_start.lines().count());
        assert!(start.eq(released_start.lines()), "{arguments}: {printed}");
    }
}

#[test]
fn every_command_takes_its_flags() {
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
fn a_tournament_writes_the_files_that_it_did() {
    let folder = tempfile::tempdir().unwrap();
    let place = folder.path().display();
    printed(&format!(
        "rpsls tournament --matches 2 --rounds 9 --csv {place}/rows.csv --plots {place}"
    ));
    for name in ["rows.csv", "tournament.png", "score.png"] {
        assert!(folder.path().join(name).exists(), "{name}");
    }
}
