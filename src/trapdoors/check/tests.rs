//! Tests the checks themselves: wrong solutions must fail with the right message, and correct
//! solutions that differ from Parlor's must pass.

use std::collections::HashSet;

use rand::{RngExt, seq::SliceRandom};

use super::boards::{check_place_catapults, check_set_up};
use super::games::{check_ask_names, check_play, check_play_game};
use super::turns::{check_roll_die, check_take_turn};
use crate::console::ask::ask;
use crate::error::Result;
use crate::grading::assertions::{fails, passes, verdict};
use crate::random::{generator::Random, seed::Seed};
use crate::trapdoors::game::finishes::take_turn_with_finish as take_turn;
use crate::trapdoors::game::layout::{Layout, place_catapults, set_up};
use crate::trapdoors::game::one_game::{Game, Turn, play_game};
use crate::trapdoors::game::play::ask_names;
use crate::trapdoors::game::rules::{Finish, Rules, Step, roll_die};
use crate::trapdoors::game::setup::{board::Jump, checked::Setup};

#[test]
fn ask_names_must_return_each_answer_in_order() {
    fails!(check_ask_names, "it asked no question", |_| Ok(vec!["Ada".into(), "Bo".into()]));
    fails!(check_ask_names, "got [\"Ada\"]", |players| (1..players).map(|_| ask("Who?")).collect());
    fails!(check_ask_names, "both typing Sam: expected 2 names", |players| {
        let mut names = ask_names(players)?;
        names.dedup();
        Ok(names)
    });
    passes!(check_ask_names, |players| (0..players).map(|_| ask("Who?")).collect());
}

#[test]
fn roll_die_must_be_fair_however_it_draws() {
    fails!(check_roll_die, "from 1 to 6, got 0", |sides, rng| rng.below(sides));
    fails!(check_roll_die, "it rolled 6 0.0% of the time", |sides, rng| rng.random_range(1..sides));
    fails!(check_roll_die, "a 6-sided die: it rolled", |sides, rng| 1 + rng.below(256) % sides);
    fails!(check_roll_die, "a 4-sided die", |_, rng| roll_die(6, rng));
    passes!(check_roll_die, |sides, rng| rng.random_range(1..=sides));
}

#[test]
fn take_turn_is_held_to_jumps_and_lost_rolls() {
    fails!(
        check_take_turn,
        "onto the catapult from 4 to 14, goal 99: expected a landing on 4 that ends \
         on 14, got a landing on 4 that ends on 4",
        |board, finish, from, roll| {
            let step = take_turn(board, finish, from, roll);
            Step { to: step.to.min(step.landed.unwrap_or(from)), ..step }
        }
    );
    fails!(check_take_turn, "expected a lost roll that ends on 94", |board, _, from, roll| {
        take_turn(board, Finish::Overshoot, from, roll)
    });
    passes!(check_take_turn, |board, finish, from, roll| {
        assert_eq!(finish, Finish::Exact, "the assignment has no other");
        take_turn(board, finish, from, roll)
    });
}

#[test]
fn take_turn_must_not_jump_twice() {
    fails!(
        check_take_turn,
        "ends on 14, got a landing on 4 that ends on 18",
        |board, finish, from, roll| {
            let step = take_turn(board, finish, from, roll);
            Step { to: board.destination(step.to), ..step }
        }
    );
}

/// Places catapults in another valid way: shuffles the free spaces, and pairs them off.
fn deal(free: &mut Vec<u32>, count: u32, rng: &mut Random) -> Vec<Jump> {
    free.shuffle(rng);
    let dealt = free.split_off(free.len() - 2 * count as usize);
    dealt.chunks(2).map(|two| Jump { from: two[0].min(two[1]), to: two[0].max(two[1]) }).collect()
}

#[test]
fn place_catapults_may_draw_in_any_way_that_obeys_the_rules() {
    fails!(check_place_catapults, "expected 2 catapults, got 1", |free, count, rng| {
        place_catapults(free, count - 1, rng)
    });
    fails!(check_place_catapults, "is still in `free`", |free, count, rng| {
        place_catapults(&mut free.clone(), count, rng)
    });
    fails!(check_place_catapults, "leads onto the catapult", |free, count, rng| {
        (0..count).flat_map(|_| place_catapults(free, 1, rng)).collect()
    });
    fails!(check_place_catapults, "it keeps drawing random numbers", |free, count, rng| {
        // This wrong solution loops for ever when it picks the highest free space, since there is
        // no higher one for the catapult to lead to.
        let from = rng.pick(free);
        while rng.pick(free) <= from {}
        place_catapults(free, count, rng)
    });
    fails!(check_place_catapults, "drawn at random", |free, count, _| {
        place_catapults(free, count, &mut Seed::new(1).rng())
    });
    passes!(check_place_catapults, |free, count, rng| {
        assert!(free.is_sorted(), "the task promises a sorted list");
        deal(free, count, rng)
    });
}

#[test]
fn only_boards_that_differ_for_one_seed_get_a_remark() {
    let reordered = verdict!(check_place_catapults, |free, count, rng| {
        Vec::from_iter(HashSet::<Jump>::from_iter(place_catapults(free, count, rng)))
    });
    assert_eq!(reordered, "passed: 3,000 draws obey the rules");
    let unseeded = verdict!(check_place_catapults, |free, count, _| {
        place_catapults(free, count, &mut Seed::new(rand::random()).rng())
    });
    assert!(unseeded.starts_with("passed") && unseeded.contains("will not repeat"), "{unseeded}");
}

#[test]
fn set_up_may_draw_in_any_way_that_obeys_the_rules() {
    fails!(check_set_up, "expected 10 trapdoors, got 9", |layout, rng| {
        set_up(layout, rng)[..19].to_vec()
    });
    fails!(check_set_up, "leads onto", |layout, rng| {
        let mut jumps = set_up(layout, rng);
        if rng.below(50) == 0 && jumps[0].from < jumps[19].from {
            jumps[19].to = jumps[0].from;
        }
        jumps
    });
    fails!(check_set_up, "must lead to 98 at most", |layout, rng| {
        let stretch = |jump: Jump| Jump { to: if jump.to == 98 { 99 } else { jump.to }, ..jump };
        set_up(layout, rng).into_iter().map(stretch).collect()
    });
    fails!(check_set_up, "no jump lies on or leads to space 98", |layout, rng| {
        set_up(layout.goal(layout.goal - 1), rng)
    });
    passes!(check_set_up, |layout, rng| {
        let mut free = (1..layout.goal).collect();
        let upside_down = deal(&mut free, layout.trapdoors, rng);
        let trapdoors = upside_down.iter().map(|jump| Jump { from: jump.to, to: jump.from });
        place_catapults(&mut free, layout.catapults, rng).into_iter().chain(trapdoors).collect()
    });
}

/// Shortens every jump of one `kind`, so that it ends on the nearest free space in its direction.
fn cut_short(jumps: Vec<Jump>, kind: &str, is_free: impl Fn(&u32) -> bool) -> Vec<Jump> {
    let nearest = |jump: Jump| match jump.is_catapult() {
        true => (jump.from + 1..=jump.to).find(&is_free),
        false => (jump.to..jump.from).rfind(&is_free),
    };
    let cut = |jump: Jump| Jump { to: nearest(jump).unwrap(), ..jump };
    jumps.into_iter().map(|jump| if jump.kind() == kind { cut(jump) } else { jump }).collect()
}

#[test]
fn a_jump_must_not_always_lead_to_the_nearest_space() {
    fails!(check_place_catapults, "of the catapults lead 1 space away", |free, count, rng| {
        let jumps = place_catapults(free, count, rng);
        cut_short(jumps, "catapult", |space| free.contains(space))
    });
    passes!(check_place_catapults, |free, count, rng| {
        let mut jumps = place_catapults(free, count, rng);
        for jump in &mut jumps {
            let near = free.iter().copied().filter(|&space| space > jump.from).take(3);
            jump.to = rng.pick(&Vec::from_iter(near));
        }
        jumps
    });
    fails!(check_set_up, "of the trapdoors lead 1 space away", |layout, rng| {
        let jumps = set_up(layout, rng);
        cut_short(jumps.clone(), "trapdoor", |&space| jumps.iter().all(|jump| jump.from != space))
    });
}

/// Plays a game in which all players roll with one generator. It ends at the first turn for which
/// `wins(turn, goal)` is true.
fn play_until(
    setup: &Setup,
    rng: &mut Random,
    tell: &mut dyn FnMut(Turn),
    wins: fn(Turn, u32) -> bool,
) -> Option<u32> {
    let mut spaces = [setup.board().start(); 9];
    (1..=setup.players()).cycle().find(|&player| {
        let (from, roll) = (spaces[player as usize], rng.random_range(1..=setup.die()));
        let Step { landed, to } = take_turn(setup.board(), setup.finish(), from, roll);
        spaces[player as usize] = to;
        let turn = Turn { player, from, roll, landed, to };
        tell(turn);
        wins(turn, setup.board().goal())
    })
}

#[test]
fn play_game_must_end_at_the_first_win() {
    fails!(check_play_game, "ended with nobody on the goal", |setup, dice, tell| {
        play_until(setup, &mut dice[0], tell, |turn, goal| turn.from + turn.roll >= goal)
    });
    fails!(check_play_game, "but the game went on", |setup, dice, tell| {
        play_until(setup, &mut dice[0], tell, |turn, goal| turn.to > goal)
    });
    fails!(check_play_game, "so expected Some(", |setup, dice, tell| {
        play_game(setup, dice, tell).map(|winner| winner - 1)
    });
    fails!(check_play_game, "to be Player 1's, got Player 0's", |setup, dice, tell| {
        play_game(setup, dice, |turn| tell(Turn { player: turn.player - 1, ..turn }))
    });
    fails!(check_play_game, "turn 3 begins on 0", |setup, dice, tell| {
        play_game(setup, dice, |turn| tell(Turn { from: 0, ..turn }))
    });
    fails!(check_play_game, "again in each turn", |setup, _, tell| {
        let mut from = 0;
        loop {
            let Step { landed, to } = take_turn(setup.board(), setup.finish(), from, 2);
            (1..=2).for_each(|player| tell(Turn { player, from, roll: 2, landed, to }));
            from = to;
        }
    });
    fails!(check_play_game, "it reported no turn", |setup, dice, _| play_game(setup, dice, drop));
    passes!(check_play_game, |setup, dice, tell| {
        play_until(setup, &mut dice[0], tell, |turn, goal| turn.to == goal)
    });
}

#[test]
fn play_game_must_not_cut_a_long_game_short() {
    fails!(check_play_game, "nobody on the goal, after 10,000 turns", |setup, dice, tell| {
        let mut turns = Vec::new();
        let winner = play_game(setup, dice, |turn| turns.push(turn));
        turns.into_iter().take(10_000).for_each(tell);
        winner
    });
}

fn play_on(layout: Layout, finish: Finish, seed: Seed) -> Result<Game> {
    let setup = Setup::random(layout, Rules::new().finish(finish), seed)?;
    Game::play(&setup, 7, seed)?.named(&ask_names(2)?)
}

#[test]
fn play_must_use_the_names_the_size_and_the_counts() {
    use Finish::{Exact, Overshoot};
    const USUAL: Layout = Layout::new();
    fails!(check_play, "got 0 to 100", || play_on(USUAL.goal(100), Exact, Seed::fresh()));
    fails!(check_play, "10 catapults, got 9", || play_on(USUAL.catapults(9), Exact, Seed::fresh()));
    fails!(check_play, "expected a lost roll", || play_on(USUAL, Overshoot, Seed::fresh()));
    fails!(check_play, "always the same", || play_on(USUAL, Exact, Seed::new(1)));
    fails!(check_play, "to have their names", || {
        play_on(USUAL, Exact, Seed::fresh())?.named(&["", ""])
    });
    passes!(check_play, || play_on(USUAL, Exact, Seed::fresh()));
}
