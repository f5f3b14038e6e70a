//! The exact answers, against published figures, sums done on paper and large simulations.

use parlor::prelude::*;
use proptest::prelude::*;

use crate::support::*;

fn solve(setup: &Setup) -> trapdoors::Exact {
    trapdoors::solve(setup).unwrap()
}

#[test]
fn the_classic_board_gives_the_published_figures() {
    for (finish, mean, precision, spread, turns, first_wins) in [
        (Finish::Exact, 39.225122308235, 1e-11, 25.224957, [32, 22, 7], 0.507912),
        (Finish::Overshoot, 35.834938, 5e-7, 23.353803, [29, 20, 7], 0.508784),
    ] {
        let rules = Rules::new().finish(finish);
        let alone = solve(&classic(rules.players(1)));
        assert_near(alone.mean_turns(), mean, precision);
        assert_near(alone.std_turns(), spread, 5e-7);
        assert_eq!([alone.median_turns(), alone.mode_turns(), alone.min_turns()], turns);
        assert_near(solve(&classic(rules)).win_probability()[0], first_wins, 5e-7);
    }
}

#[test]
fn one_step_to_the_goal_is_geometric() {
    // Every turn ends the game with a chance of 1/6, whoever takes it.
    for players in 1..=8 {
        let exact = solve(&setup_of(1, &[], Rules::new().players(players)));
        let stays = |turns: u32| (5.0f64 / 6.0).powi(turns as i32);
        assert_near(exact.mean_turns(), 6.0, 1e-12);
        assert_near(exact.std_turns(), 30f64.sqrt(), 1e-10);
        assert_near(exact.chance_of(100), stays(99) / 6.0, 1e-20);
        assert_near(exact.chance_within(4), 1.0 - stays(4), 1e-14);
        assert_eq!([exact.median_turns(), exact.mode_turns(), exact.min_turns()], [4, 1, 1]);
        for (seat, &chance) in (0..).zip(exact.win_probability()) {
            assert_near(chance, stays(seat) / 6.0 / (1.0 - stays(players)), 1e-14);
        }
    }
}

#[test]
fn small_boards_match_their_equations() {
    // A two-sided die, and E(n) for the mean from space n.
    for (jumps, finish, mean) in [
        // E(2) = 2, E(1) = 1 + E(2)/2 = 2, E(0) = 1 + (E(1) + E(2))/2
        (&[][..], Finish::Exact, 3.0),
        // E(2) = 1, E(1) = 1.5
        (&[], Finish::Overshoot, 2.25),
        // E(1) = 1 + E(0)/2, E(0) = 1 + (E(1) + E(0))/2
        (&[(2, 0)], Finish::Exact, 6.0),
        // E(2) = 2, E(0) = 1 + E(2)/2
        (&[(1, 3)], Finish::Exact, 2.0),
    ] {
        let rules = Rules::new().players(1).die(2).finish(finish);
        assert_near(solve(&setup_of(3, jumps, rules)).mean_turns(), mean, 1e-12);
    }
    // Goal 4, three sides, a trapdoor from 3 to 0. From 2, a three bounces onto the trapdoor:
    // E(2) = 1 + 2E(0)/3, E(1) = 1 + (E(2) + E(0))/3, E(0) = 1 + (E(1) + E(2) + E(0))/3.
    let bounce = Rules::new().players(1).die(3).finish(Finish::Bounce);
    assert_near(solve(&setup_of(4, &[(3, 0)], bounce)).mean_turns(), 48.0 / 7.0, 1e-12);
}

#[test]
fn a_game_without_chance_has_one_length() {
    let exact = solve(&setup_of(10, &[], Rules::new().die(1).players(3)));
    assert_eq!((exact.mean_turns(), exact.std_turns(), exact.min_turns()), (28.0, 0.0, 28));
    assert_eq!(exact.win_probability(), [1.0, 0.0, 0.0]);
}

#[test]
fn a_slow_pocket_that_is_seldom_entered_still_counts() {
    // Catapults to the goal on 1, 3, … 39 let one player in 2²⁰ through, to 15 twos in a row.
    let mut jumps: Vec<_> = (0..20).map(|step| (2 * step + 1, 70)).collect();
    jumps.extend((20..35).map(|step| (2 * step + 1, 40)));
    let exact = solve(&setup_of(70, &jumps, Rules::new().players(1).die(2)));
    let through = 0.5f64.powi(20);
    assert_near(exact.mean_turns(), 2.0 * (1.0 - through) + through * 65_534.0, 1e-11);
}

#[test]
fn large_simulations_agree_under_every_finish() {
    for (&finish, seed) in Finish::ALL.iter().cycle().zip(0..24) {
        let rules = Rules::new().finish(finish).players(1 + seed % 8).die(4 + seed % 5);
        let seed = Seed::new(seed.into());
        let setup = Setup::random(Layout::new(), rules, seed).unwrap();
        let (exact, totals) = (solve(&setup), trapdoors::tally(&setup, 250_000, seed).unwrap());
        assert_near(totals.mean_turns(), exact.mean_turns(), 4.0 * exact.std_turns() / 500.0);
        let passes = |verdict: parlor::Verdict| verdict.p_value().unwrap() > 1e-4;
        assert!(passes(trapdoors::test_lengths(&totals, &exact).unwrap()), "{setup}");
        if setup.players() > 1 {
            assert!(passes(trapdoors::test_wins(&totals, &exact).unwrap()), "{setup}");
        }
    }
}

#[test]
fn visits_match_the_turns_of_real_games() {
    let setup = usual_setup(7);
    let mut visits = [0.0; 100];
    for game in 1..=20_000 {
        for turn in trapdoors::replay(&setup, game, SEED).unwrap().turns() {
            for space in turn.jump().map(|jump| jump.from).into_iter().chain([turn.to]) {
                visits[space as usize] += 1.0 / 20_000.0;
            }
        }
    }
    for (&seen, &exact) in visits.iter().zip(solve(&setup).visits()) {
        assert_near(seen, exact, 0.02 + 0.03 * exact);
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_answers_agree_with_each_other(setup in any_setup()) {
        let exact = solve(&setup);
        let jumps = setup.board().jumps();
        let on_jumps: f64 = jumps.iter().map(|jump| exact.visits()[jump.from as usize]).sum();
        let turn_ends = exact.visits().iter().sum::<f64>() - on_jumps;
        assert_near(turn_ends / exact.mean_turns(), 1.0, 1e-10);
        assert_near(exact.visits()[setup.board().goal() as usize], 1.0, 1e-10);

        let shortest = trapdoors::shortest_game(&setup);
        let rolls = shortest.turns().len() as u64;
        prop_assert_eq!(shortest.turns().last().unwrap().to, setup.board().goal());
        prop_assert_eq!(exact.min_turns(), (rolls - 1) * u64::from(setup.players()) + 1);
        prop_assert!(exact.chance_of(exact.min_turns()) > 0.0);
        prop_assert_eq!(exact.chance_within(exact.min_turns() - 1), 0.0);
    }
}

#[test]
fn a_survey_finds_its_quickest_and_slowest_board() {
    let survey = trapdoors::survey(Layout::new(), Rules::new(), 50, SEED).unwrap();
    let frame = survey.frame().unwrap();
    let means = frame["mean_turns"].f64().unwrap();
    assert_eq!(Some(solve(survey.quickest()).mean_turns()), means.min());
    assert_eq!(Some(solve(survey.slowest()).mean_turns()), means.max());
    let last = Setup::fresh(Layout::new(), Rules::new(), 50, SEED).unwrap();
    assert_eq!(Some(solve(&last).mean_turns()), means.get(49));
}
