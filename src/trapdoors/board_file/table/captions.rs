//! A row such as "Snakes,,Ladders," above a header, which names the lists that stand side by side.

use super::row::{Caption, Row};
use crate::trapdoors::board_file::words::shortened;

/// Gives each row the cells of the row above it, if it has room for two lists and those cells could
/// name them. They count only if it turns out to be the header of several.
pub fn mark(rows: &mut [Row]) {
    for at in 1..rows.len() {
        let (above, row) = (&rows[at - 1], &rows[at]);
        let are_words = above.numbers.is_empty() && row.numbers.is_empty();
        if are_words && !above.is_words && above.roles.len() >= 2 && row.roles.len() >= 4 {
            let filled = above.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
            let captions = filled.map(|(column, name)| Caption { column, name: shortened(name) });
            rows[at].captions = captions.collect();
        }
    }
}

/// The caption of a column. As in merged cells, each reaches up to the next.
pub fn over(row: &Row, column: usize) -> &str {
    let to_the_left = row.captions.partition_point(|caption| caption.column <= column);
    row.captions[..to_the_left].last().map_or("", |caption| &caption.name)
}
