//! Where a `DataFrame`'s games came from: which board, which moves, and whether they are a whole
//! run.

use parlor::prelude::*;
use trapdoors::{Exact, Results, Simulation};

use crate::support::*;

fn games(setup: &Setup, seed: Seed) -> DataFrame {
    trapdoors::simulate(setup, 1000, seed).unwrap()
}

fn between(results: &DataFrame, least: u32, most: u32) -> DataFrame {
    let turns = results["turns"].u32().unwrap();
    results.filter(&(turns.gt_eq(least) & turns.lt_eq(most))).unwrap()
}

fn caption(results: &impl Results) -> String {
    let table = trapdoors::summary(results).unwrap().to_string();
    let caption = table.lines().nth(1).unwrap().split("; the expected").next().unwrap();
    for chart in [trapdoors::plot_lengths(results), trapdoors::plot_wins(results)] {
        assert!(chart.unwrap().to_string().contains(caption));
    }
    caption.into()
}

#[track_caller]
fn assert_differ(results: &impl Results, exact: &Exact, cause: &str) {
    assert_refused(trapdoors::with_exact(results, exact), cause);
    assert_refused(trapdoors::test_lengths(results, exact), cause);
    assert_refused(trapdoors::test_wins(results, exact), cause);
}

#[test]
fn the_answer_for_another_board_or_rule_is_refused() {
    let board = |last| [(3, 11), (17, 4), (25, last)];
    let setup = setup_of(30, &board(20), Rules::new());
    let (totals, rows) = (trapdoors::tally(&setup, 1000, SEED).unwrap(), games(&setup, SEED));
    let frames = [
        between(&rows, 20, 40),
        rows.sort(["turns"], Default::default()).unwrap(),
        rows.vstack(&games(&setup, Seed::new(1))).unwrap(),
        rows.select(["seed", "game", "players", "winner", "turns"]).unwrap(),
        rows,
    ];
    for (other, cause) in [
        (setup_of(30, &board(21), Rules::new()), "differ in their board"),
        (setup_of(30, &board(20), Rules::new().die(7)), "differ in their rules"),
        (setup_of(30, &board(20), Rules::new().finish(Finish::Bounce)), "differ in their rules"),
    ] {
        let exact = trapdoors::solve(&other).unwrap();
        assert_differ(&totals, &exact, cause);
        for frame in &frames {
            assert_differ(frame, &exact, "another board or under other rules");
            assert_differ(&frame.to_tally().unwrap(), &exact, "another board or under other rules");
        }
    }
    // The same board, built again.
    let exact = trapdoors::solve(&setup_of(30, &board(20), Rules::new())).unwrap();
    assert_eq!(caption(&trapdoors::with_exact(&totals, &exact).unwrap()), caption(&totals));
    let captions = frames.map(|frame| caption(&trapdoors::with_exact(&frame, &exact).unwrap()));
    assert!(captions[0].ends_with("of seed 2026, picked from a larger run"));
    assert_eq!(captions[1..3], ["1,000 games of seed 2026", "2,000 games"]);
}

#[test]
fn stacked_frames_say_what_they_hold() {
    let (setup, other) = (usual_setup(1), usual_setup(2));
    let (rows, exact) = (games(&setup, SEED), trapdoors::solve(&setup).unwrap());
    for (more, expected) in [
        (games(&other, SEED), "2,000 games of seed 2026, from more than one board or set of rules"),
        (games(&other, Seed::new(2)), "2,000 games of several seeds, whose boards may differ"),
    ] {
        let both = rows.vstack(&more).unwrap();
        assert_eq!(caption(&both), expected);
        assert_differ(&both, &exact, "another board");
    }
    let mixed = rows.vstack(&games(&classic(Rules::new().players(3)), SEED)).unwrap();
    assert_refused(trapdoors::plot_wins(&mixed), "mixes games of 2 and of 3 players");
    assert_differ(&mixed, &exact, "mixes games");
}

#[test]
fn fresh_boards_are_not_one_board() {
    let fresh = |layout| Simulation::on_fresh_boards(layout, Rules::new(), 50, SEED);
    let (usual, small) = (fresh(Layout::new()), fresh(Layout::new().goal(60)));
    let exact = trapdoors::solve(&usual_setup(2026)).unwrap();
    let rows = usual.frame().unwrap();
    for totals in [small.tally(), rows.to_tally(), between(&rows, 40, 200).to_tally()] {
        let totals = totals.unwrap();
        assert!(caption(&totals).ends_with("of seed 2026, each on a fresh board"));
        assert_differ(&totals, &exact, "each game was played on a fresh board");
    }
    assert_differ(&small.frame().unwrap(), &exact, "another board");
}

#[test]
fn a_students_own_games_are_taken_on_trust() {
    let own = df!("seed" => [7, 7], "game" => [1, 2], "players" => [2, 2], "winner" => [1, 2], "turns" => [41, 60]);
    let exact = trapdoors::solve(&usual_setup(1)).unwrap();
    assert!(caption(&trapdoors::with_exact(&own.unwrap(), &exact).unwrap()).starts_with("2 games"));
}

#[test]
fn a_filtered_range_has_no_false_dip_at_either_end() {
    let setup = usual_setup(2026);
    let rows = trapdoors::simulate(&setup, 20_000, SEED).unwrap();
    let exact = trapdoors::solve(&setup).unwrap();
    for (least, most, width) in [(33, 72, 2), (28, 83, 4), (25, 71, 5)] {
        let part = between(&rows, least, most);
        let ranges = (least..=most).step_by(width).map(|first| (first, first + width as u32 - 1));
        let expected: Vec<_> = ranges
            .map(|(a, b)| format!("{a}–{b}: {}", commas(between(&part, a, b).height())))
            .collect();
        for chart in [trapdoors::plot_lengths(&part), histogram(&part, "turns")] {
            assert_eq!(chart.unwrap().to_string().lines().last().unwrap(), expected.join("; "));
        }
        let compared = trapdoors::with_exact(&part, &exact).unwrap();
        for table in [trapdoors::length_table(&part), trapdoors::length_table(&compared)] {
            assert_eq!(table.unwrap().frame().height(), expected.len());
        }
    }
}

#[test]
fn games_picked_by_their_result_say_so_beside_exact_values() {
    let picked = "games of seed 2026, picked from a larger run";
    let rows = rpsls::simulate(1000, SEED).unwrap();
    let tied = rows.filter(rows["initial_tie"].bool().unwrap()).unwrap();
    let compared = rpsls::with_exact(&tied).unwrap();
    let setup = usual_setup(1);
    let (long, exact) = (between(&games(&setup, SEED), 50, 999), trapdoors::solve(&setup).unwrap());
    for shown in [
        compared.to_string(),
        rpsls::plot_outcomes(&compared).unwrap().to_string(),
        rpsls::plot_moves(&compared).unwrap().to_string(),
        rpsls::first_rounds(&compared).unwrap().to_string(),
        rpsls::test_moves(&tied).unwrap().to_string(),
        rpsls::test_wins(&tied).unwrap().to_string(),
        trapdoors::test_lengths(&long, &exact).unwrap().to_string(),
        trapdoors::test_wins(&long, &exact).unwrap().to_string(),
    ] {
        assert!(shown.contains(picked), "{shown}");
    }
    for whole in [rows.head(Some(300)), rows.sort(["rounds"], Default::default()).unwrap()] {
        assert!(!rpsls::test_wins(&whole).unwrap().to_string().contains("picked"));
    }
}

#[test]
fn runs_that_repeat_their_games_are_not_compared_with_exact_values() {
    let repeated = "game 1 of seed 2026 is there more than once";
    let setup = usual_setup(1);
    let rows = games(&setup, SEED);
    let stacked = rows.vstack(&rows.head(Some(500))).unwrap();
    assert_eq!(caption(&stacked), "1,500 games of seed 2026, with repeated game numbers");
    let mut read_from_csv = stacked.clone();
    for name in ["seed", "game"] {
        let signed = stacked[name].cast(&polars::prelude::DataType::Int64).unwrap();
        read_from_csv.with_column(signed).unwrap();
    }
    for frame in [stacked, read_from_csv] {
        assert_differ(&frame, &trapdoors::solve(&setup).unwrap(), repeated);
    }

    let run = |games, seed| rpsls::simulate(games, seed).unwrap();
    let stacked = run(100, SEED).vstack(&run(200, SEED)).unwrap();
    assert_refused(rpsls::with_exact(&stacked), repeated);
    assert_refused(rpsls::test_moves(&stacked), repeated);
    assert_refused(rpsls::test_wins(&rpsls::Results::to_tally(&stacked).unwrap()), repeated);
    let two_seeds = run(100, SEED).vstack(&run(200, Seed::new(1))).unwrap();
    assert!(rpsls::test_wins(&two_seeds).unwrap().to_string().starts_with("In 300 games, the"));
}

#[test]
fn a_three_move_match_is_not_compared_with_the_values_for_five() {
    let games = |first, moves| {
        let [first, second] = [first, "random"].map(|name| rpsls::Player::named(name).unwrap());
        rpsls::Match::new(&first, &second, SEED).moves(moves).games(1000).unwrap()
    };
    let three = games("random", 3);
    assert_refused(rpsls::with_exact(&three), "three-move match");
    assert_refused(rpsls::test_moves(&three), "three-move match");
    assert_refused(rpsls::with_exact(&rpsls::Results::to_tally(&three).unwrap()), "three-move");
    assert!(rpsls::summary(&three).is_ok());

    // All five moves are in play here, though the rows show only rock and paper.
    let paper = rpsls::Player::new("paper", |_, _| Move::Paper);
    let one_sided = rpsls::Match::new(&paper, &rpsls::Player::named("constant").unwrap(), SEED);
    let conclusion = rpsls::conclusion(&one_sided.games(100).unwrap()).unwrap().to_string();
    assert!(conclusion.contains("Player 1 won 100 and Player 2 won 0"), "{conclusion}");
    assert_refused(rpsls::conclusion(&one_sided.moves(3).games(100).unwrap()), "three-move match");
    assert!(rpsls::test_moves(&games("constant", 5)).unwrap().is_unusual());
    let rows = rpsls::simulate(1000, SEED).unwrap();
    let by_paper = rows["rule"].str().unwrap().equal("paper covers rock");
    let short = rows.filter(&(by_paper & rows["rounds"].u32().unwrap().equal(1))).unwrap();
    assert!(rpsls::with_exact(&short).is_ok());
}

fn commas(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", number / 1000, number % 1000)
    }
}
