//! Decides whether look-up tables may stand in for the code in a `game/` folder.
//!
//! The tables repeat what our own functions do, so they would ignore an edit to those. They are
//! used only while all of that folder and of `random/` has our tokens. Only a hash of the tokens is
//! kept, so that a starter holds no copy of the answers.
//!
//! A student's new file needs no entry in a list of files. It is compiled only if a listed file
//! declares it, and that declaration is an edit.

use crate::base::tokens;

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
    // This is the FNV-1a hash, which is the same on every platform and in every version of Rust.
    code.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// A file's tokens, with a space after each. Tests are dropped, since a starter has none. So is
/// what an editor may change: comments, trailing commas, and the white space in strings.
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

/// Fails unless the lists of files are whole and `ours` is their fingerprint.
#[cfg(test)]
pub(crate) fn assert_is_ours(game: &str, game_files: &[&str], ours: u64) {
    let mut folders = vec![format!("src/{game}/game").into(), "src/base/random".into()];
    while let Some::<std::path::PathBuf>(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let is_listed = game_files.iter().chain(&RANDOM_FILES).any(|file| *file == text);
                assert!(is_listed, "The fingerprint's list of files lacks {}.", path.display());
            }
        }
    }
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
