//! From tokens to a tree, in which each bracket holds what stands between it and its partner.

use std::mem;

use super::tokens::{Sort, Token};
use crate::error::{Result, refuse};
use crate::trapdoors::board_file::lookalikes::WHOLE_PROGRAM;

/// Far beyond any board, and far below what would overflow the stack.
const DEEPEST: usize = 50;

/// A token, or an opening bracket with all that it holds.
pub struct Node<'a> {
    /// A bracket's text runs up to and including its partner.
    pub token: Token<'a>,
    pub inside: Vec<Node<'a>>,
}

impl Node<'_> {
    pub fn sort(&self) -> Sort {
        self.token.sort
    }
}

pub fn tree<'a>(text: &'a str, tokens: &[Token<'a>]) -> Result<Vec<Node<'a>>> {
    let mut nodes = Vec::new();
    // Each bracket that is still open, with the nodes that came before it.
    let mut open: Vec<(Token, Vec<Node>)> = Vec::new();
    for &token in tokens {
        let (line, sign) = (token.line, token.text);
        match token.sort {
            Sort::Open(_) if open.len() == DEEPEST => {
                refuse!("On line {line}, more than {DEEPEST} brackets are open at once.")
            }
            Sort::Open(_) => open.push((token, mem::take(&mut nodes))),
            Sort::Close(shape) => match open.pop() {
                Some((first, before)) if first.sort == Sort::Open(shape) => {
                    let token = Token { text: &text[first.at..=token.at], ..first };
                    let inside = mem::replace(&mut nodes, before);
                    nodes.push(Node { token, inside });
                }
                Some((first, _)) => {
                    let opened = format!("`{}` on line {}", first.text, first.line);
                    return mismatch(&format!("{opened} is closed by `{sign}` on line {line}"));
                }
                None => return mismatch(&format!("`{sign}` on line {line} closes nothing")),
            },
            Sort::Unclosed => refuse!("The comment that opens on line {line} is never closed."),
            _ => nodes.push(Node { token, inside: Vec::new() }),
        }
    }
    match open.pop() {
        Some((first, _)) => {
            mismatch(&format!("`{}` on line {} is never closed", first.text, first.line))
        }
        None => Ok(nodes),
    }
}

fn mismatch<T>(fault: &str) -> Result<T> {
    refuse!("Its brackets do not match: {fault}. {WHOLE_PROGRAM}")
}
