//! What the word before a bracket does with the numbers in it.

use crate::trapdoors::board_file::words::{is_in, names_one_jump, speaks_of_jumps};

const ADDING: &str = "put putall add addall append insert push push_back emplace set update extend";
/// How the names end of functions that only hold their arguments, like `listOf` and `make_pair`.
const HOLDING: &str = "of list pair entry entries tuple array vec dict map frame tibble rbind new";

#[derive(PartialEq)]
pub enum Call<'a> {
    /// `snakes.put(…)` adds to the list `snakes`.
    AddsTo(&'a str),
    /// `addSnake(…)`, `Ladder::new(…)`.
    MakesAJump,
    /// No call, or one such as `c(…)`, `put(…)` or `Point(…)`, whose numbers stay as they are.
    Holds,
    /// `randint(1, 6)` and `place_trapdoors(99, 10)` make other numbers of theirs.
    Computes,
}

impl<'a> Call<'a> {
    pub fn of(call: &'a str) -> Self {
        let (receiver, function) = call.rsplit_once(['.', ':']).unwrap_or(("", call));
        let lower = function.to_lowercase();
        let is_adding = is_in(ADDING, &lower);
        let is_holding = function == "c" || HOLDING.split(' ').any(|end| lower.ends_with(end));
        let is_a_type = function.starts_with(char::is_uppercase) && !speaks_of_jumps(function);
        if is_adding && !receiver.is_empty() {
            Self::AddsTo(receiver)
        } else if names_one_jump(function) || (is_holding && names_one_jump(receiver)) {
            Self::MakesAJump
        } else if call.is_empty() || is_adding || is_holding || is_a_type {
            Self::Holds
        } else {
            Self::Computes
        }
    }
}
