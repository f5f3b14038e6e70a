//! The source files whose functions a notebook can display by calling `source`.

use crate::show::source::{SourceFile, source_files};

pub(crate) const LISTINGS: &[SourceFile] = &source_files![
    "rpsls/game/rules.rs",
    "rpsls/game/one_game.rs",
    "rpsls/game/play.rs",
    "rpsls/simulate/builder.rs",
    "rpsls/players/built_in.rs",
    "rpsls/players/learner/payoffs.rs",
    "rpsls/players/learner/memory.rs",
];
