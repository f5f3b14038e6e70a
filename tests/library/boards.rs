//! The board's rules, and the mistakes that solutions to the assignment make.

use std::collections::BTreeSet;

use parlor::prelude::*;
use proptest::prelude::*;

use crate::support::*;

fn assert_obeys_the_rules(board: &Board, trapdoors: usize, catapults: usize) {
    let (goal, jumps) = (board.goal(), board.jumps());
    let spaces: BTreeSet<_> = jumps.iter().map(|jump| jump.from).collect();
    assert_eq!(spaces.len(), trapdoors + catapults);
    assert_eq!(jumps.iter().filter(|jump| jump.to > jump.from).count(), catapults);
    for jump in jumps {
        assert!((1..goal).contains(&jump.from) && jump.to < goal, "{jump:?}");
        assert!(!spaces.contains(&jump.to), "{jump:?} leads onto a jump");
    }
}

/// Works from the rules alone, for an exact finish.
fn can_always_be_finished(board: &Board, die: u32) -> bool {
    let jumps = board.jumps();
    let rest = |space| jumps.iter().find(|jump| jump.from == space).map_or(space, |jump| jump.to);
    let reachable = |start: u32| {
        let (mut seen, mut unvisited) = (BTreeSet::from([start]), vec![start]);
        while let Some(space) = unvisited.pop() {
            let next = (space + 1..=board.goal().min(space + die)).map(rest);
            unvisited.extend(next.filter(|&next| seen.insert(next)));
        }
        seen
    };
    reachable(0).into_iter().all(|space| reachable(space).contains(&board.goal()))
}

#[test]
fn usual_boards_obey_every_rule_and_use_the_whole_range() {
    let mut all = Vec::new();
    for seed in 0..10_000 {
        let setup = usual_setup(seed);
        assert_obeys_the_rules(setup.board(), 10, 10);
        all.extend(setup.board().jumps());
    }
    let range = |catapult: bool, end: fn(&trapdoors::Jump) -> u32| {
        let ends: BTreeSet<_> =
            all.iter().filter(|jump| jump.is_catapult() == catapult).map(end).collect();
        (ends.first().copied().unwrap(), ends.last().copied().unwrap())
    };
    assert_eq!((range(false, |jump| jump.from), range(false, |jump| jump.to)), ((1, 98), (0, 97)));
    assert_eq!((range(true, |jump| jump.from), range(true, |jump| jump.to)), ((1, 97), (2, 98)));
}

proptest! {
    #![proptest_config(cases(400))]

    /// On crowded boards, a search for a free destination would run dry.
    #[test]
    fn any_counts_give_a_legal_board_or_a_clear_error(
        goal in 1..40u32, trapdoors in 0..20u32, catapults in 0..20u32, die in 2..8u32, seed: u64,
    ) {
        let layout = Layout::new().goal(goal).trapdoors(trapdoors).catapults(catapults);
        match Setup::random(layout, Rules::new().die(die), Seed::new(seed)) {
            Ok(setup) => {
                assert_obeys_the_rules(setup.board(), trapdoors as usize, catapults as usize);
                prop_assert!(can_always_be_finished(setup.board(), die));
            }
            refused if trapdoors + catapults + catapults.min(1) >= goal => assert_refused(refused, "do not fit"),
            refused => {
                prop_assert!(trapdoors >= die, "too few trapdoors to block the way");
                assert_refused(refused, "too crowded");
            }
        }
    }

    #[test]
    fn a_board_is_accepted_just_when_it_can_always_be_finished(seed: u64, die in 1..4u32) {
        let layout = Layout::new().goal(20).trapdoors(4).catapults(2);
        let drawn = Setup::random(layout, Rules::new().die(20), Seed::new(seed)).unwrap();
        let accepted = Setup::new(drawn.board(), Rules::new().die(die)).is_ok();
        prop_assert_eq!(accepted, can_always_be_finished(drawn.board(), die));
    }
}

#[test]
fn a_full_board_still_gets_its_catapults() {
    let layout = Layout::new().goal(6).trapdoors(2).catapults(2);
    for seed in 0..200 {
        assert_obeys_the_rules(
            Setup::random(layout, Rules::new(), Seed::new(seed)).unwrap().board(),
            2,
            2,
        );
    }
}

#[test]
fn six_trapdoors_in_a_row_are_refused_even_if_a_catapult_leads_past_them() {
    let mut jumps: Vec<_> = (50..56).map(|space| (space, 45)).collect();
    jumps.push((3, 90));
    let board = Board::new(99, &jumps).unwrap();
    assert_refused(Setup::new(&board, Rules::new()), "space 49, and from there can never reach");
    assert!(Setup::new(&board, Rules::new().die(7)).is_ok());
}

#[test]
fn a_dead_end_that_nobody_can_reach_does_no_harm() {
    let board = Board::new(12, &[(1, 10), (2, 11), (6, 4), (7, 5)]).unwrap();
    assert!(Setup::new(&board, Rules::new().die(2)).is_ok());
    assert_eq!(
        trapdoors::solve(&Setup::new(&board, Rules::new().die(2)).unwrap()).unwrap().min_turns(),
        3
    );
}

#[test]
fn an_absurdly_slow_board_is_refused_with_its_expected_length() {
    // With two sides and a trapdoor on every odd space, it takes n twos in a row: 2ⁿ⁺¹ − 2 turns.
    let gauntlet = |n: u32| {
        let jumps: Vec<_> = (0..n).map(|step| (2 * step + 1, 0)).collect();
        Setup::new(&Board::new(2 * n, &jumps).unwrap(), Rules::new().die(2).players(1))
    };
    assert_near(
        trapdoors::solve(&gauntlet(15).unwrap()).unwrap().mean_turns() / 65_534.0,
        1.0,
        1e-11,
    );
    assert_refused(gauntlet(16), "131,070 turns");
    assert_refused(gauntlet(100), "2.5e30 turns");
}

#[test]
fn illegal_jumps_are_refused_with_their_cause() {
    for (jumps, cause) in [
        (&[(5, 2), (5, 9)][..], "from 5 to 9 repeats the space of the trapdoor from 5 to 2"),
        (&[(5, 9), (9, 2)], "from 5 to 9 leads onto the trapdoor from 9 to 2"),
        (&[(9, 2), (5, 9)], "from 5 to 9 leads onto the trapdoor from 9 to 2"),
        (&[(5, 21)], "off the board"),
        (&[(u32::MAX, 1)], "off the board"),
        (&[(0, 5)], "lies on space 0"),
        (&[(20, 5)], "lies on the goal"),
        (&[(5, 5)], "leads nowhere"),
    ] {
        assert_refused(Board::new(20, jumps), cause);
    }
}

#[test]
fn values_past_a_limit_are_refused() {
    let (layout, rules) = (Layout::new(), Rules::new());
    for (layout, rules, cause) in [
        (layout.goal(0), rules, "goal must be from 1 to 2,000"),
        (layout.goal(2001), rules, "goal must be from 1 to 2,000"),
        (layout.trapdoors(u32::MAX), rules, "do not fit"),
        (layout, rules.players(0), "players must be from 1 to 8"),
        (layout, rules.players(9), "players must be from 1 to 8"),
        (layout, rules.die(0), "from 1 to 100 sides"),
        (layout, rules.die(101), "from 1 to 100 sides"),
    ] {
        assert_refused(Setup::random(layout, rules, SEED), cause);
        assert_refused(
            trapdoors::Simulation::on_fresh_boards(layout, rules, 5, SEED).tally(),
            cause,
        );
    }
}
