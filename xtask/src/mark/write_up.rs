//! What the marker reads in a student's notebook. Notebooks are untrusted, so only plain text and
//! PNG images are taken, each up to a limit.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::notebook::{Cell, Notebook, list, pattern, text};

const LONGEST_NAME_CELL: usize = 600;
const LONGEST_TEXT: usize = 10_000;
const MAX_FUNCTIONS: usize = 20;
const MAX_CHART_BYTES: usize = 500_000;
const MAX_CHART_PIXELS: u32 = 4000;

pub struct WriteUp {
    /// The Markdown lines that the student changed or added in the cell for their name and course.
    pub name_cell: String,
    pub seed: Option<String>,
    /// For each required chart: the name of the function that draws it, and the PNG image if found.
    pub charts: Vec<(String, Option<Vec<u8>>)>,
    /// The student's words under the heading "My conclusion", or `None` if that heading is gone.
    pub conclusion: Option<String>,
    /// The notebook's last Markdown cell, which probably is the conclusion if the heading is gone.
    pub last_text: String,
    /// Each graded function's status, as shown in the table of checks saved in the notebook.
    pub table: BTreeMap<String, String>,
    /// The name of each function that a cell defines, with the code of that cell.
    pub functions: Vec<(String, String)>,
}

impl WriteUp {
    /// Reads the student's notebook for a game. `own` is the teacher's version of that notebook.
    pub fn read(uploads: &[Value], game: &str, own: &Notebook) -> Result<Self> {
        let notebook = find(uploads, game, own)?;
        let asked_for = list(&own.json["metadata"]["parlor"]["charts"]).iter().map(text);
        let texts = notebook.cells().filter(|cell| cell.json["cell_type"] == "markdown");
        Ok(Self {
            name_cell: format!("{:.LONGEST_NAME_CELL$}", name_cell(&notebook, own)),
            seed: seed(&notebook),
            charts: asked_for.map(|it| (it.clone(), chart(&notebook, &it))).collect(),
            conclusion: notebook.conclusion().map(|words| shortened(&words)),
            last_text: shortened(&texts.last().map(Cell::source).unwrap_or_default()),
            table: table(&notebook, game),
            functions: functions(&notebook),
        })
    }
}

/// Finds the student's notebook for `game`: the first whose metadata shows that it is that
/// assignment's, even if it was renamed, or else the first with the game in its file name.
fn find(uploads: &[Value], game: &str, own: &Notebook) -> Result<Notebook> {
    let kind = |notebook: &Notebook| notebook.json["metadata"]["parlor"]["game"].clone();
    let mut by_name = None;
    for upload in uploads {
        let name = text(&upload["name"]);
        let notebook = match upload["copy"].as_str() {
            Some(copy) => Notebook::parse(name.as_ref(), &fs::read(copy)?)
                .map_err(|_| anyhow!("the notebook {name} is damaged")),
            None => Err(anyhow!("the notebook {name} was not read: {}", text(&upload["fault"]))),
        };
        if notebook.as_ref().is_ok_and(|notebook| kind(notebook) == kind(own)) {
            return notebook;
        }
        if by_name.is_none() && (name.to_lowercase().contains(game) || notebook.is_err()) {
            let is_other_game = |other: &&str| *other != game && name.contains(other);
            by_name = Some(notebook).filter(|_| !super::GAMES.iter().any(is_other_game));
        }
    }
    let Some(notebook) = by_name else { bail!("there is no notebook") };
    notebook
}

fn name_cell(notebook: &Notebook, own: &Notebook) -> String {
    let first_text = |notebook: &Notebook| {
        let texts = notebook.cells().filter(|cell| cell.json["cell_type"] == "markdown");
        let texts: Vec<_> = texts.map(Cell::source).collect();
        texts.iter().find(|it| it.contains("Name:")).or(texts.first()).cloned().unwrap_or_default()
    };
    let (theirs, handed_out) = (first_text(notebook), first_text(own));
    let lines = theirs.lines().map(str::trim).filter(|line| !handed_out.contains(line));
    lines.collect::<Vec<_>>().join("  \n")
}

/// Returns the random seed that the student used. It is read from the last chart's text, since the
/// code may say only `Seed::fresh()`. Without a chart, it is read from `Seed::new(…)`.
fn seed(notebook: &Notebook) -> Option<String> {
    let number_in = |text: String, before: &str| {
        Some(pattern(&format!(r"{before}(\d[\d_]{{0,30}})")).captures(&text)?[1].to_string())
    };
    let charts = notebook.code_cells().filter(|cell| cell.has_tag("chart"));
    let stated = charts.filter_map(|it| number_in(text(&it.shown()?["text/plain"]), "of seed "));
    let mut cells = notebook.code_cells().filter(|cell| cell.has_tag("parameters"));
    stated.last().or_else(|| number_in(cells.next()?.code(), r"Seed::new\(\s*"))
}

/// Returns the PNG image from the last cell that calls the plotting `function`. Cells tagged
/// `chart`, which came with the notebook, are preferred to cells that the student added.
fn chart(notebook: &Notebook, function: &str) -> Option<Vec<u8>> {
    let cells = notebook.code_cells().filter(|cell| cell.source().contains(function));
    let cell = cells.max_by_key(|cell| cell.has_tag("chart"))?;
    let png = BASE64_STANDARD.decode(cell.chart()?.replace(char::is_whitespace, "")).ok()?;
    // A small PNG file can decode to a huge image, so also limit the width and height in its
    // header.
    let sides = png.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")?.get(..8)?.as_chunks().0;
    let is_small = sides.iter().all(|&side| u32::from_be_bytes(side) <= MAX_CHART_PIXELS);
    (is_small && png.len() <= MAX_CHART_BYTES).then_some(png)
}

fn table(notebook: &Notebook, game: &str) -> BTreeMap<String, String> {
    let Some(cell) = notebook.check_table() else { return BTreeMap::new() };
    let shown = cell.shown().map_or(cell.stream("stdout"), |forms| text(&forms["text/plain"]));
    let statuses = "passed|failed|not written|waiting|not checked";
    let row = pattern(&format!(r"(?m)^  {game}::(\w+) +({statuses})"));
    row.captures_iter(&shown).map(|row| (row[1].into(), row[2].into())).collect()
}

fn functions(notebook: &Notebook) -> Vec<(String, String)> {
    let (head, mut functions) = (pattern(r"\bfn\s+(\w{1,100})"), Vec::new());
    for cell in notebook.code_cells() {
        let code = cell.code();
        for found in head.captures_iter(&code).take(MAX_FUNCTIONS - functions.len()) {
            functions.push((found[1].to_string(), shortened(&cell.source())));
        }
    }
    functions
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}\n\n… (the rest is left out)", &text[..end]),
        None => text.into(),
    }
}
