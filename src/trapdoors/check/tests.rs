//! Wrong answers fail their own part and no other, and other right answers pass.

use rand::{RngExt, seq::SliceRandom};

use super::parts::{Functions, IN_GAME, PARTS, check_these};
use crate::checking::verdicts::{fails, passes};
use crate::console::ask::ask;
use crate::error::Result;
use crate::random::{generator::Random, seed::Seed};
use crate::trapdoors::game::finishes::take_turn_with_finish as take_turn;
use crate::trapdoors::game::layout::{Layout, place_catapults, set_up};
use crate::trapdoors::game::one_game::{Game, Turn, play_game};
use crate::trapdoors::game::play::ask_names;
use crate::trapdoors::game::rules::{Finish, Rules, Step, roll_die};
use crate::trapdoors::game::setup::{board::Jump, checked::Setup};

#[test]
fn a_mistake_fails_its_part_and_those_that_call_it_wait() {
    let checklist = check_these(Functions { place_catapults: |_, _, _| vec![], ..IN_GAME });
    let statuses: Vec<_> = checklist.rows().iter().map(|row| row[1]).collect();
    assert_eq!(statuses, ["passed", "passed", "passed", "failed", "waiting", "passed", "waiting"]);
}

#[test]
fn ask_names_must_give_each_answer_in_order() {
    fails!(ask_names, "it asked no question", |_| Ok(vec!["Ada".into(), "Bo".into()]));
    fails!(ask_names, "got [\"Ada\"]", |players| (1..players).map(|_| ask("Who?")).collect());
    fails!(ask_names, "both typing Sam: expected 2 names", |players| {
        let mut names = ask_names(players)?;
        names.dedup();
        Ok(names)
    });
    passes!(ask_names, |players| (0..players).map(|_| ask("Who?")).collect());
}

#[test]
fn roll_die_must_be_fair_however_it_draws() {
    fails!(roll_die, "from 1 to 6, got 0", |sides, rng| rng.below(sides));
    fails!(roll_die, "it rolled 6 0.0% of the time", |sides, rng| rng.random_range(1..sides));
    fails!(roll_die, "a 6-sided die: it rolled", |sides, rng| 1 + rng.below(256) % sides);
    fails!(roll_die, "a 4-sided die", |_, rng| roll_die(6, rng));
    passes!(roll_die, |sides, rng| rng.random_range(1..=sides));
}

#[test]
fn take_turn_is_held_to_jumps_and_finishes() {
    fails!(
        take_turn,
        "onto the catapult from 4 to 14, goal 99: expected a landing on 4 that ends \
         on 14, got a landing on 4 that ends on 4",
        |board, finish, from, roll| {
            let step = take_turn(board, finish, from, roll);
            Step { to: step.to.min(step.landed.unwrap_or(from)), ..step }
        }
    );
    fails!(take_turn, "expected a lost roll that ends on 98", |board, _, from, roll| {
        take_turn(board, Finish::Overshoot, from, roll)
    });
    passes!(take_turn, |board, finish, from, roll| {
        let landed = match (finish, (from + roll).checked_sub(board.goal() + 1)) {
            (_, None) => Some(from + roll),
            (Finish::Exact, _) => None,
            (Finish::Overshoot, _) => Some(board.goal()),
            (Finish::Bounce, Some(excess)) => Some(board.goal().saturating_sub(excess + 1)),
        };
        let jump = board.jumps().into_iter().find(|jump| Some(jump.from) == landed);
        Step { landed, to: jump.map(|jump| jump.to).or(landed).unwrap_or(from) }
    });
}

#[test]
fn take_turn_must_not_jump_twice() {
    fails!(
        take_turn,
        "ends on 14, got a landing on 4 that ends on 18",
        |board, finish, from, roll| {
            let step = take_turn(board, finish, from, roll);
            Step { to: board.destination(step.to), ..step }
        }
    );
}

/// Deals shuffled spaces out in pairs, each as a catapult.
fn deal(free: &mut Vec<u32>, count: u32, rng: &mut Random) -> Vec<Jump> {
    free.shuffle(rng);
    let dealt = free.split_off(free.len() - 2 * count as usize);
    dealt.chunks(2).map(|two| Jump { from: two[0].min(two[1]), to: two[0].max(two[1]) }).collect()
}

#[test]
fn place_catapults_may_draw_in_any_way_that_obeys_the_rules() {
    fails!(place_catapults, "expected 2 catapults, got 1", |free, count, rng| {
        place_catapults(free, count - 1, rng)
    });
    fails!(place_catapults, "is still in `free`", |free, count, rng| {
        place_catapults(&mut free.clone(), count, rng)
    });
    fails!(place_catapults, "leads onto the catapult", |free, count, rng| {
        (0..count).flat_map(|_| place_catapults(free, 1, rng)).collect()
    });
    fails!(place_catapults, "it keeps drawing random numbers", |free, count, rng| {
        // No destination is left for a catapult on the highest free space.
        let from = rng.pick(free);
        while rng.pick(free) <= from {}
        place_catapults(free, count, rng)
    });
    fails!(place_catapults, "drawn at random", |free, count, _| {
        place_catapults(free, count, &mut Seed::new(1).rng())
    });
    passes!(place_catapults, deal);
}

#[test]
fn place_catapults_may_count_on_a_sorted_list() {
    passes!(place_catapults, |free, count, rng| {
        let highest = free.pop().unwrap();
        let mut take = || free.remove(rng.below(free.len() as u32) as usize);
        let spaces: Vec<_> = (0..count).map(|_| take()).collect();
        free.push(highest);
        let above = |from| &free[free.partition_point(|&space| space < from)..];
        spaces.into_iter().map(|from| Jump { from, to: rng.pick(above(from)) }).collect()
    });
}

#[test]
fn set_up_may_draw_in_any_way_that_obeys_the_rules() {
    fails!(set_up, "expected 10 trapdoors, got 9", |layout, rng| {
        set_up(layout, rng)[..19].to_vec()
    });
    fails!(set_up, "leads onto", |layout, rng| {
        let mut jumps = set_up(layout, rng);
        if rng.below(50) == 0 && jumps[0].from < jumps[19].from {
            jumps[19].to = jumps[0].from;
        }
        jumps
    });
    fails!(set_up, "must lead to 98 at most", |layout, rng| {
        let stretch = |jump: Jump| Jump { to: if jump.to == 98 { 99 } else { jump.to }, ..jump };
        set_up(layout, rng).into_iter().map(stretch).collect()
    });
    fails!(set_up, "no jump lies on or leads to space 98", |layout, rng| {
        set_up(layout.goal(layout.goal - 1), rng)
    });
    passes!(set_up, |layout, rng| {
        let mut free = (1..layout.goal).collect();
        let upside_down = deal(&mut free, layout.trapdoors, rng);
        let trapdoors = upside_down.iter().map(|jump| Jump { from: jump.to, to: jump.from });
        place_catapults(&mut free, layout.catapults, rng).into_iter().chain(trapdoors).collect()
    });
}

/// The same jumps, but those of one kind lead to the nearest space on their way that is free.
fn cut_short(jumps: Vec<Jump>, kind: &str, is_free: impl Fn(&u32) -> bool) -> Vec<Jump> {
    let nearest = |jump: Jump| match jump.is_catapult() {
        true => (jump.from + 1..=jump.to).find(&is_free),
        false => (jump.to..jump.from).rfind(&is_free),
    };
    let cut = |jump: Jump| Jump { to: nearest(jump).unwrap(), ..jump };
    jumps.into_iter().map(|jump| if jump.kind() == kind { cut(jump) } else { jump }).collect()
}

#[test]
fn a_catapult_must_not_always_lead_to_the_nearest_space() {
    fails!(place_catapults, "of the catapults lead 1 space away", |free, count, rng| {
        let jumps = place_catapults(free, count, rng);
        cut_short(jumps, "catapult", |space| free.contains(space))
    });
    passes!(place_catapults, |free, count, rng| {
        let mut jumps = place_catapults(free, count, rng);
        for jump in &mut jumps {
            let near = free.iter().copied().filter(|&space| space > jump.from).take(3);
            jump.to = rng.pick(&Vec::from_iter(near));
        }
        jumps
    });
}

#[test]
fn a_trapdoor_must_not_always_lead_to_the_nearest_space() {
    fails!(set_up, "of the trapdoors lead 1 space away", |layout, rng| {
        let jumps = set_up(layout, rng);
        cut_short(jumps.clone(), "trapdoor", |&space| jumps.iter().all(|jump| jump.from != space))
    });
}

/// A game from one generator, in which a turn wins if `wins` says so, given the goal.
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
    fails!(play_game, "ended with nobody on the goal", |setup, dice, tell| {
        play_until(setup, &mut dice[0], tell, |turn, goal| turn.from + turn.roll >= goal)
    });
    fails!(play_game, "but the game went on", |setup, dice, tell| {
        play_until(setup, &mut dice[0], tell, |turn, goal| turn.to > goal)
    });
    fails!(play_game, "so expected Some(", |setup, dice, tell| {
        play_game(setup, dice, tell).map(|winner| winner - 1)
    });
    fails!(play_game, "to be Player 1's, got Player 0's", |setup, dice, tell| {
        play_game(setup, dice, |turn| tell(Turn { player: turn.player - 1, ..turn }))
    });
    fails!(play_game, "turn 3 begins on 0", |setup, dice, tell| {
        play_game(setup, dice, |turn| tell(Turn { from: 0, ..turn }))
    });
    fails!(play_game, "it told no turn", |setup, dice, _| play_game(setup, dice, drop));
    passes!(play_game, |setup, dice, tell| {
        play_until(setup, &mut dice[0], tell, |turn, goal| turn.to == goal)
    });
}

fn play_on(layout: Layout, rules: Rules, seed: Seed) -> Result<Game> {
    Game::play(&Setup::random(layout, rules, seed)?, 7, seed)?.named(&ask_names(2)?)
}

#[test]
fn play_must_use_the_names_the_size_and_the_counts() {
    const USUAL: (Layout, Rules) = (Layout::new(), Rules::new());
    fails!(play, "got 0 to 100", || play_on(USUAL.0.goal(100), USUAL.1, Seed::fresh()));
    fails!(play, "10 catapults, got 9", || play_on(USUAL.0.catapults(9), USUAL.1, Seed::fresh()));
    fails!(play, "expected a lost roll", || {
        play_on(USUAL.0, USUAL.1.finish(Finish::Overshoot), Seed::fresh())
    });
    fails!(play, "always the same", || play_on(USUAL.0, USUAL.1, Seed::new(1)));
    fails!(play, "told with their names", || {
        play_on(USUAL.0, USUAL.1, Seed::fresh())?.named(&["", ""])
    });
    passes!(play, || play_on(USUAL.0, USUAL.1, Seed::fresh()));
}
