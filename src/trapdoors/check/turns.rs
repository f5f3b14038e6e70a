//! The checks of one turn: the die, and the move.

use crate::checking::fairness::{Pairs, remark_if_unseeded};
use crate::checking::trial::{Finding, Trial, fail};
use crate::random::{generator::Random, seed::Seed};
use crate::trapdoors::game::rules::{Finish, Step};
use crate::trapdoors::game::setup::board::{Board, Chains};

type RollDie = fn(u32, &mut Random) -> u32;
type TakeTurn = fn(&Board, Finish, u32, u32) -> Step;

pub(super) fn check_roll_die(trial: &Trial, roll_die: RollDie) -> Finding {
    // A byte modulo 6 is 12 standard deviations off in three million rolls: so far past the limit
    // that it fails every time, even without a seed.
    for (sides, batches) in [(6, 1500), (4, 20), (20, 50), (1, 1)] {
        let mut seen = Pairs::new(sides as usize);
        for batch in 0..batches {
            let code = format!(
                "{{ let mut rng = Seed::new({batch}).rng(); (0..2000).map(|_| \
                 trapdoors::roll_die({sides}, &mut rng)).collect::<std::collections::BTreeSet<_>>() }}"
            );
            trial.case(format!("a {sides}-sided die"), code);
            let mut rng = Seed::new(batch).rng();
            let mut roll = || match roll_die(sides, &mut rng) {
                face if (1..=sides).contains(&face) => Ok(face as usize - 1),
                face => fail!("expected a roll from 1 to {sides}, got {face}"),
            };
            for _ in 0..1000 {
                seen.count(roll()?, roll()?);
            }
        }
        trial.case(format!("a {sides}-sided die"), "");
        seen.expect_fair(
            |face| format!("it rolled {}", face + 1),
            |first, next| format!("it rolled {} and then {}", first + 1, next + 1),
        )?;
    }
    let remark = remark_if_unseeded(|rng| roll_die(6, rng));
    Ok(format!("three million rolls are fair, on the six-sided die and on others{remark}"))
}

/// The jumps of the boards below. A small board has those that fit.
const JUMPS: [(u32, u32); 6] = [(4, 14), (9, 0), (11, 19), (17, 7), (62, 98), (91, 31)];

/// A goal, a space and a roll, with where the turn must land and where it must end.
type Example = (u32, u32, u32, Option<u32>, u32);

/// Rolls that would pass the goal, and the same on boards of other sizes.
const NEAR_THE_GOAL: [Example; 8] = [
    (99, 98, 2, None, 98),
    (99, 98, 6, None, 98),
    (99, 97, 3, None, 97),
    (99, 96, 6, None, 96),
    (99, 94, 6, None, 94),
    (20, 18, 3, None, 18),
    (20, 18, 2, Some(20), 20),
    (120, 98, 4, Some(102), 102),
];

/// Every way to land on each of the assignment's spaces.
fn landings() -> Vec<Example> {
    let mut examples = Vec::new();
    for space in 1..=99 {
        let rests_on = JUMPS.iter().find(|jump| jump.0 == space).map_or(space, |jump| jump.1);
        for roll in 1..=space.min(6) {
            if JUMPS.iter().all(|jump| jump.0 != space - roll) {
                examples.push((99, space - roll, roll, Some(space), rests_on));
            }
        }
    }
    examples
}

pub(super) fn check_take_turn(trial: &Trial, take_turn: TakeTurn) -> Finding {
    for (goal, from, roll, landed, to) in landings().into_iter().chain(NEAR_THE_GOAL) {
        let jumps: Vec<_> = JUMPS.into_iter().filter(|jump| jump.0 < goal).collect();
        let board = Board::new(goal, &jumps).map_err(|error| error.to_string())?;
        let jump = landed.and_then(|space| board.describe_jump_on(space));
        let onto = jump.map(|jump| format!(" onto {jump}")).unwrap_or_default();
        let code = format!(
            "trapdoors::take_turn(&Board::new({goal}, &{jumps:?})?, Finish::Exact, {from}, {roll})"
        );
        trial.case(format!("a roll of {roll} from {from}{onto}, goal {goal}"), code);
        expect_step(Step { landed, to }, take_turn(&board, Finish::Exact, from, roll))?;
    }

    let chain = Board::options().goal(20).chains(Chains::Stop).build(&[(4, 14), (14, 18)]);
    let chain = chain.map_err(|error| error.to_string())?;
    trial.case(
        "a roll of 4 from 0, with catapults from 4 to 14 and from 14 to 18, on a board that says \
         to stop after one jump",
        "trapdoors::take_turn(&Board::options().goal(20).chains(trapdoors::Chains::Stop)\
         .build(&[(4, 14), (14, 18)])?, Finish::Exact, 0, 4)",
    );
    expect_step(Step { landed: Some(4), to: 14 }, take_turn(&chain, Finish::Exact, 0, 4))?;
    Ok("plain moves, catapults, trapdoors and rolls past the goal are right".into())
}

fn expect_step(expected: Step, got: Step) -> Result<(), String> {
    if got != expected {
        fail!("expected {}, got {}", in_words(expected), in_words(got));
    }
    Ok(())
}

pub(super) fn in_words(step: Step) -> String {
    match step.landed {
        Some(space) => format!("a landing on {space} that ends on {}", step.to),
        None => format!("a lost roll that ends on {}", step.to),
    }
}
