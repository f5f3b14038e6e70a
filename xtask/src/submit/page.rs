//! A notebook as an HTML page that needs no network and no other file.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::formulas::Typesetter;
use crate::notebook::{Notebook, excerpt, list, text};
use crate::process::read;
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
        let mut input = tempfile::tempfile()?;
        input.write_all(&notebook.clone().without_compile_notices().to_bytes()?)?;
        input.rewind()?;
        let mut export = python.command();
        export.arg(checkout.join("xtask/jupyter/page.py")).arg(notebook.name());
        let made = read(export.stdin(input).current_dir(notebook.folder()))?;
        let made: Value = serde_json::from_str(&made)?;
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
            html += &typesetter.mathml(&tex, formula["is_display"] == true).unwrap_or_else(|why| {
                let (start, why) = (excerpt(&tex), excerpt(&why.to_string()));
                let what = format!("has a formula, `{start}`, that is shown as typed ({why}).");
                warnings.push(of_cell(formula, &what));
                format!("<code>{}</code>", tex.replace('&', "&amp;").replace('<', "&lt;"))
            });
        }
        html.extend(between);
        Ok(Self { html, pictures: serde_json::from_value(made["pictures"].clone())?, warnings })
    }
}
