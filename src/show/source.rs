//! Shows the library's own code in a cell, for a grader who sees only the notebook.

use std::fmt;

use crate::base::environment::in_notebook;
use crate::base::tokens;
use crate::console::kernel;
use crate::error::{Result, refuse};
use crate::text::quoted;

/// A file's path under `src/`, and its text as it was compiled.
pub(crate) type SourceFile = (&'static str, &'static str);

/// Makes an array of [`SourceFile`]s from their paths under `src/`.
macro_rules! source_files {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path)))),*]
    };
}
pub(crate) use source_files;

/// Looks up each of the comma-separated `names` in the files of the game that it names.
///
/// A name that is not found is shown as a comment that says so, because a student may delete a
/// helper that their own solution does not use. It is an error only if no name is found.
pub(crate) fn find(names: &str, files: &[SourceFile]) -> Result<Source> {
    let mut pieces = Vec::new();
    let mut last_path = None;
    for name in names.split(',').map(str::trim) {
        let (game, item) = name.split_once("::").unwrap_or_default();
        let mut files = files.iter().filter(|(path, _)| path.starts_with(&format!("{game}/")));
        let Some((path, code)) = files.find_map(|(path, file)| Some((path, cut_out(file, item)?)))
        else {
            pieces.push(format!("// There is no source to show for {}.", quoted(name)));
            continue;
        };
        pieces.push(if last_path == Some(path) { code } else { format!("// src/{path}\n{code}") });
        last_path = Some(path);
    }
    if last_path.is_none() {
        refuse!(
            "There is no source to show for {}. Name a function that plays one of the games, \
             such as \"rpsls::winner\" or \"trapdoors::take_turn\".",
            quoted(names)
        );
    }
    Ok(Source(pieces.join("\n\n")))
}

/// Returns a top-level function or constant with the first paragraph of its doc comment. The other
/// paragraphs are for the API reference, and would fill the screen in a notebook.
fn cut_out(file: &str, name: &str) -> Option<String> {
    let item = tokens::find(file, "fn", name).or_else(|| tokens::find(file, "const", name))?;
    let above = file[item.whole.start..item.code_start].lines().map(str::trim);
    let (comment, attributes): (Vec<_>, Vec<_>) = above.partition(|line| line.starts_with("///"));
    let summary = comment.into_iter().take_while(|line| *line != "///");
    let code = file[item.code_start..item.whole.end].lines();
    Some(summary.chain(attributes).chain(code).collect::<Vec<_>>().join("\n"))
}

/// A piece of the library's code. See [`source`](crate::source).
#[derive(Clone)]
pub struct Source(String);

impl Source {
    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        // Jupyter colours Markdown's code blocks to suit its theme, even in an untrusted notebook.
        let mut fence = String::from("```");
        while self.0.contains(&fence) {
            fence.push('`');
        }
        // Jupyter wraps long lines of code mid-word, so the block is made as wide as its longest
        // line.
        let longest = self.0.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let room = format!("<div style=\"min-width:{}em\">", longest * 5 / 8 + 1);
        kernel::show("text/markdown", &format!("{room}\n\n{fence}rust\n{self}\n{fence}\n\n</div>"));
        kernel::show("text/plain", &self.0);
    }
}

// `Debug` also shows the highlighted code, because evcxr (the Rust kernel) uses it instead of
// `evcxr_display` if a cell's last line has the first `?` operator since the kernel started.
impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if in_notebook() {
            self.evcxr_display();
        }
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::{cut_out, find};

    #[test]
    fn a_deleted_helper_leaves_a_comment_and_the_rest_is_shown() {
        let files = [("game/a.rs", "fn kept() {}")];
        assert_eq!(
            find("game::kept, game::gone", &files).unwrap().to_string(),
            "// src/game/a.rs\nfn kept() {}\n\n// There is no source to show for \"game::gone\"."
        );
        assert!(find("game::gone, game::lost", &files).is_err());
    }

    #[test]
    fn the_listing_is_the_code_that_runs_however_it_is_laid_out() {
        let real = "fn roll() -> u32 {\n\tif true {\n}\nlet six = 6;\n    six\n}";
        let file = format!(
            "/*\nfn roll() -> u32 {{\n    1\n}}\n*/\n/// Rolls.\n///\n/// More.\n#[inline]\n\
             {real} // end\n\nfn next() {{\n}}\n"
        );
        for file in [file.replace('\n', "\r\n"), file] {
            assert_eq!(cut_out(&file, "roll").unwrap(), format!("/// Rolls.\n#[inline]\n{real}"));
        }
    }
}
