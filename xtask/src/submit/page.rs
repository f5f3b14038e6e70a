//! A notebook as an HTML page that needs no network and no other file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::formulas::Typesetter;
use super::{markdown, script};
use crate::notebook::{Notebook, excerpt, list, text};
use crate::python::Python;

/// Whatever a cell holds, the grader's browser runs no script and fetches nothing.
const POLICY: &str = "<meta http-equiv=\"Content-Security-Policy\" \
    content=\"default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'\">";

pub struct Page {
    pub html: String,
    /// The files of its pictures, from the notebook's folder.
    pub pictures: Vec<PathBuf>,
    /// What could not be shown.
    pub warnings: Vec<String>,
}

impl Page {
    pub fn of(checkout: &Path, python: &Python, notebook: &Notebook) -> Result<Self> {
        let mut export = script::command(checkout, python, "page.py");
        let made = script::run(export.arg(notebook.name()), &with_markdown_as_html(notebook))?;
        let of_cell = |part: &Value, what: &str| format!("Cell {} {what}", part["cell"]);
        let mut warnings: Vec<_> = (list(&made["warnings"]).iter())
            .map(|warning| of_cell(warning, &text(&warning["text"]).replace(char::is_control, "")))
            .collect();

        let (page, mut typesetter) = (text(&made["html"]), Typesetter::new());
        let (head, body) = page.split_once("</head>").context("nbconvert wrote no HTML page.")?;
        let mut html =
            format!("{head}{POLICY}\n<style>\n{}</style>\n</head>", include_str!("page.css"));
        let mut between = body.split("<!--formula-->");
        for (formula, before) in list(&made["formulas"]).iter().zip(&mut between) {
            let tex = text(&formula["tex"]);
            html += before;
            html += &typesetter.html(&tex, formula["is_display"] == true).unwrap_or_else(|why| {
                let (start, why) = (excerpt(&tex), excerpt(&why.to_string()));
                let what = format!("has a formula, `{start}`, that is shown as typed ({why}).");
                warnings.push(of_cell(formula, &what));
                format!("<code>{}</code>", markdown::escape(&tex))
            });
        }
        html.extend(between);
        Ok(Self { html, pictures: serde_json::from_value(made["pictures"].clone())?, warnings })
    }
}

/// A copy with HTML wherever it had Markdown, in cells and in outputs.
fn with_markdown_as_html(notebook: &Notebook) -> Notebook {
    let render = |source: &mut Value| *source = markdown::html(&text(source)).into();
    let mut copy = notebook.clone();
    for cell in copy.json["cells"].as_array_mut().into_iter().flatten() {
        if cell["cell_type"] == "markdown" {
            render(&mut cell["source"]);
        }
        let outputs = cell.get_mut("outputs").and_then(Value::as_array_mut).into_iter().flatten();
        outputs.filter_map(|one| one.get_mut("data")?.get_mut("text/markdown")).for_each(render);
    }
    copy
}
