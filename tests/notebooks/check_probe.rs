//! Built by `test_real_stdout.py` against an edited copy of the crate. Prints all that the check
//! says of RPSLS's `play_game`. With an argument, it checks as a cell does.

use parlor::rpsls::{ASSIGNMENT, check};

const PLAY_GAME: usize = 3;

fn main() {
    ASSIGNMENT.run_part_if_child();
    let is_in_a_cell = std::env::args().len() > 1;
    let checklist = if is_in_a_cell { check() } else { ASSIGNMENT.check_in_processes() };
    let ([_, status, detail], review) =
        (checklist.rows()[PLAY_GAME], checklist.reviews()[PLAY_GAME]);
    print!("{status}: {detail}");
    if let Some(doubt) = &review.doubt {
        print!("\ndoubt: {doubt}");
    }
    for example in &review.examples {
        print!("\n\n{}\n{}", example.caption, example.screen);
    }
}
