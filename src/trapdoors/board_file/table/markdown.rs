//! The headings of Markdown tables, which anywhere else would be comments.

use std::collections::HashSet;

use super::commented::is_a_comment;
use super::row::Row;
use crate::trapdoors::board_file::prose::Line;
use crate::trapdoors::board_file::words::{Role, shortened};

/// Gives the top row of each table the last heading such as "## Snakes" above it.
pub fn mark_headings(text: &str, rows: &mut [Row]) {
    let above_rules = (1..).zip(text.lines().skip(1)).filter(|(_, next)| is_a_rule(next));
    let top_lines: HashSet<usize> = above_rules.map(|(line, _)| line).collect();

    let (mut tops, mut last) = (Vec::new(), None);
    for row in rows {
        if is_a_comment(row) {
            last = as_heading(row).or(last);
        } else if top_lines.contains(&row.line) {
            row.heading = last.take();
            tops.push(row);
        } else if row.as_heading().is_some() || row.numbers.len() > 1 {
            last = None;
        }
    }
    // "# My snake game" is the board's title, unless other tables have headings too.
    if let [first, others @ ..] = &mut tops[..]
        && others.iter().all(|top| top.heading.is_none())
    {
        first.heading.take_if(|heading| Role::of(&heading.text).as_kind().is_none());
    }
}

/// "|---|--:|".
fn is_a_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

fn as_heading(comment: &Row) -> Option<Line> {
    let line = comment.as_line();
    let name = line.text.trim_start_matches('#').strip_prefix(' ')?;
    Some(Line { text: shortened(name), ..line })
}
