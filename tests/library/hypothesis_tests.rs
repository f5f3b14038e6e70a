//! The tests must catch a loaded die, and accuse a fair one about one time in 20.

use parlor::Verdict;
use parlor::prelude::*;

use crate::support::*;

/// The share of 2,000 seeds that the test finds unusual: 5% ± 0.5% if all is fair.
fn share_unusual(test: impl Fn(Seed) -> parlor::Result<Verdict>) -> f64 {
    (0..2000).filter(|&seed| test(Seed::new(seed)).unwrap().is_unusual()).count() as f64 / 2000.0
}

#[test]
fn fair_rpsls_is_unusual_one_time_in_20() {
    for test in [rpsls::test_moves, rpsls::test_wins] {
        assert_near(share_unusual(|seed| test(&rpsls::tally(1000, seed)?)), 0.05, 0.015);
    }
}

#[test]
fn a_fair_die_is_unusual_one_time_in_20() {
    for players in [2, 3] {
        let setup = setup_of(20, &[(3, 11), (17, 4)], Rules::new().players(players));
        let exact = trapdoors::solve(&setup).unwrap();
        for test in [trapdoors::test_lengths, trapdoors::test_wins] {
            let share = share_unusual(|seed| test(&trapdoors::tally(&setup, 1000, seed)?, &exact));
            assert_near(share, 0.05, 0.015);
        }
    }
}

#[test]
fn a_lopsided_result_has_the_same_p_value_for_either_player() {
    let results = rpsls::simulate(3000, SEED).unwrap();
    let won_by = |player, games| {
        results.filter(&results["winner"].u32().unwrap().equal(player)).unwrap().head(Some(games))
    };
    // The expected values are those of SciPy 1.17.
    for (wins, expected) in
        [(640, 6.632218136e-19), (700, 1.766567801e-37), (999, 1.868393764e-298)]
    {
        for (winner, loser) in [(1, 2), (2, 1)] {
            let rows = won_by(winner, wins).vstack(&won_by(loser, 1000 - wins)).unwrap();
            assert_near(rpsls::test_wins(&rows).unwrap().p_value().unwrap() / expected, 1.0, 1e-8);
        }
    }
}

/// The results with the first games that pass `favoured` counted twice, as a user's own rows.
fn loaded(results: &DataFrame, column: &str, favoured: u32, games: usize) -> DataFrame {
    let extra = results.filter(&results[column].u32().unwrap().equal(favoured)).unwrap();
    results.vstack(&extra.head(Some(games))).unwrap().drop("seed").unwrap()
}

#[test]
fn a_favourite_move_and_a_favoured_seat_are_caught() {
    let setup = classic(Rules::new());
    let exact = trapdoors::solve(&setup).unwrap();
    for seed in (0..10).map(Seed::new) {
        let results = rpsls::simulate(1000, seed).unwrap();
        assert!(rpsls::test_moves(&loaded(&results, "rock", 1, 120)).unwrap().is_unusual());
        assert!(rpsls::test_wins(&loaded(&results, "winner", 2, 180)).unwrap().is_unusual());
        let results = trapdoors::simulate(&setup, 1000, seed).unwrap();
        assert!(
            trapdoors::test_wins(&loaded(&results, "winner", 1, 180), &exact).unwrap().is_unusual()
        );
    }
}

#[test]
fn a_loaded_die_is_caught() {
    use rand::{RngExt, SeedableRng};
    let exact = trapdoors::solve(&setup_of(99, &[], Rules::new().players(1))).unwrap();
    let mut generator = rand_xoshiro::SplitMix64::seed_from_u64(1);
    // A die with `faces` above 6 shows a six on all of them.
    let mut verdict = |faces: u32| {
        let mut play = |_| {
            let (mut space, mut turns) = (0, 0u32);
            while space != 99 {
                let landed = space + generator.random_range(1..=faces).min(6);
                (space, turns) = (if landed > 99 { space } else { landed }, turns + 1);
            }
            turns
        };
        let turns: Vec<_> = (0..1000).map(&mut play).collect();
        let results = polars::df!("turns" => turns, "players" => [1; 1000], "winner" => [1; 1000]);
        trapdoors::test_lengths(&results.unwrap(), &exact).unwrap()
    };
    assert!(!verdict(6).is_unusual());
    assert!(verdict(7).p_value().unwrap() < 1e-6);
}

#[test]
fn every_sample_gets_one_sentence_that_fits_it() {
    let setup = usual_setup(1);
    let exact = trapdoors::solve(&setup).unwrap();
    let mut kinds = std::collections::BTreeSet::new();
    for games in 1..=120 {
        let seed = Seed::new(games);
        let (moves, rolls) =
            (rpsls::tally(games, seed).unwrap(), trapdoors::tally(&setup, games, seed).unwrap());
        for verdict in [
            rpsls::test_moves(&moves),
            rpsls::test_wins(&moves),
            trapdoors::test_lengths(&rolls, &exact),
            trapdoors::test_wins(&rolls, &exact),
        ] {
            let verdict = verdict.unwrap();
            let kind = match verdict.p_value() {
                None => "too few to test",
                Some(p) if p < 0.05 => "unusually far",
                Some(_) => "agree with the exact chances",
            };
            let sentence = verdict.to_string();
            assert!(
                sentence.contains(kind) && sentence.contains(&format!("of seed {seed},")),
                "{sentence}"
            );
            assert!(sentence.ends_with('.') && !sentence.contains(". "), "{sentence}");
            assert!(verdict.p_value().is_some() || games < 30, "{sentence}");
            kinds.insert(kind);
        }
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn certain_and_impossible_results_are_called_so() {
    let certain = setup_of(10, &[], Rules::new().die(1));
    let exact = trapdoors::solve(&certain).unwrap();
    let verdict =
        |results: &DataFrame| trapdoors::test_lengths(results, &exact).unwrap().to_string();
    let played = trapdoors::simulate(&certain, 100, SEED).unwrap();
    assert!(verdict(&played).contains("only one result is possible"));
    assert!(
        verdict(&df!("players" => [2], "winner" => [1], "turns" => [5]).unwrap())
            .contains("rule out")
    );
    let three = trapdoors::tally(&classic(Rules::new().players(3)), 10, SEED).unwrap();
    assert_refused(
        trapdoors::test_wins(&three, &exact),
        "3 players, but the exact answer is for 2",
    );
}
