//! The name in a declaration, without its types and keywords.

use super::brackets::Node;
use super::tokens::Sort;
use crate::trapdoors::board_file::words::{is_in, shortened};

const KEYWORDS: &str = "const let var val final static public private protected readonly export \
    local pub mut auto unsigned int long short usize u8 u16 u32 u64 i32 i64 self this";

/// `const SNAKES: [u32; 2]` is "SNAKES", and `board["up"]` is "board up".
pub fn name_in(declaration: &[&Node]) -> String {
    let mut words = Vec::new();
    for node in declaration {
        match (node.sort(), &node.inside[..]) {
            // A type follows, unless this is the colon of Ruby's `:snakes`.
            (Sort::Colon, _) if !words.is_empty() => break,
            (Sort::Word | Sort::Text, _) => words.push(node.token.unquoted()),
            (Sort::Open('['), [key]) if key.sort() == Sort::Text => {
                words.push(key.token.unquoted())
            }
            _ => {}
        }
    }
    plain_name(&words.join(" "))
}

/// `private int self.goal` is "goal".
pub fn plain_name(name: &str) -> String {
    let mut words: Vec<_> = name.split([' ', '.']).collect();
    words.retain(|word| !word.is_empty() && !is_in(KEYWORDS, word));
    shortened(&words.join(" "))
}
