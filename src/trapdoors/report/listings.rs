//! The source files whose functions a notebook can display by calling `source`.

use crate::show::source::{SourceFile, source_files};

pub(crate) const LISTINGS: &[SourceFile] = &source_files![
    "trapdoors/game/rules.rs",
    "trapdoors/game/layout.rs",
    "trapdoors/game/one_game.rs",
    "trapdoors/game/play.rs",
    "trapdoors/simulate/builder.rs",
    "trapdoors/replay.rs",
];
