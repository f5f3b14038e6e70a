//! Decides whether large simulations may read results from precomputed look-up tables, which is
//! faster than calling the functions in a `game/` folder.
//!
//! The look-up tables reproduce the original game code, so they would ignore a student's edit. They
//! are therefore used only while the code in `game/` and `base/random/` is unchanged. That is
//! tested by a hash of the code, its *fingerprint*, since a copy would give the answers away.
//!
//! A file that a student adds to `game/` need not be hashed. It is compiled only if a hashed file
//! gains a `mod` line for it, and that line already changes the hash.

use crate::base::tokens;
use crate::text::stable_hash;

const RANDOM_FILES: [&str; 5] = [
    include_str!("../base/random/generator.rs"),
    include_str!("../base/random/mod.rs"),
    include_str!("../base/random/openings.rs"),
    include_str!("../base/random/seed.rs"),
    include_str!("../base/random/stream.rs"),
];

/// A hash of the code in the files of one `game/` folder, and in those of `random/`.
pub(crate) fn fingerprint(game_files: &[&str]) -> u64 {
    let code: String = game_files.iter().chain(&RANDOM_FILES).map(|file| code_of(file)).collect();
    stable_hash(&code)
}

/// Returns a source file's tokens, with a space after each, to be hashed to detect a student's
/// edits. Tests are left out, since students' projects have none. So are comments, trailing commas
/// and the white space in strings, which an editor may change.
fn code_of(file: &str) -> String {
    let tests: Vec<_> = tokens::items(file).into_iter().filter(|item| !item.is_compiled).collect();
    let mut code = String::new();
    for token in tokens::tokens(file) {
        let is_in_a_test = tests.iter().any(|item| item.whole.contains(&token.start));
        if !is_in_a_test && !token.text.starts_with("///") {
            code.extend(token.text.split_whitespace());
            code.push(' ');
        }
    }
    code.replace(", )", ")").replace(", ]", "]").replace(", }", "}")
}

/// Panics unless the files hash to `ours`, the stored hash of the unedited game code. The panic's
/// message says how to update the stored hash.
#[cfg(test)]
pub(crate) fn assert_is_ours(game: &str, game_files: &[&str], ours: u64) {
    let found = fingerprint(game_files);
    assert!(
        found == ours,
        "src/{game}/game or src/base/random has changed, so large runs no longer use the look-up \
         tables. If you changed the game's rules, that is right: leave it so. If every seed still \
         gives the same games, put this in src/{game}/simulate/edits.rs:\n\n    \
         const OUR_FINGERPRINT: u64 = {found:#018x};\n\nThen `cargo test --test library \
         simulation` compares the tables with the new code."
    );
}

#[cfg(test)]
mod tests {
    use super::fingerprint;

    const FILE: &str = "#![allow(unused)]\nuse rules::{roll, step};\n\
                        fn play() { step(roll(), \"a\n b\") }\nfn show() { 1 }";

    fn is_noticed(old: &str, new: &str) -> bool {
        assert!(FILE.contains(old), "{old}");
        fingerprint(&[&FILE.replace(old, new)]) != fingerprint(&[FILE])
    }

    #[test]
    fn any_edit_to_the_code_is_noticed() {
        assert!(is_noticed("{ 1 }", "{ 0 }"));
        assert!(is_noticed("use", "mod helper; use"));
        assert!(is_noticed("allow", "deny"));
        assert!(is_noticed("fn show", "#[cfg(any())] fn show"));
    }

    #[test]
    fn layout_comments_and_tests_may_change() {
        assert!(!is_noticed("\n", "\r\n    "));
        assert!(!is_noticed("fn play() {", "/// Plays.\nfn play ( ) { /* a */ // b\n"));
        assert!(!is_noticed("step};", "step,};"));
        assert!(!is_noticed("{ 1 }", "{ 1 }\n/// Tests.\n#[cfg(test)] mod tests { fn a() {} }"));
    }
}
