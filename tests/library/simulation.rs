//! A game is the same game in the frame, the tally, the CSV and the replay.

use parlor::prelude::*;
use proptest::prelude::*;

use crate::support::*;

fn as_csv(frame: &DataFrame) -> String {
    let columns = frame.columns();
    let mut lines =
        vec![columns.iter().map(|column| column.name().to_string()).collect::<Vec<_>>()];
    lines.extend((0..frame.height()).map(|row| {
        columns.iter().map(|column| column.get(row).unwrap().str_value().into()).collect()
    }));
    lines.iter().map(|cells| cells.join(",") + "\n").collect()
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_fast_tally_equals_the_games_played_turn_by_turn(setup in any_setup(), seed: u64, games in 20_001..21_500u64) {
        let seed = Seed::new(seed);
        let plain = trapdoors::simulate(&setup, games, seed).unwrap();
        prop_assert_eq!(
            trapdoors::tally(&setup, games, seed).unwrap(),
            trapdoors::Results::to_tally(&plain).unwrap()
        );
        let last = games as usize - 1;
        let game = trapdoors::replay_row(&setup, &plain, last).unwrap();
        let count = |counts: fn(&trapdoors::Turn) -> bool| game.turns().iter().filter(|turn| counts(turn)).count() as u32;
        prop_assert_eq!(
            ["winner", "turns", "trapdoors", "catapults", "lost_rolls"].map(|name| values(&plain, name)[last]),
            [
                game.winner(),
                count(|_| true),
                count(|turn| turn.jump().is_some_and(|jump| !jump.is_catapult())),
                count(|turn| turn.jump().is_some_and(|jump| jump.is_catapult())),
                count(|turn| turn.landed.is_none()),
            ]
        );
    }
}

#[test]
fn every_rpsls_row_is_the_game_played_round_by_round() {
    let results = rpsls::simulate(100_000, SEED).unwrap();
    let chosen =
        ["rock", "paper", "scissors", "spock", "lizard"].map(|name| values(&results, name));
    let (winners, lengths) = (values(&results, "winner"), values(&results, "rounds"));
    let (rules, ties) = (results["rule"].str().unwrap(), results["initial_tie"].bool().unwrap());
    assert!(lengths.iter().any(|&rounds| rounds > 6), "no game outlasted both look-ups");
    for row in 0..results.height() {
        let game = rpsls::replay(row as u64 + 1, SEED).unwrap();
        let (rounds, &(first, second)) = (game.rounds(), game.rounds().last().unwrap());
        assert_eq!((winners[row], lengths[row] as usize), (game.winner(), rounds.len()));
        assert_eq!(
            rules.get(row).unwrap(),
            rpsls::winner(first, second).rule().unwrap().to_string()
        );
        assert_eq!(ties.get(row), Some(rounds[0].0 == rounds[0].1));
        for (choice, chosen) in Move::ALL.into_iter().zip(&chosen) {
            assert_eq!(
                chosen[row] as usize,
                rounds.iter().filter(|round| round.0 == choice).count()
            );
        }
    }
    assert_eq!(rpsls::Results::to_tally(&results).unwrap(), rpsls::tally(100_000, SEED).unwrap());
    assert_eq!(rpsls::replay_row(&results, 41).unwrap(), rpsls::replay(42, SEED).unwrap());
}

#[test]
fn an_rpsls_tally_may_end_anywhere_in_a_word() {
    for games in 20_001..=20_008 {
        let rows = rpsls::Results::to_tally(&rpsls::simulate(games, SEED).unwrap()).unwrap();
        assert_eq!((rows.games(), rpsls::tally(games, SEED).unwrap()), (games, rows));
    }
}

#[test]
fn threads_change_nothing() {
    let setup = usual_setup(1);
    let outputs = |threads| {
        let moves = |games| rpsls::Simulation::new(games, SEED).threads(threads);
        let rolls = |games| trapdoors::Simulation::new(&setup, games, SEED).threads(threads);
        let mut csv = Vec::new();
        moves(100_000).write_csv(&mut csv).unwrap();
        rolls(100_000).write_csv(&mut csv).unwrap();
        let frames = [moves(100_000).frame().unwrap(), rolls(100_000).frame().unwrap()];
        (moves(10_000_000).tally().unwrap(), rolls(1_000_000).tally().unwrap(), frames, csv)
    };
    let alone = outputs(1);
    assert!([2, 7].into_iter().all(|threads| outputs(threads) == alone));
}

#[test]
fn the_csv_holds_the_frame() {
    let moves = rpsls::Simulation::new(300, SEED);
    let rolls = trapdoors::Simulation::new(&usual_setup(1), 300, SEED);
    let mut csv = Vec::new();
    assert_eq!(moves.tally_with_csv(&mut csv).unwrap(), moves.tally().unwrap());
    assert_eq!(rolls.tally_with_csv(&mut csv).unwrap(), rolls.tally().unwrap());
    let expected = as_csv(&moves.frame().unwrap()) + &as_csv(&rolls.frame().unwrap());
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}

#[test]
fn a_full_disk_stops_the_run() {
    let simulation = rpsls::Simulation::new(LAST_GAME, SEED);
    assert_refused(simulation.write_csv(&mut [0; 1000][..]), "Could not write the CSV");
}

#[test]
fn each_game_on_fresh_boards_has_its_own() {
    let simulation = trapdoors::Simulation::on_fresh_boards(Layout::new(), Rules::new(), 300, SEED);
    let results = simulation.frame().unwrap();
    assert_eq!(simulation.tally().unwrap(), trapdoors::Results::to_tally(&results).unwrap());
    let board = |game| Setup::fresh(Layout::new(), Rules::new(), game, SEED).unwrap();
    assert_ne!(board(1), board(2));
    let replayed = trapdoors::replay_row(&board(300), &results, 299).unwrap();
    assert_eq!(replayed.turns().len() as u32, values(&results, "turns")[299]);
    assert_refused(trapdoors::replay_row(&board(1), &results, 299), "another board");
}

#[test]
fn random_play_has_the_exact_chances() {
    let totals = rpsls::tally(100_000_000, SEED).unwrap();
    assert_near(totals.wins()[0] as f64, 50e6, 4.0 * 5000.0);
    assert_near(totals.initial_ties() as f64, 20e6, 4.0 * 4000.0);
    assert_near(totals.rounds() as f64, 125e6, 4.0 * 5600.0);
    assert!(rpsls::test_moves(&totals).unwrap().p_value().unwrap() > 1e-4);
}

#[test]
fn counts_past_a_limit_are_refused_at_once() {
    let setup = usual_setup(1);
    assert_refused(rpsls::simulate(0, SEED), "from 1 to 1,000,000,000,000, not 0");
    assert_refused(rpsls::simulate(20_000_001, SEED), "Use `tally`");
    assert_refused(trapdoors::simulate(&setup, 1_000_000_000, SEED), "Use `tally`");
    assert_refused(trapdoors::tally(&setup, u64::MAX, SEED), "from 1 to 1,000,000,000,000");
    assert_refused(rpsls::Simulation::new(5, SEED).threads(0).tally(), "threads must be from 1");
    assert_refused(rpsls::replay(0, SEED), "numbered from 1");
    assert_refused(rpsls::replay_row(&rpsls::simulate(5, SEED).unwrap(), 5), "no row 5");
    assert_refused(trapdoors::survey(Layout::new(), Rules::new(), 0, SEED), "1 to 100,000 boards");
    assert_refused(rpsls::plot_seeds(0, 1000, SEED), "1 to 10,000 seeds");
}

#[test]
fn a_row_is_replayed_only_as_the_game_that_it_was() {
    let setup = usual_setup(1);
    let (moves, rolls) =
        (rpsls::simulate(5, SEED).unwrap(), trapdoors::simulate(&setup, 5, SEED).unwrap());
    assert_refused(rpsls::replay_row(&rolls, 0), "the other game");
    assert_refused(trapdoors::replay_row(&setup, &moves, 0), "the other game");
    let row = df!("seed" => [2026], "game" => [2], "rounds" => [1]).unwrap();
    assert_refused(rpsls::replay_row(&row, 0), "\"rounds\" is 1, but the replay gives 2");
    assert_eq!(rpsls::replay_row(&row.drop("rounds").unwrap(), 0).unwrap().rounds().len(), 2);
}
