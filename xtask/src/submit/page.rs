//! A notebook as an HTML page that needs no network and no other file.

use anyhow::{Context, Result};
use serde_json::Value;

use super::delimiters::{IN_PAGE, split};
use super::formulas::Typesetter;
use super::markdown::{self, escape};
use super::{Freshness, script};
use crate::notebook::{Notebook, excerpt, list, pattern, printable, text};
use crate::python::Python;

/// A Content Security Policy for the exported page. Whatever a cell holds, the grader's browser
/// will run no script and fetch nothing.
const POLICY: &str = "<meta http-equiv=\"Content-Security-Policy\" \
    content=\"default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'\">";

pub struct Page {
    pub html: String,
    /// The paths of the picture files that it embeds, relative to the notebook's folder.
    pub pictures: Vec<String>,
    /// A warning for each picture, formula or other content that the page could not show.
    pub warnings: Vec<String>,
}

impl Page {
    pub fn of(python: &Python, notebook: &Notebook, freshness: &Freshness) -> Result<Self> {
        let mut export = script::command(python, "page.py", notebook.folder());
        let made = script::run(export.arg(notebook.name()), &with_markdown_as_html(notebook))?;
        let mut warnings: Vec<_> =
            list(&made["warnings"]).iter().map(|warning| printable(&text(warning))).collect();

        let (page, mut typesetter) = (text(&made["html"]), Typesetter::new());
        let (head, body) = page.split_once("</head>").context("nbconvert wrote no HTML page.")?;
        let mut html =
            format!("{head}{POLICY}\n<style>\n{}</style>\n</head>", include_str!("page.css"));
        let plain = |words| escape(&pattern(r"\\([\\$])").replace_all(words, "$1"));
        let mut between = body.split("<!--text-->");
        for (part, before) in list(&made["texts"]).iter().zip(&mut between) {
            html += before;
            let (pieces, rest) = split(part["text"].as_str().unwrap_or_default(), IN_PAGE);
            for (words, formula) in pieces {
                let (tex, is_display) = without_delimiters(formula);
                html += &plain(words);
                html += &typesetter.html(tex, is_display).unwrap_or_else(|why| {
                    let (cell, start, why) =
                        (&part["cell"], excerpt(tex), excerpt(&why.to_string()));
                    warnings.push(format!(
                        "Cell {cell} has a formula, `{start}`, that is shown as typed ({why})."
                    ));
                    format!("<code>{}</code>", escape(tex))
                });
            }
            html += &plain(rest);
        }
        html.extend(between);
        mark_stale_outputs(&mut html, notebook, freshness);
        Ok(Self { html, pictures: serde_json::from_value(made["pictures"].clone())?, warnings })
    }
}

/// Lists the stale outputs at the top of the page, and labels each, since a PDF numbers no cells.
fn mark_stale_outputs(html: &mut String, notebook: &Notebook, freshness: &Freshness) {
    if freshness.stale.is_empty() {
        return;
    }
    for (number, _) in &freshness.stale {
        let cell = format!(r#"<div [^>]*id="cell-id={number}"[^>]*>"#);
        let label = format!(r#"$0<p class="stale-label">Cell {number} is out of date</p>"#);
        *html = pattern(&cell).replace(html, label).into();
    }
    let faults = freshness.faults(notebook);
    let items: String = faults.iter().map(|fault| format!("<li>{}</li>", escape(fault))).collect();
    let items = pattern("`([^`<]*)`").replace_all(&items, "<code>$1</code>");
    let notice = format!(
        "<main><div class=\"stale-notice\"><b>Some outputs are out of date.</b> The code that was \
         handed in may give other results. Each is labelled below.<ul>{items}</ul></div>"
    );
    *html = html.replacen("<main>", &notice, 1);
}

/// A formula's LaTeX, and whether it stands on a line of its own.
fn without_delimiters(formula: &str) -> (&str, bool) {
    match formula.as_bytes() {
        [b'$', b'$', ..] | [b'\\', b'[', ..] => (&formula[2..formula.len() - 2], true),
        [b'\\', b'(', ..] => (&formula[2..formula.len() - 2], false),
        [b'$', ..] => (&formula[1..formula.len() - 1], false),
        _ => (formula, true),
    }
}

/// A copy of the notebook with its Markdown turned into HTML, both in cells and in outputs.
fn with_markdown_as_html(notebook: &Notebook) -> Value {
    let render = |source: &mut Value| *source = markdown::html(&text(source)).into();
    let mut copy = notebook.json.clone();
    for cell in copy["cells"].as_array_mut().into_iter().flatten() {
        if cell["cell_type"] == "markdown" {
            render(&mut cell["source"]);
        }
        let outputs = cell.get_mut("outputs").and_then(Value::as_array_mut).into_iter().flatten();
        outputs.filter_map(|one| one.get_mut("data")?.get_mut("text/markdown")).for_each(render);
    }
    copy
}
