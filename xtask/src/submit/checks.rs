//! What a saved notebook tells without a kernel. `docs/code.md` lists the marks that are read.

use super::outcome::Outcome;
use super::replay::{SCRIPTED_MARK, has_answers};
use crate::notebook::{Cell, Notebook, excerpt, list, text};

pub const RUN_ALL: &str = "Choose Run > Restart Kernel and Run All Cells, then save.";
pub const MEND: &str = "Mend or delete the cell, run it again, then save.";

/// The type of output in which the library says what a grader would miss.
const WARNING_TYPE: &str = "text/x-parlor-warning";

/// Why the notebook cannot be handed in, each with its remedy.
pub fn faults(notebook: &Notebook) -> Vec<String> {
    let fault = |cell: Cell| {
        let outcome = Outcome::of(cell);
        if cell.json["execution_count"].is_null() && !cell.code().is_empty() {
            Some(format!("{cell} has not been run. {RUN_ALL}"))
        } else {
            outcome.failure.map(|failure| format!("{cell} {failure}. {MEND}"))
        }
    };
    notebook.code_cells().filter_map(fault).collect()
}

/// What the student probably wants to change, though the hand-in is written.
pub fn warnings(notebook: &Notebook) -> Vec<String> {
    let has_placeholder = |cell: &Cell| {
        ["your name here", "your course here"].iter().any(|words| cell.source().contains(words))
    };
    let placeholder = notebook.cells().find(has_placeholder).map(|cell| {
        format!(
            "Cell {} still has the placeholder for your name or course. Double-click it to edit it.",
            cell.number
        )
    });
    (placeholder.into_iter())
        .chain(missing_game(notebook))
        .chain(missing_charts(notebook))
        .chain(notebook.code_cells().filter_map(cell_warning))
        .collect()
}

fn cell_warning(cell: Cell) -> Option<String> {
    let outcome = Outcome::of(cell);
    if let Some(warning) = cell.shown().and_then(|forms| forms.get(WARNING_TYPE)) {
        Some(format!("{cell}: {}", excerpt(&text(warning))))
    } else if outcome.failure.is_some() {
        None
    } else if !outcome.stderr.is_empty() {
        Some(format!(
            "{cell} wrote \"{}\" on stderr, which shows in red.",
            excerpt(&outcome.stderr)
        ))
    } else if cell.has_tag("chart") && cell.chart().is_none() {
        Some(format!("{cell} shows no chart. End it with the chart and no semicolon."))
    } else if (cell.has_tag("result") || cell.has_tag("subset")) && outcome.is_blank() {
        Some(format!("{cell} shows no result. End it with the result and no semicolon."))
    } else {
        None
    }
}

fn missing_game(notebook: &Notebook) -> Option<String> {
    let is_scripted =
        |cell: &Cell| (cell.stream("stdout") + &cell.stream("stdin")).contains(SCRIPTED_MARK);
    if let Some(cell) = notebook.code_cells().find(is_scripted) {
        return Some(format!(
            "{cell} shows scripted answers. To hand in a game of your own, run the notebook in \
             JupyterLab and save it."
        ));
    }
    (notebook.json["metadata"]["parlor"]["game"].is_string() && !has_answers(notebook)).then(|| {
        "No cell shows a game with your answers. Play one in JupyterLab, then save.".into()
    })
}

fn missing_charts(notebook: &Notebook) -> Vec<String> {
    let charts: Vec<_> = notebook.code_cells().filter(|cell| cell.chart().is_some()).collect();
    if charts.is_empty() {
        return vec!["No cell shows a chart.".into()];
    }
    (list(&notebook.json["metadata"]["parlor"]["charts"]).iter().map(text))
        .filter(|function| !charts.iter().any(|cell| cell.code().contains(function)))
        .map(|function| {
            format!(
                "The chart from `{}` is missing. That is fine if one of your own takes its place.",
                excerpt(&function)
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn errors_panics_and_cells_not_run_are_faults_but_other_lines_on_stderr_are_not() {
        let stderr = |text| json!([{"name": "stderr", "text": text}]);
        let mut notebook = Notebook::of(&[
            ("a", json!([{"output_type": "error", "evalue": "mismatched types"}])),
            ("b", stderr("thread 'main' panicked at x:1:\nboom\n")),
            ("c", json!([])),
            ("// d", json!([])),
            ("dbg!(5);", stderr("[src/lib.rs:1:1] 5 = 5\n")),
        ]);
        for index in [2, 3] {
            notebook.json["cells"][index]["execution_count"] = json!(null);
        }
        let expected = [
            format!("Cell 1 (`a`) ended in an error: \"mismatched types\". {MEND}"),
            format!("Cell 2 (`b`) panicked: \"boom\". {MEND}"),
            format!("Cell 3 (`c`) has not been run. {RUN_ALL}"),
        ];
        assert_eq!(faults(&notebook), expected);
        assert!(warnings(&notebook)[1].starts_with("Cell 5 (`dbg!(5);`) wrote \"5 = 5\""));
    }

    #[test]
    fn the_marks_of_version_1_give_warnings() {
        let mut notebook = Notebook::of(&[
            ("plot_wins()", json!([{"data": {"image/png": "AAAA"}}])),
            ("plot_moves();", json!([])),
            ("table();", json!([])),
            ("play()", json!([{"data": {WARNING_TYPE: "No game was finished."}}])),
        ]);
        notebook.json["metadata"] =
            json!({"parlor": {"game": "play", "charts": ["plot_wins", "plot_moves"]}});
        notebook.json["cells"][1]["metadata"] = json!({"tags": ["chart", "result"]});
        notebook.json["cells"][2]["metadata"] = json!({"tags": ["subset"]});
        let expected = [
            "No cell shows a game",
            "The chart from `plot_moves` is missing",
            "Cell 2 (`plot_moves();`) shows no chart",
            "Cell 3 (`table();`) shows no result",
            "Cell 4 (`play()`): No game was finished.",
        ];
        let warnings = warnings(&notebook);
        assert_eq!(warnings.len(), expected.len(), "{warnings:?}");
        assert!(warnings.iter().zip(expected).all(|(warning, start)| warning.starts_with(start)));
        assert!(faults(&notebook).is_empty());
    }
}
