//! Finds the problems in a saved notebook: faults, which stop `cargo submit`, and warnings, which
//! do not. `docs/code.md` lists the cell tags and metadata that these checks read.

use super::Freshness;
use crate::notebook::{Cell, Notebook, excerpt, list, pattern, text};

const RUN_ALL: &str = "Choose Run > Restart Kernel and Run All Cells, then save.";
const MEND: &str = "Mend or delete the cell, run it and the cells below it, then save.";
const ANSWER: &str = "Answer in the box under it until it ends, let the other cells finish, \
    then save. If there is no box, run the cell and those below it.";

/// The text printed after an answer to an input prompt if a script gave it, and not a person.
const SCRIPTED_MARK: &str = " (scripted answer)";

/// The MIME type of a cell output that holds a warning from the library, such as that a game was
/// not finished.
const WARNING_TYPE: &str = "text/x-parlor-warning";

/// Matches a call that prompts the user for input, such as `play(`, `ask(` or `read_line(`.
const QUESTION: &str = r"\b(play|play_series|ask\w*|get_string|read_line)\(";

/// Returns messages about the cells that failed or have not run. Out-of-date output is found
/// separately, in `freshness.rs`.
pub fn faults(notebook: &Notebook) -> Vec<String> {
    let (mut faults, mut is_below_blank) = (Vec::new(), false);
    for cell in notebook.code_cells() {
        let Some(failure) = failure(cell) else { continue };
        let is_blank = failure.contains("not yet implemented");
        faults.push(match file_at_fault(cell) {
            Some(file) if is_blank => format!("{cell} needs a part of {file} that is not written."),
            Some(file) => format!("{cell} {failure}. Mend {file}, then run the cell again."),
            None if is_blank && !cell.code().contains("todo!") => {
                format!("{cell} needs a function that is not written.")
            }
            // A cell above stopped at a `todo!`, so this cell may have failed only because a
            // variable is missing. Do not tell the student to mend it.
            None if is_below_blank => format!("{cell} {failure}."),
            None => format!("{cell} {failure}. {MEND}"),
        });
        is_below_blank |= is_blank;
    }
    let not_run: Vec<_> = notebook.code_cells().filter(|&cell| is_not_run(cell)).collect();
    if let Some(cell) = waiting_cell(notebook) {
        faults.push(format!("{cell} seems to be waiting for your answer. {ANSWER}"));
    } else if let [first, rest @ ..] = &not_run[..] {
        faults.push(format!("{first} has not been run.{}", others(rest)));
    }
    faults
}

/// Returns a sentence such as " The same goes for cell 7.", to append to a message about another
/// cell. Returns an empty string if `cells` is empty.
pub fn others(cells: &[Cell]) -> String {
    let numbers: Vec<_> = cells.iter().map(|cell| cell.number.to_string()).collect();
    match &numbers[..] {
        [] => String::new(),
        [only] => format!(" The same goes for cell {only}."),
        [most @ .., last] => format!(" The same goes for cells {} and {last}.", most.join(", ")),
    }
}

/// Says how to run the cells that are stale or have not run, if there are any.
pub fn advice(notebook: &Notebook, freshness: &Freshness) -> Option<String> {
    let has_unrun = notebook.code_cells().any(is_not_run) && waiting_cell(notebook).is_none();
    if freshness.stale.is_empty() && !has_unrun {
        return None;
    }
    // No other cell can run while the cell that loads the library fails.
    if notebook.code_cells().any(|cell| cell.code().starts_with(":dep") && failure(cell).is_some())
    {
        return None;
    }
    let has_failure = notebook.code_cells().any(|cell| failure(cell).is_some());
    match freshness.start {
        Some(start) if has_failure => Some(format!(
            "Run All stops at the first error, so the grader would not see the code and results \
             below it. If you can mend the error, do that first. If not, select cell {start} and \
             choose Run > Run Selected Cell and All Below. Each time that it stops, do the same \
             from the next cell. Then save."
        )),
        _ if has_failure => None,
        _ => Some(freshness.remedy.as_deref().unwrap_or(RUN_ALL).into()),
    }
}

/// The file in `src/` in which a cell's error lies, if it does not lie in the cell.
fn file_at_fault(cell: Cell) -> Option<String> {
    let error = cell.outputs().iter().find(|output| output["output_type"] == "error")?;
    let traceback = text(&error["traceback"]).replace('\\', "/");
    Some(
        pattern(r"\b(src/(rpsls|trapdoors)/[\w/]+\.rs)(:|, line )\d").captures(&traceback)?[1]
            .into(),
    )
}

/// Returns the cell that seems to be waiting for the user's input: the first cell that has not run,
/// if it prompts for input and no cell above it has failed.
fn waiting_cell(notebook: &Notebook) -> Option<Cell<'_>> {
    let first = notebook.code_cells().find(|&cell| is_not_run(cell) || failure(cell).is_some())?;
    (is_not_run(first) && asks(first, notebook)).then_some(first)
}

/// Describes how a cell failed, as in `panicked: "boom"`, or returns `None` if it did not fail.
fn failure(cell: Cell) -> Option<String> {
    if let Some(error) = cell.outputs().iter().find(|output| output["output_type"] == "error") {
        let verb = if error["ename"] == "Panic" { "panicked" } else { "ended in an error" };
        return Some(format!("{verb}: \"{}\"", excerpt(&text(&error["evalue"]))));
    }
    // Without Parlor's proxy, the evcxr kernel reports a panic only on stderr, with a backtrace.
    // The proxy removes backtraces, so a panic message without one means that the cell caught it.
    let stderr = cell.stream("stderr");
    if cell.shown().is_some() || !stderr.contains("stack backtrace:") {
        return None;
    }
    let panic = pattern(r"panicked at .*\n(.*)").captures(&stderr)?;
    Some(format!("panicked: \"{}\"", excerpt(&panic[1])))
}

/// Whether a cell has code but no execution count. This is also true of a cell that was running or
/// queued when the notebook was saved.
fn is_not_run(cell: Cell) -> bool {
    cell.json["execution_count"].is_null() && !cell.code().is_empty()
}

/// Guesses whether a cell prompts for input, since a notebook does not save an unanswered prompt.
/// It looks for saved answers, and for a call such as `ask(` in the cell or a function it calls.
fn asks(cell: Cell, notebook: &Notebook) -> bool {
    let (question, function) = (pattern(QUESTION), pattern(r"\bfn (\w+)"));
    // Ignore function definitions in the cell, since they prompt for nothing until they are called.
    let calls = pattern(r"(?ms)^(pub )?fn [^\n]*\}$|^(pub )?fn .*?^\}")
        .replace_all(&cell.code(), "")
        .into_owned();
    let is_called_and_asks = |code: String| {
        question.is_match(&code)
            && function.captures_iter(&code).any(|name| calls.contains(&format!("{}(", &name[1])))
    };
    !cell.stream("stdin").is_empty()
        || question.is_match(&calls)
        || notebook.code_cells().map(Cell::code).any(is_called_and_asks)
}

/// Things that the student probably wants to change, but that do not stop the hand-in.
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
    let has_starters_seed = |cell: &Cell| {
        cell.code().contains("Seed::new(2026)") && cell.source().contains("a number of your own")
    };
    let seed = notebook.code_cells().find(has_starters_seed).map(|cell| {
        format!(
            "Cell {} still has the seed 2026. Choose your own, and run from there.",
            cell.number
        )
    });
    let prompt = notebook.conclusion().filter(String::is_empty).map(|_| {
        "\"My conclusion\", at the end, has no words of your own. Double-click it to edit it."
            .into()
    });
    let table = (notebook.is_assignment() && notebook.check_table().is_none()).then(|| {
        "No cell shows the check's table. Run a cell with `rpsls::check()` or \
         `trapdoors::check()` and no semicolon."
            .into()
    });
    (placeholder.into_iter().chain(seed).chain(prompt).chain(table))
        .chain(missing_game(notebook))
        .chain(missing_charts(notebook))
        .chain(notebook.code_cells().filter_map(cell_warning))
        .collect()
}

fn cell_warning(cell: Cell) -> Option<String> {
    let stderr = cell.stream("stderr");
    // `dbg!` begins with a line number in the file that evcxr generates, which would only confuse.
    let stderr = pattern(r"^\[\S*lib\.rs:[\d:]+\] ").replace(&stderr, "");
    let is_blank = cell.shown().is_none() && cell.stream("stdout").is_empty();
    if let Some(warning) = cell.shown().and_then(|forms| forms.get(WARNING_TYPE)) {
        Some(format!("{cell}: {}", excerpt(&text(warning))))
    } else if failure(cell).is_some() || is_not_run(cell) {
        None
    } else if !stderr.is_empty() {
        Some(format!("{cell} wrote \"{}\" on stderr, which shows in red.", excerpt(&stderr)))
    } else if cell.has_tag("chart") && cell.chart().is_none() {
        Some(format!("{cell} shows no chart. End it with the chart and no semicolon."))
    } else if (cell.has_tag("result") || cell.has_tag("subset")) && is_blank {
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
            "{cell} shows scripted answers. To hand in a game of your own, run the cell \
             yourself and save."
        ));
    }
    let is_played = |cell: Cell| !cell.stream("stdin").is_empty() || cell.was_answered();
    (notebook.is_assignment() && !notebook.code_cells().any(is_played))
        .then(|| "No cell shows a game with your answers. Play one, then save.".into())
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
            ("// a", json!([])),
            ("b", json!([])),
            ("c", json!([{"output_type": "error", "evalue": "mismatched types"}])),
            ("d", stderr("thread 'main' panicked at x:1:\nboom\nstack backtrace:\n")),
            ("dbg!(5);", stderr("[src/lib.rs:1:1] 5 = 5\n")),
            ("caught()", stderr("thread 'main' panicked at x:1:\nboom\n")),
            ("held_up()", json!([])),
        ]);
        for index in [0, 1, 6] {
            notebook.json["cells"][index]["execution_count"] = json!(null);
        }
        let expected = [
            format!("Cell 3 (`c`) ended in an error: \"mismatched types\". {MEND}"),
            format!("Cell 4 (`d`) panicked: \"boom\". {MEND}"),
            "Cell 2 (`b`) has not been run. The same goes for cell 7.".into(),
        ];
        assert_eq!(faults(&notebook), expected);
        assert!(warnings(&notebook)[1].starts_with("Cell 5 (`dbg!(5);`) wrote \"5 = 5\""));
    }

    #[test]
    fn a_notebook_that_waits_for_a_move_is_told_to_answer() {
        let own_game = "fn game() {\n    ask(\"Move?\");\n}";
        let faults_from = |first_not_run: usize, game| {
            let cells = [own_game, game, "1"].map(|source| (source, json!([])));
            let mut notebook = Notebook::of(&cells);
            for index in first_not_run..cells.len() {
                notebook.json["cells"][index]["execution_count"] = json!(null);
            }
            faults(&notebook)
        };
        for game in ["rpsls::play()?", "let names = trapdoors::ask_names(2)?;", "game()"] {
            let fault = format!("Cell 2 (`{game}`) seems to be waiting for your answer. {ANSWER}");
            assert_eq!(faults_from(1, game), [fault]);
            assert!(faults_from(0, game)[0].contains("has not been run"));
        }
        assert!(faults_from(1, "display(5)")[0].contains("has not been run"));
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
            "No cell shows the check's table",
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
