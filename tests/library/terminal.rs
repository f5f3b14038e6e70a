//! The `parlor` program.

use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use parlor::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

pub fn run(arguments: &str, input: &[u8]) -> Output {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input).unwrap();
    stdin.rewind().unwrap();
    command(arguments).stdin(stdin).output().unwrap()
}

pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn printed(arguments: &str) -> String {
    stdout(run(arguments, b""))
}

pub fn json_of(arguments: &str) -> Value {
    serde_json::from_str(&printed(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn winner_prints_the_sentence_or_the_code() {
    assert_eq!(printed("rpsls winner Spock ROCK"), "Player 1 wins: Spock vaporizes rock\n");
    assert_eq!(printed("rpsls winner rock paper --code"), "2\n");
    assert_eq!(printed("rpsls winner --code 1 rock"), "0\n");
}

#[test]
fn a_series_explains_replays_and_keeps_score() {
    let text = stdout(run("rpsls play --seed 2026", b"banana\ns\n\xff\n 3 \r\n5\n1\nQuit\nrock\n"));
    let printed: Vec<_> =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with("Your move")).collect();
    assert_eq!(
        printed,
        [
            "You against the computer, seed 2026. Type quit to stop.",
            "\"banana\" is not a move. The moves are 1 rock, 2 paper, 3 scissors, 4 Spock, 5 lizard.",
            "\"s\" could be scissors or Spock. Type one more letter.",
            "\"\u{fffd}\" is not a move. The moves are 1 rock, 2 paper, 3 scissors, 4 Spock, 5 lizard.",
            "You chose scissors. The computer chose scissors.",
            "A tie, so you both choose again.",
            "You chose lizard. The computer chose Spock.",
            "You win: lizard poisons Spock.",
            "Score: you 1, the computer 0.",
            "You chose rock. The computer chose paper.",
            "The computer wins: paper covers rock.",
            "Score: you 1, the computer 1.",
            "Final score after 2 games: you 1, the computer 1 (seed 2026)."
        ]
    );
}

#[test]
fn silence_ends_the_game_politely() {
    for input in ["", "\n\n\nrock\nrock\nrock\n"] {
        assert!(
            stdout(run("rpsls play", input.as_bytes()))
                .contains("Stopped before a game was finished")
        );
    }
    assert!(printed("trapdoors play --players 3").contains("3. Player 3 on"));
}

#[test]
fn one_seed_gives_one_board_in_every_command() {
    let options =
        "--seed 5 --goal 50 --trapdoors 4 --catapults 3 --die 4 --finish bounce --players 3";
    let (seed, rules) = (Seed::new(5), Rules::new().die(4).finish(Finish::Bounce).players(3));
    let setup =
        Setup::random(Layout::new().goal(50).trapdoors(4).catapults(3), rules, seed).unwrap();
    assert_eq!(printed(&format!("trapdoors board {options}")), setup.board().to_csv());

    let game = trapdoors::replay(&setup, 1, seed).unwrap().named(&["Ada", "<b>", ""]).unwrap();
    assert!(
        stdout(run(&format!("trapdoors play {options}"), b"Ada\n<b>\n"))
            .ends_with(&format!("{game}\n"))
    );

    let totals = trapdoors::tally(&setup, 1000, seed).unwrap();
    assert_eq!(
        json_of(&format!("trapdoors simulate {options}")),
        json!({"seed": 5, "games": 1000, "wins": totals.wins(), "mean_turns": totals.mean_turns()})
    );
    let solved = json_of(&format!("trapdoors solve {options}"));
    assert_near(
        solved["mean_turns"].as_f64().unwrap(),
        trapdoors::solve(&setup).unwrap().mean_turns(),
        1e-12,
    );
}

#[test]
fn solve_json_has_its_keys() {
    let solved = json_of("trapdoors solve --board boards/classic.csv --players 1");
    assert_near(solved["mean_turns"].as_f64().unwrap(), 39.225122308235, 1e-9);
    assert_near(solved["std_turns"].as_f64().unwrap(), 25.224957, 1e-6);
    assert_eq!(["median_turns", "mode_turns", "min_turns"].map(|key| &solved[key]), [32, 22, 7]);
    assert_eq!(solved["win_probability"], json!([1.0]));
}

#[test]
fn a_fresh_seed_is_reported_beside_data_and_repeats_it() {
    for arguments in
        ["trapdoors board", "trapdoors simulate --fresh-boards --json", "rpsls simulate --csv -"]
    {
        let output = run(arguments, b"");
        let notice = String::from_utf8(output.stderr.clone()).unwrap();
        assert_eq!(notice.len(), "seed 123456\n".len());
        assert_eq!(stdout(output), printed(&format!("{arguments} --{notice}")));
    }
}

#[test]
fn simulate_writes_its_files() {
    for (game, charts) in
        [("rpsls", &["moves", "outcomes"][..]), ("trapdoors", &["board", "lengths", "wins"])]
    {
        let folder = tempfile::tempdir().unwrap();
        let mut command =
            command(&format!("{game} simulate --games 70_000 --csv new/games.csv --plots new"));
        stdout(command.current_dir(&folder).output().unwrap());
        let read =
            |name: &str| std::fs::read(Path::new(folder.path()).join("new").join(name)).unwrap();
        assert_eq!(String::from_utf8(read("games.csv")).unwrap().lines().count(), 70_001);
        assert!(charts.iter().all(|chart| read(&format!("{chart}.png")).starts_with(b"\x89PNG")));
    }
}

#[test]
fn bad_input_gets_one_line_on_stderr() {
    for (arguments, cause) in [
        ("chess", "not a command"),
        ("rpsls winner rock", "takes two moves"),
        ("rpsls winner rock \u{1b}[2J", "is not a move"),
        ("rpsls play --games 5", "does not take --games"),
        ("rpsls simulate 500", "takes only options"),
        ("rpsls simulate --game 5", "--game"),
        ("rpsls simulate --games", "missing argument"),
        ("rpsls simulate --csv --json", "--csv needs a value"),
        ("rpsls simulate --games 0 --json", "from 1 to"),
        ("rpsls simulate --games -5", "whole number"),
        ("rpsls simulate --games 1e30", "too large"),
        ("rpsls simulate --seed x", "A seed is a whole number"),
        ("rpsls simulate --seed 1 --seed 2", "twice"),
        ("rpsls simulate --games 1e12 --csv missing/games.csv", "Could not write"),
        ("rpsls simulate --games 1e12 --plots Cargo.toml/charts", "Could not make the folder"),
        ("trapdoors board --trapdoors 90", "do not fit"),
        ("trapdoors play --finish near", "exact, overshoot or bounce"),
        ("trapdoors solve --board missing.csv", "Could not read missing.csv"),
        (
            "trapdoors solve --board boards/classic.csv --goal 50",
            "Line 2, \"goal, 100\", disagrees with 50",
        ),
        ("trapdoors solve --start 99", "The start must be below the goal"),
        ("trapdoors solve --chains maybe", "must be follow or stop"),
        ("trapdoors solve --board boards/classic.csv --catapults 3", "do not go together"),
        ("trapdoors simulate --board boards/classic.csv --fresh-boards", "do not go together"),
    ] {
        let output = run(arguments, b"");
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{arguments}");
        assert!(
            message.contains(cause) && !message.trim_end().contains(char::is_control),
            "{message}"
        );
    }
    assert!(String::from_utf8_lossy(&run("rpsls play", &[b'x'; 70_000]).stderr).contains("64 KiB"));
}

#[test]
fn a_refused_run_leaves_files_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.csv"), "16,6").unwrap();
    for arguments in ["rpsls simulate --games 0", "trapdoors simulate --board ./mine.csv"] {
        let output =
            command(arguments).args(["--csv", "mine.csv"]).current_dir(&folder).output().unwrap();
        assert!(!output.status.success());
        assert_eq!(std::fs::read_to_string(folder.path().join("mine.csv")).unwrap(), "16,6");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command("rpsls simulate --games 1e12 --seed 1 --csv -");
    let mut child = child.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn help_names_every_command_and_only_real_options() {
    let help = printed("--help");
    let refusal = |arguments: &str| String::from_utf8(run(arguments, b"").stderr).unwrap();
    let commands = refusal("chess");
    let commands =
        commands.split_once("The commands are: ").unwrap().1.trim_end_matches(['.', '\n']);
    let described = help.split_once("Examples").unwrap().0;
    assert_eq!(described.matches("\n  parlor ").count(), commands.split(", ").count());
    for command in commands.split(", ") {
        assert!(described.contains(&format!("\n  parlor {command} ")), "{command}");
    }
    let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    for option in words.filter(|word| word.starts_with("--")) {
        assert!(refusal(&format!("chess {option} 1")).contains("not a command"), "{option}");
    }
    assert_eq!(printed(""), help);
}

#[test]
fn players_with_one_name_keep_their_own_pieces() {
    let story = stdout(run("trapdoors play --seed 2026", b"Sam\nSam\n"));
    let turns = story.lines().filter_map(|line| line.split_once(". Sam ")).map(|(_, turn)| {
        let numbers = turn.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
        (numbers.collect::<Vec<usize>>(), turn.contains("lost"))
    });
    let mut positions = [0, 0];
    for ((numbers, is_lost), seat) in turns.zip([0, 1].into_iter().cycle()) {
        assert_eq!(numbers[..2], [seat + 1, positions[seat]]);
        if !is_lost {
            positions[seat] = numbers[numbers.len() - 1];
        }
    }
    assert!(positions[0] < 99 && positions[1] == 99, "{positions:?}");
}

#[test]
fn quit_at_a_name_prompt_stops() {
    for input in ["quit\nAda\n", "Ada\n EXIT \n"] {
        let printed = stdout(run("trapdoors play", input.as_bytes()));
        assert!(printed.ends_with("Stopped before the game began. Goodbye!\n"), "{printed}");
    }
}

#[test]
fn an_interrupted_run_leaves_the_old_csv() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.csv"), "old").unwrap();
    let mut child =
        command("rpsls simulate --games 1e12 --csv old.csv").current_dir(&folder).spawn().unwrap();
    // Wait until rows are being written, to whichever file.
    let files = || folder.path().read_dir().unwrap().map(|file| file.unwrap().path().metadata());
    while !files().any(|file| file.is_ok_and(|file| file.len() > 100)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("old.csv")).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn the_summary_outlives_the_reader_of_the_rows() {
    let script = "\"$0\" rpsls simulate --games 1e6 --seed 1 --json --csv >(head -1 >&2)";
    let output =
        Command::new("bash").args(["-c", script, env!("CARGO_BIN_EXE_parlor")]).output().unwrap();
    assert!(output.stderr.starts_with(b"seed,game,winner,"));
    assert_eq!(stdout(output), printed("rpsls simulate --games 1e6 --seed 1 --json"));
}

#[test]
fn a_script_plays_a_series_to_its_end() {
    let printed =
        stdout(command("rpsls play --seed 2026").env("PARLOR_SCRIPTED", "1").output().unwrap());
    assert!(
        printed.contains("? 4 (scripted answer)\nYou chose Spock.")
            && printed.contains("Final score")
    );
}

#[test]
fn board_files_join_and_an_assumed_goal_is_reported_on_stderr() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("down.csv"), "30,8").unwrap();
    std::fs::write(folder.path().join("up.py"), "ladders = {3: 30}").unwrap();
    let run = |arguments: &str| {
        let files = "--board down.csv --board up.py --start 1 --chains follow";
        command(&format!("trapdoors {arguments} {files}")).current_dir(&folder).output().unwrap()
    };
    let hints = |text: &[u8]| String::from_utf8_lossy(text).contains("--goal 100");
    for arguments in ["board", "play", "solve", "simulate --json", "simulate --csv -"] {
        let output = run(arguments);
        assert!(hints(&output.stderr) && !hints(&output.stdout), "{arguments}");
    }
    let stated = run("board --goal 40");
    assert!(stated.stderr.is_empty());
    assert_eq!(stdout(stated), "from,to\ngoal,40\nstart,1\nchains,follow\n3,30\n30,8\n");
    assert!(!run("simulate --csv up.py").status.success());
}

#[test]
fn a_size_in_the_file_may_agree_with_the_goal_flag() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, r#"{"boardSize": 100, "snakes": [[30, 8]]}"#).unwrap();
    let output = command("trapdoors board --goal 100 --board").arg(file.path()).output().unwrap();
    assert!(output.stderr.is_empty());
    assert_eq!(stdout(output), "from,to\ngoal,100\n30,8\n");
}
