//! Checks the functions for one turn: `roll_die` and `take_turn`.

use crate::grading::fairness::{draw_many, expect_fair, remark_if_unseeded};
use crate::grading::trial::{Finding, Trial, fail};
use crate::random::generator::Random;
use crate::trapdoors::game::rules::{Finish, Step};
use crate::trapdoors::game::setup::board::{Board, Chains};

type RollDie = fn(u32, &mut Random) -> u32;
type TakeTurn = fn(&Board, Finish, u32, u32) -> Step;

pub(super) fn check_roll_die(trial: &Trial, roll_die: RollDie) -> Finding {
    // Three million rolls are enough to catch a common mistake, a random byte modulo 6. Its bias is
    // then 12 standard deviations, so such a `roll_die` fails whatever random numbers it gets.
    for (sides, batches) in [(6, 1500), (4, 20), (20, 50), (1, 1)] {
        let die = format!("a {sides}-sided die");
        let call = format!("trapdoors::roll_die({sides}, &mut rng)");
        let rolls = draw_many(trial, &die, &call, batches, |rng| match roll_die(sides, rng) {
            face if (1..=sides).contains(&face) => Ok(face as usize - 1),
            face => fail!("expected a roll from 1 to {sides}, got {face}"),
        })?;
        trial.case(die, "");
        expect_fair("it rolled", &Vec::from_iter(1..=sides), &rolls)?;
    }
    let remark = remark_if_unseeded(|rng| roll_die(6, rng));
    Ok(format!("three million rolls are fair, on the six-sided die and on others{remark}"))
}

/// The (from, to) jumps of the boards on which `take_turn` is checked. A small board gets those
/// that fit.
const JUMPS: [(u32, u32); 6] = [(4, 14), (9, 0), (11, 19), (17, 7), (62, 98), (91, 31)];

pub(super) fn check_take_turn(trial: &Trial, take_turn: TakeTurn) -> Finding {
    for goal in [99, 20, 120] {
        let jumps: Vec<_> = JUMPS.into_iter().filter(|jump| jump.0 < goal).collect();
        let jump_on = |space: u32| jumps.iter().find(|jump| jump.0 == space).map(|jump| jump.1);
        let board = Board::new(goal, &jumps).map_err(|error| error.to_string())?;
        // Every roll, from every space that a player can rest on.
        for from in (0..goal).filter(|&space| jump_on(space).is_none()) {
            for roll in 1..=6 {
                let landed = Some(from + roll).filter(|&space| space <= goal);
                let to = landed.and_then(jump_on).or(landed).unwrap_or(from);
                let jump = landed.and_then(|space| board.describe_jump_on(space));
                let onto = jump.map(|jump| format!(" onto {jump}")).unwrap_or_default();
                let code = format!(
                    "trapdoors::take_turn(&Board::new({goal}, &{jumps:?})?, Finish::Exact, {from}, \
                     {roll})"
                );
                trial.case(format!("a roll of {roll} from {from}{onto}, goal {goal}"), code);
                expect_step(Step { landed, to }, take_turn(&board, Finish::Exact, from, roll))?;
            }
        }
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

pub(super) fn expect_step(expected: Step, got: Step) -> Result<(), String> {
    if got != expected {
        fail!("expected {}, got {}", in_words(expected), in_words(got));
    }
    Ok(())
}

fn in_words(step: Step) -> String {
    match step.landed {
        Some(space) => format!("a landing on {space} that ends on {}", step.to),
        None => format!("a lost roll that ends on {}", step.to),
    }
}
