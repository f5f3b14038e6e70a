//! The rows above a table, which may say anything as long as no jump is lost or turned by it.

use super::header::Header;
use super::row::Row;
use crate::error::{Result, refuse};
use crate::trapdoors::board_file::prose::{count_numbers, joined_numbers, seems_to_list_jumps};
use crate::trapdoors::board_file::settings::Settings;
use crate::trapdoors::board_file::words::{Kind, Role, is_in};

pub const MEND: &str = "Head the jumps with \"from\" and \"to\", and start a title with \"# \".";

/// The titles, and the table under them. That begins with its header, or if it has none with the
/// first row that could be a jump, even a mistyped one.
pub fn split_off(rows: &[Row]) -> (&[Row], &[Row]) {
    let header = rows.iter().position(Header::is_meant_by);
    rows.split_at(header.or_else(|| rows.iter().position(could_be_a_jump)).unwrap_or(rows.len()))
}

fn could_be_a_jump(row: &Row) -> bool {
    let is_half_of_one = row.roles.len() <= 2 && !row.numbers.is_empty();
    let starts_like_one = matches!(row.roles[0], Role::Number | Role::Mistyped);
    let is_labelled = row.label().is_some() && row.numbers.len() == 2;
    !row.roles.contains(&Role::Goal)
        && (row.has_a_pair() || is_half_of_one || starts_like_one || is_labelled)
}

/// Takes the settings in the titles, and refuses a title that could be a part of the table.
pub fn read(titles: &[Row], table: &[Row], settings: &mut Settings) -> Result<()> {
    let is_headed = table.first().is_some_and(Header::is_meant_by);
    let widest = table.iter().map(|row| row.roles.len()).max();
    for title in titles {
        let line = title.as_line();
        if settings.take_title(&line)? {
            continue;
        }
        let mut is_doubtful = title.has_a_pair() || seems_to_list_jumps(&line.text);
        // No header says where the table begins, so more titles could belong to it.
        if !is_headed {
            is_doubtful |= title.numbers.len() > 1 || joined_numbers(&line.text) > 0;
            is_doubtful |= match widest {
                Some(widest) => could_be_a_header(title, widest),
                None => could_be_what_is_left(title, &line.text),
            };
        }
        if is_doubtful {
            refuse!("{title} could be a title, a jump, or a header in unknown words. {MEND}");
        }
    }
    Ok(())
}

/// With no jump below it, a title with numbers may be what is left of the only ones.
fn could_be_what_is_left(title: &Row, text: &str) -> bool {
    match count_numbers(text) {
        0 => false,
        1 => !title.numbers.is_empty() || Kind::named_in(text).is_some(),
        _ => true,
    }
}

/// A header in unknown words might turn every jump round.
fn could_be_a_header(title: &Row, widest_row: usize) -> bool {
    let mut words: Vec<_> = title.filled().into_iter().map(str::to_lowercase).collect();
    words.sort_unstable();
    // Between spaces, "Landing square Launch square" has more words than columns.
    let repeats_a_word = words.windows(2).any(|two| two[0] == two[1] && two[0].len() > 3);
    let names_an_end = words.iter().any(|word| is_in("top bottom head tail foot", word));
    words.len() >= 2
        && (!title.is_words || words.len() <= widest_row || repeats_a_word || names_an_end)
}
