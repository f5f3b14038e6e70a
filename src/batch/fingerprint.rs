//! Decides whether look-up tables may stand in for the code in a `game/` folder.
//!
//! The tables repeat what our own functions do, so they would ignore an edit to those. They are
//! used only while that code has our tokens. Only a hash of the tokens is
//! kept, so that a starter holds no copy of the answers.

use crate::base::tokens;

/// The code that one game's tables replace.
pub(crate) struct GameCode {
    /// The text of the files that hold it.
    pub(crate) files: &'static [&'static str],
    /// The function that plays one game. Whatever it uses in `files` counts as part of it.
    pub(crate) entry_point: &'static str,
    /// The items that the tables are filled in from, which may therefore be edited.
    pub(crate) tabulated: &'static [&'static str],
    /// What [`GameCode::fingerprint`] returns for our own code.
    pub(crate) our_fingerprint: u64,
}

impl GameCode {
    /// Whether the entry point and all that it uses are ours, but for the tabulated items.
    pub(crate) fn is_ours(&self) -> bool {
        self.fingerprint() == self.our_fingerprint
    }

    /// A table holds one result for each input, so it cannot follow a function that draws random
    /// numbers or keeps a `static`.
    pub(crate) fn can_be_tabulated(&self) -> bool {
        let code = self.used_by(self.tabulated, &[]).join(" ").replace("' static", "");
        !code.split(' ').any(|token| ["rand", "Seed", "static"].contains(&token))
    }

    /// The 64-bit FNV-1a hash, which is the same on every platform and in every version of Rust.
    fn fingerprint(&self) -> u64 {
        let code = self.used_by(&[self.entry_point], self.tabulated).join("\n");
        code.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }

    /// The code of the items called `first`, of the items that they name, and so on. It is sorted,
    /// so that moving an item changes nothing.
    fn used_by(&self, first: &[&str], except: &[&str]) -> Vec<String> {
        let mut unused = Vec::new();
        for (file, text) in self.files.iter().enumerate() {
            let items = tokens::items(text).into_iter().filter(|item| item.is_compiled);
            unused.extend(items.map(|item| (file, item.name, item.keyword, &text[item.whole])));
        }
        let mut used = Vec::new();
        let mut names = Vec::from_iter(first.iter().map(|&name| (None, name)));
        while let Some((named_in, name)) = names.pop() {
            let found = unused.extract_if(.., |&mut (file, item_name, keyword, code)| {
                // An import or a macro may define several names, all for its own file.
                if keyword == "use" || item_name == "!" {
                    named_in == Some(file) && words(code).any(|word| word == name)
                } else {
                    item_name == name && !except.contains(&name)
                }
            });
            for (file, _, keyword, code) in found {
                used.push(without_layout(code));
                if keyword != "use" {
                    names.extend(words(code).map(|word| (Some(file), word)));
                } else if words(code).any(|word| word == "as") {
                    // The item goes by another name in its own file.
                    names.extend(words(code).map(|word| (None, word)));
                }
            }
        }
        used.sort();
        used
    }
}

/// The names and keywords in some code.
fn words(code: &str) -> impl Iterator<Item = &str> {
    let texts = tokens::tokens(code).into_iter().map(|token| token.text);
    texts.filter(|text| text.starts_with(|first: char| first.is_alphabetic() || first == '_'))
}

/// The tokens with a space between each two. Comments and trailing commas are dropped, and so is
/// the white space in strings, whose lines may be indented or end in CRLF.
fn without_layout(code: &str) -> String {
    let texts = tokens::tokens(code).into_iter().map(|token| token.text);
    let texts = texts.filter(|text| !text.starts_with("///"));
    let texts: Vec<String> = texts.map(|text| text.split_whitespace().collect()).collect();
    texts.join(" ").replace(", )", ")").replace(", ]", "]").replace(", }", "}")
}

#[cfg(test)]
impl GameCode {
    /// Fails unless the tables are in use, and says how to put them back in use.
    pub(crate) fn assert_is_ours(&self, file: &str) {
        assert!(
            self.is_ours(),
            "`{}`, or something that it uses, has changed, so large runs no longer use the look-up \
             tables. If you changed the game's rules, that is right: leave it so. If every seed \
             still gives the same games, put this in {file}, and see that `files` there still has \
             all the code:\n\n    our_fingerprint: {:#018x},\n\nThen `cargo test --test library \
             simulation` compares the tables with the new code.",
            self.entry_point,
            self.fingerprint()
        );
        assert!(self.can_be_tabulated());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "use rules::{die as roll, step};\nconst LIMIT: u32 = 9;\n\
                        fn play() { for _ in 0..LIMIT { step(roll(), \"a\n b\") } }\nfn show() { 1 }";
    const RULES: &str = "use a::Board;\nfn die() { Die::new() }\nimpl Die { fn new() { 6 } }\n\
                         fn step(_: Board, _: &'static str) { bounce() }\nfn bounce() { 2 }";

    fn edited(old: &str, new: &str) -> GameCode {
        assert!(GAME.contains(old) || RULES.contains(old), "{old}");
        let files = [GAME, RULES].map(|file| &*file.replace(old, new).leak()).to_vec().leak();
        GameCode { files, entry_point: "play", tabulated: &["step"], our_fingerprint: 0 }
    }

    fn is_noticed(old: &str, new: &str) -> bool {
        edited(old, new).fingerprint() != edited(old, old).fingerprint()
    }

    #[test]
    fn an_edit_to_the_game_or_to_anything_that_it_uses_is_noticed() {
        assert!(is_noticed("0..LIMIT", "1..LIMIT"));
        assert!(is_noticed("= 9", "= 8"));
        assert!(is_noticed("{ 6 }", "{ 7 }"));
        assert!(is_noticed("step};", "other as step};"));
        assert!(is_noticed("fn die()", "#[cfg(any())] fn die()"));
    }

    #[test]
    fn layout_comments_other_items_and_the_tabulated_function_may_change() {
        assert!(!is_noticed("\n", "\r\n    "));
        assert!(!is_noticed("fn play() {", "/// Plays.\nfn play ( ) { /* a */ // b\n"));
        assert!(!is_noticed("step};", "step,};"));
        assert!(!is_noticed("{ 1 }", "{ 0 }"));
        assert!(!is_noticed("{ 2 }", "{ 3 }"));
        assert!(!is_noticed("{ bounce() }", "{ 0 }"));
        assert!(!is_noticed("a::Board", "a::{Board, Jump}"));
    }

    #[test]
    fn a_function_whose_result_may_vary_is_not_tabulated() {
        assert!(edited("{ 6 }", "{ rand::random() }").can_be_tabulated());
        for varying in [
            "{ rand::random() }",
            "{ random() } use rand::random;",
            "{ CALLS.get() } static CALLS: A = A;",
            "{ CALLS.get() } thread_local! { static CALLS: A = A; }",
        ] {
            assert!(!edited("{ 2 }", varying).can_be_tabulated(), "{varying}");
        }
    }
}
