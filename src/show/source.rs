//! The library's own code, for a grader who sees only the notebook.

use std::fmt;

use crate::console::kernel;
use crate::error::{Result, refuse};
use crate::text::quoted;

macro_rules! files {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../", $path)))),*] };
}

/// The files that hold the assignments' graded parts and the players, as they were compiled.
const FILES: [(&str, &str); 12] = files![
    "rpsls/game/rules.rs",
    "rpsls/game/one_game.rs",
    "rpsls/game/play.rs",
    "rpsls/simulate/simulation.rs",
    "rpsls/players/built_in.rs",
    "rpsls/players/learner/payoffs.rs",
    "rpsls/players/learner/memory.rs",
    "trapdoors/game/rules.rs",
    "trapdoors/game/layout.rs",
    "trapdoors/game/one_game.rs",
    "trapdoors/game/play.rs",
    "trapdoors/simulate/simulation.rs",
];

/// The code of the functions or constants named, such as `"rpsls::winner"`, separated by commas.
///
/// ```
/// let code = parlor::source("rpsls::winner")?.to_string();
/// assert!(code.contains("pub fn winner(first: Move, second: Move) -> Outcome {"));
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn source(names: &str) -> Result<Source> {
    let mut pieces = Vec::new();
    let mut last_path = "";
    for name in names.split(',').map(str::trim) {
        let (game, item) = name.split_once("::").unwrap_or_default();
        let mut files = FILES.iter().filter(|(path, _)| path.starts_with(&format!("{game}/")));
        let Some((path, code)) = files.find_map(|(path, file)| Some((path, cut_out(file, item)?)))
        else {
            refuse!(
                "There is no source to show for {}. Name a function that plays one of the games, \
                 such as \"rpsls::winner\" or \"trapdoors::take_turn\".",
                quoted(name)
            );
        };
        pieces.push(if *path == last_path { code } else { format!("// src/{path}\n{code}") });
        last_path = path;
    }
    Ok(Source(pieces.join("\n\n")))
}

/// A top-level item with its comments. rustfmt puts the item's last line at the margin.
fn cut_out(file: &str, item: &str) -> Option<String> {
    let lines: Vec<_> = file.lines().collect();
    let openings = [format!("fn {item}("), format!("fn {item}<"), format!("const {item}:")];
    let first = lines.iter().position(|line| {
        !line.starts_with([' ', '/']) && openings.iter().any(|opening| line.contains(opening))
    })?;
    let is_last = |line: &&str| !line.starts_with(' ') && line.ends_with(['}', ';']);
    let last = first + lines[first..].iter().position(is_last)?;
    let comments = lines[..first].iter().rev().take_while(|line| line.starts_with("///")).count();
    // An example in a doc comment is for the API reference, and would fill the screen here.
    let summary = lines[first - comments..first].iter().take_while(|line| **line != "///");
    Some(summary.chain(&lines[first..=last]).copied().collect::<Vec<_>>().join("\n"))
}

/// A piece of the library's code. See [`source`].
#[derive(Clone)]
pub struct Source(String);

impl Source {
    fn show(&self) {
        // Jupyter colours Markdown's code blocks to suit its theme, even in an untrusted notebook.
        kernel::show("text/markdown", &format!("```rust\n{self}\n```"));
        kernel::show("text/plain", &self.0);
    }
}

kernel::shows_in_cell!(Source, Source::show);

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
