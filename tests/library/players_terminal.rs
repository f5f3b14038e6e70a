//! The `parlor` program's commands for players.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::terminal::{command, json_of, printed, run, stdout};

#[test]
fn a_bot_moves_before_it_reads_and_learns() {
    let mut bot = command("rpsls bot learner --moves 3 --seed 1");
    let mut bot = bot.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (bot.stdin.take().unwrap(), bot.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    for round in 0..20 {
        let choice = lines.next().unwrap();
        assert!(round < 5 || choice == "rock", "{choice} in round {round}");
        input.write_all(b" Scissors\r\n\n").unwrap();
    }
    drop(input);
    assert_eq!(lines.count(), 1);
    assert!(bot.wait().unwrap().success());
}

#[test]
fn bad_names_and_moves_are_explained() {
    for (arguments, input, cause) in [
        ("rpsls bot", "", "takes one player's name"),
        ("rpsls bot nobody", "", "There is no player \"nobody\""),
        ("rpsls play --opponent nobody", "", "There is no player \"nobody\""),
        ("rpsls play --best-of 0", "", "not of 0"),
        ("rpsls bot copy", "banana\n", "\"banana\" is not a move"),
        ("rpsls bot copy --moves 3", "Spock\n", "The moves are 1 rock, 2 paper, 3 scissors."),
        ("rpsls bot copy", &"r".repeat(2000), "1024 bytes"),
    ] {
        let output = run(arguments, input.as_bytes());
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{arguments}: {said}");
    }
}

#[test]
fn a_duel_ends_once_it_is_decided() {
    let text =
        stdout(run("rpsls play --opponent constant --best-of 5 --seed 1", b"1\n3\n2\n4\n2\n2\n"));
    assert!(
        text.contains("You chose scissors, constant chose rock. You lose: rock crushes scissors.")
    );
    assert!(text.ends_with(
        "Final score after 4 games: you 3, constant 1 (seed 1).\n\
         No habit stands out from chance in 5 rounds.\n"
    ));
}

#[test]
fn the_learner_finds_a_habit_without_seeing_the_move_of_the_round() {
    let duel = |last: &str| {
        stdout(run(
            "rpsls play --opponent learner --seed 1",
            ("rock\n".repeat(15) + last).as_bytes(),
        ))
    };
    assert!(duel("").contains("you chose rock in 14 of 14 rounds"));
    let last_reply = |last| duel(last).rsplit_once("learner chose ").unwrap().1[..4].to_string();
    assert_eq!(["2", "3", "4", "5"].map(last_reply), ["1"; 4].map(last_reply));
}

#[test]
fn a_tournament_gives_a_ranking_rows_and_charts() {
    let tournament = "rpsls tournament --seed 7 --matches 2 --rounds 200 --moves 3";
    let folder = tempfile::tempdir().unwrap();
    let rows = folder.path().join("rows.csv");
    let mut files = command(tournament);
    let text =
        stdout(files.arg("--plots").arg(folder.path()).arg("--csv").arg(&rows).output().unwrap());
    assert!(text.starts_with("Ranking\n2 matches a pair, 200 rounds a match, 3 moves, seed 7\n"));
    assert!(["tournament.png", "score.png"].iter().all(|name| folder.path().join(name).exists()));
    let rows = std::fs::read_to_string(rows).unwrap();
    assert_eq!(rows.lines().count(), 1 + 2 * 28);
    assert_eq!(rows, printed(&format!("{tournament} --csv -")));
    let json = json_of(tournament);
    assert_eq!((&json["seed"], &json["ranking"][0]["player"]), (&7.into(), &"learner".into()));
}
