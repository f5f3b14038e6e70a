//! The assumed goal, another start, and jumps that lead onto jumps.

use parlor::prelude::*;
use parlor::trapdoors::{Chains, Simulation};

use crate::support::*;

fn chained(chains: Chains, jumps: &[(u32, u32)]) -> parlor::Result<Board> {
    Board::options().goal(10).chains(chains).build(jumps)
}

fn alone(board: &Board) -> Setup {
    Setup::new(board, Rules::new().players(1).die(2)).unwrap()
}

#[test]
fn an_assumed_goal_is_stated_wherever_the_board_is_named() {
    let board: Board = "30,8".parse().unwrap();
    let setup = Setup::new(&board, Rules::new()).unwrap();
    let (exact, game) = (trapdoors::solve(&setup), trapdoors::replay(&setup, 1, SEED));
    for text in [setup.to_string(), exact.unwrap().to_string(), game.unwrap().to_string()] {
        assert!(text.contains("goal 99 assumed"), "{text}");
    }
    for stated in ["goal,99\n30,8".parse(), Board::options().goal(99).parse("30,8")] {
        assert!(!stated.unwrap().to_string().contains("assumed"));
    }
    assert_refused("80,100".parse::<Board>(), "--goal 100");
    assert_refused("99,7".parse::<Board>(), "--goal 100");
}

#[test]
fn a_jump_on_the_start_is_not_taken_before_the_first_roll() {
    let board = Board::options().goal(10).start(1).build(&[(1, 9), (4, 0)]).unwrap();
    let game = trapdoors::replay(&alone(&board), 1, SEED).unwrap();
    assert_eq!(game.turns()[0].from, 1);
    // 1, 2, down from 4 to 0, up from 1 to 9, and 10.
    assert_eq!(trapdoors::solve(&alone(&board)).unwrap().min_turns(), 4);
    assert_eq!(trapdoors::shortest_game(&alone(&board)).turns()[0].from, 1);
    assert_refused(board.with_start(10), "The start must be below the goal, 10");
}

#[test]
fn a_start_moves_no_jump_of_a_random_board() {
    let on = |start, game| Setup::fresh(Layout::new().start(start), Rules::new(), game, SEED);
    for game in 1..50 {
        let (usual, moved) = (on(0, game).unwrap(), on(60, game).unwrap());
        assert_eq!((moved.board().jumps(), moved.board().start()), (usual.board().jumps(), 60));
    }
}

#[test]
fn chains_are_followed_or_stopped_as_chosen() {
    let jumps = [(2, 5), (5, 9)];
    assert_refused(Board::new(10, &jumps), "--chains follow|stop");
    let fewest = |chains| trapdoors::solve(&alone(&chained(chains, &jumps).unwrap())).unwrap();
    assert_eq!([Chains::Follow, Chains::Stop].map(|chains| fewest(chains).min_turns()), [2, 4]);

    let looped = [(1, 2), (2, 5), (5, 9), (9, 2)];
    assert_refused(chained(Chains::Follow, &looped), "a loop that never ends: 2 → 5 → 9 → 2.");
    assert!(chained(Chains::Stop, &looped).is_ok());
}

#[test]
fn every_jump_of_a_chain_is_shown_and_counted() {
    let board = chained(Chains::Follow, &[(1, 9), (9, 5), (5, 10)]).unwrap();
    let setup = Setup::new(&board, Rules::new().players(1).die(1)).unwrap();
    let story = trapdoors::replay(&setup, 1, SEED).unwrap().to_string();
    assert!(story.contains("Catapult! Up to 9  Trapdoor! Down to 5  Catapult! Up to 10  WINS!"));
    let row = trapdoors::simulate(&setup, 1, SEED).unwrap();
    assert_eq!([values(&row, "catapults"), values(&row, "trapdoors")], [[2], [1]]);
    let visits = [0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1].map(f64::from);
    assert_eq!(trapdoors::solve(&setup).unwrap().visits(), visits);
}

#[test]
fn a_saved_board_states_only_the_rules_that_it_needs() {
    let options = Board::options().goal(10).chains(Chains::Stop);
    assert_eq!(options.start(0).build(&[(2, 5)]).unwrap().to_csv(), "from,to\ngoal,10\n2,5\n");
    let board = options.start(1).build(&[(2, 5), (5, 9)]).unwrap();
    assert_eq!(board.to_csv(), "from,to\ngoal,10\nstart,1\nchains,stop\n2,5\n5,9\n");
    assert_eq!(board.to_csv().parse::<Board>().unwrap(), board);
    assert_refused(options.start(2).parse(&board.to_csv()), "Line 3, \"start, 1\", disagrees");
}

#[test]
fn simulation_agrees_with_the_solver_under_each_rule() {
    let jumps = [(1, 12), (12, 20), (20, 7), (25, 16), (16, 3), (9, 22)];
    let mut means = Vec::new();
    for (chains, start) in
        [Chains::Follow, Chains::Stop].map(|it| [(it, 0), (it, 12), (it, 18)]).concat()
    {
        let board = Board::options().goal(30).start(start).chains(chains).build(&jumps).unwrap();
        let setup = Setup::new(&board, Rules::new().finish(Finish::Bounce)).unwrap();
        let exact = trapdoors::solve(&setup).unwrap();
        assert!(!exact.to_string().contains("edited"), "the tables must match the plain games");
        let totals = trapdoors::tally(&setup, 200_000, SEED).unwrap();
        assert_near(
            totals.mean_turns(),
            exact.mean_turns(),
            4.0 * exact.std_turns() / 200_000f64.sqrt(),
        );
        assert!(trapdoors::test_lengths(&totals, &exact).unwrap().p_value() > Some(0.001));
        assert!(!means.contains(&exact.mean_turns()), "each rule makes another game");
        means.push(exact.mean_turns());
    }
}

#[test]
fn a_simulation_on_fresh_boards_draws_again_just_as_setup_does() {
    // Of these boards some have a dead end, some are too slow, and some are near the limit.
    let crowded = [(24, 12, 3, 3), (99, 45, 1, 6), (150, 22, 0, 4), (400, 60, 5, 6)];
    for (goal, trapdoors, catapults, die) in crowded {
        let layout = Layout::new().goal(goal).trapdoors(trapdoors).catapults(catapults).start(1);
        let rules = Rules::new().die(die).players(1);
        let rows = Simulation::on_fresh_boards(layout, rules, 60, SEED).frame().unwrap();
        for (game, turns) in (1..).zip(values(&rows, "turns")) {
            let setup = Setup::fresh(layout, rules, game, SEED).unwrap();
            assert_eq!(
                trapdoors::replay(&setup, game, SEED).unwrap().turns().len(),
                turns as usize
            );
        }
    }
}

/// An edited `roll_die` that adds two dice does get past these trapdoors.
#[test]
fn a_dead_end_names_the_die_that_it_assumes() {
    let board = Board::new(30, &Vec::from_iter((10..=15).map(|space| (space, 1)))).unwrap();
    assert_refused(Setup::new(&board, Rules::new()), "30, if each roll is one fair 6-sided die");
}
