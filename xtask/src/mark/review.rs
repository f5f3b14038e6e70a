//! `review.html`: the whole class's work on one page, which has no script and loads nothing.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::report::Part;
use super::student::{Student, Work};
use super::write_up::{WriteUp, shortened};
use crate::notebook::pattern;
use crate::submit::markdown::{self, escape};

/// The page's Content Security Policy. Students' text is escaped, but if any HTML slips through,
/// this still stops it from running scripts or loading anything.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

pub fn page(games: &[&str], students: &[Student]) -> String {
    let (mut to_look_at, mut rows, mut entries) = (String::new(), String::new(), String::new());
    for (index, student) in students.iter().enumerate() {
        let link = format!("<a href=\"#student-{index}\">{}</a>", escape(&student.name_and_id()));
        if !student.notes.is_empty() {
            to_look_at += &format!("<tr><th>{link}</th><td>{}</td></tr>\n", notes(student));
        }
        let scores = games.iter().map(|game| format!("<td>{}</td>", student.score_in_words(game)));
        let late = if student.is_late { "late" } else { "" };
        rows += &format!("<tr><th>{link}</th>{}<td>{late}</td></tr>\n", scores.collect::<String>());
        entries += &entry(index, student);
    }
    format!(
        include_str!("review.html"),
        policy = POLICY,
        style = include_str!("review.css"),
        noted = students.iter().filter(|student| !student.notes.is_empty()).count(),
        total = students.len(),
        to_look_at = to_look_at,
        games = games.join("</th><th>"),
        rows = rows,
        entries = entries,
    )
}

fn notes(student: &Student) -> String {
    student.notes.iter().map(|note| format!("<p>{}</p>", escape(note))).collect()
}

fn entry(index: usize, student: &Student) -> String {
    let mut html = format!(
        "<article id=\"student-{index}\"><header><h2>{}</h2><span>{}{}</span>\
         <a href=\"#top\">top</a></header><div class=\"notes\">{}</div>\n",
        escape(&student.name_and_id()),
        if student.is_late { "late · " } else { "" },
        escape(&student.source),
        notes(student),
    );
    for (game, Work { report, write_up, listings }) in &student.games {
        html += &format!("<section><h3>{game}: {}</h3>", student.score_in_words(game));
        html += &write_up.as_ref().map(name_and_seed).unwrap_or_default();
        html += &verdicts(&report.parts);
        html += &write_up.as_ref().map(charts_and_conclusion).unwrap_or_default();
        html += &functions(listings, write_up.as_ref());
        html += "</section>\n";
    }
    html + "</article>\n"
}

fn name_and_seed(write_up: &WriteUp) -> String {
    let name = match write_up.name_cell.as_str() {
        "" => "<p class=\"missing\">The name cell is not filled in.</p>".into(),
        lines => inert_markdown(lines),
    };
    let seed = escape(write_up.seed.as_deref().unwrap_or("not found"));
    format!("<div class=\"name prose\">{name}<p><strong>Seed:</strong> {seed}</p></div>")
}

fn verdicts(parts: &[Part]) -> String {
    let (mut chips, mut details, mut examples) = (String::new(), String::new(), String::new());
    for part in parts {
        let (name, status) = (escape(&part.name), escape(&part.status));
        chips += &format!("<li class=\"{status}\"><code>{name}</code> {status}</li>");
        if !part.has_passed() && !part.is_unwritten() {
            details += &format!("<p class=\"detail\"><b>{name}:</b> {}</p>", escape(&part.detail));
        }
        for (caption, screen) in &part.examples {
            let (caption, screen) = (escape(caption), escape(screen));
            examples +=
                &format!("<figure><figcaption>{caption}</figcaption><pre>{screen}</pre></figure>");
        }
    }
    format!("<ul class=\"parts\">{chips}</ul>{details}<div class=\"row\">{examples}</div>")
}

fn charts_and_conclusion(write_up: &WriteUp) -> String {
    let mut charts = String::new();
    for (function, png) in &write_up.charts {
        let function = escape(function);
        charts += &match png.as_ref().map(|png| BASE64_STANDARD.encode(png)) {
            Some(png) => format!("<img alt=\"{function}\" src=\"data:image/png;base64,{png}\">"),
            None => format!("<p class=\"missing\">No chart from {function} can be shown.</p>"),
        };
    }
    let conclusion = match write_up.conclusion.as_deref() {
        None => format!(
            "<p class=\"missing\">No conclusion was found. The notebook's last text is:</p>{}",
            inert_markdown(&write_up.last_text)
        ),
        Some("") => "<p class=\"missing\">No conclusion is written.</p>".into(),
        Some(words) => inert_markdown(words),
    };
    format!(
        "<div class=\"row\">{charts}</div><blockquote class=\"prose\">{conclusion}</blockquote>"
    )
}

/// Returns collapsed HTML listings of the graded functions, the student's helper functions, and any
/// notebook cell that defines a function.
fn functions(listings: &[(String, String)], write_up: Option<&WriteUp>) -> String {
    let mut html = String::new();
    let mut fold = |title: &str, code: &str| {
        let (title, code) = (escape(title), escape(&shortened(code)));
        html += &format!("<details><summary>{title}</summary><pre>{code}</pre></details>");
    };
    for (title, code) in listings {
        fold(title, code);
    }
    let mut cells: Vec<_> = write_up.iter().flat_map(|it| &it.functions).map(|it| &it.1).collect();
    cells.dedup();
    for code in cells {
        fold("a cell of the notebook", code);
    }
    format!("<div class=\"code\">{html}</div>")
}

/// Renders a student's Markdown with its HTML shown as text, and without links or pictures.
fn inert_markdown(source: &str) -> String {
    // Hide each `<` behind a private-use Unicode character while the Markdown is rendered, so that
    // the student's HTML is not taken for tags. It comes back as `&lt;`.
    let html = markdown::html(&source.replace('<', "\u{e000}"));
    pattern(r"</?(a|img|input)\b[^>]*>").replace_all(&html, "").replace('\u{e000}', "&lt;")
}
