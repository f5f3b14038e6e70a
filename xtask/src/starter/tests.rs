//! Tests of which files `cargo starter` produces. Compiling a starter is tested separately, in
//! `tests/notebooks/test_starter.py`.

use std::fs;
use std::path::{Path, PathBuf};

use super::blanks::exercises;
use super::contents::{Files, beside};
use super::{make, tokens, write};
use crate::notebook::{Notebook, pattern};

fn checkout() -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).with_file_name("")
}

/// Removes whitespace, quotes, commas and escapes, so that a piece of code compares equal after it
/// has been reformatted or stored in a notebook's JSON.
fn squeezed(text: &str) -> String {
    text.replace("\\n", "")
        .replace(|letter: char| letter.is_whitespace() || "\\\",".contains(letter), "")
}

/// Returns each graded function's name and the lines of its body, without comments or spacing.
fn bodies() -> Vec<(String, Vec<String>)> {
    let body = |file: &str, function: &str| {
        let code = fs::read_to_string(checkout().join(file)).unwrap();
        let body = &code[tokens::find(&code, "fn", function).unwrap().body.unwrap()];
        let lines = body.lines().map(|line| squeezed(&without_comments(line)));
        lines.filter(|line| !line.is_empty()).collect()
    };
    let exercises = exercises().unwrap().into_iter();
    exercises
        .map(|it| (format!("{}: {}", it.file, it.function), body(&it.file, &it.function)))
        .collect()
}

fn without_comments(text: &str) -> String {
    pattern(r" // [^\n]*?(\\n|\n|$)").replace_all(text, "").into()
}

/// Lists the files that hold a graded function's body, or three lines in a row of a longer body.
fn leaks(files: &Files) -> Vec<String> {
    let (bodies, mut leaks) = (bodies(), Vec::new());
    for (place, bytes) in files {
        let text = String::from_utf8_lossy(bytes);
        let forms = [squeezed(&text), squeezed(&without_comments(&text))];
        for (name, lines) in &bodies {
            let mut pieces = lines.windows(lines.len().min(3)).map(<[String]>::concat);
            let is_telling = |piece: &str| lines.len() <= 3 || piece.len() > 60;
            if pieces.any(|piece| is_telling(&piece) && forms.iter().any(|it| it.contains(&piece)))
            {
                leaks.push(format!("{} has {name}", place.display()));
            }
        }
    }
    leaks
}

#[test]
fn no_file_holds_a_graded_body() {
    assert_eq!(leaks(&make(&checkout()).unwrap()), [""; 0]);

    // Check that `leaks` works: it must find the answers in the finished source and notebook.
    let found =
        |place: &str| leaks(&[(place.into(), fs::read(checkout().join(place)).unwrap())].into());
    assert_eq!(found("src/rpsls/game/one_game.rs").len(), 2);
    assert!(found("notebooks/rpsls.ipynb").len() >= 3);
}

#[test]
fn it_has_twelve_blanks_and_no_tests_outputs_or_dead_links() {
    let files = make(&checkout()).unwrap();
    let mut blanks = 0;
    for (place, bytes) in &files {
        let text = String::from_utf8_lossy(bytes);
        if place.starts_with("src") && place.extension().is_some_and(|ending| ending == "rs") {
            blanks += pattern(r"// Hint: .*\n(    //.*\n)*    todo!\(").find_iter(&text).count();
            assert!(!text.contains("#[test]"), "{}", place.display());
        } else if place.starts_with("notebooks") {
            let notebook = Notebook::parse(place, bytes).unwrap();
            assert!(notebook.cells().all(|cell| cell.outputs().is_empty()));
        } else if place.starts_with("docs") || place == "README.md" {
            for link in pattern(r"\]\(([^:)#]+)[)#]").captures_iter(&text) {
                assert!(files.contains_key(&beside(place, &link[1])), "{}", &link[0]);
            }
        }
    }
    assert_eq!(blanks, 12);
}

#[test]
fn new_files_stay_out_and_a_folder_in_use_is_refused() {
    let (files, folder) = (make(&checkout()).unwrap(), tempfile::tempdir().unwrap());
    write(&files, folder.path()).unwrap();
    let strays =
        ["docs/answers.md", "notebooks/solved.ipynb", "src/rpsls/game/old.rs", ".git/HEAD"];
    for stray in strays.map(|stray| folder.path().join(stray)) {
        fs::create_dir_all(stray.with_file_name("")).unwrap();
        fs::write(stray, "an answer").unwrap();
    }
    assert!(make(folder.path()).unwrap().keys().eq(files.keys()));

    let refusal = |folder: &Path| write(&files, folder).unwrap_err().to_string();
    assert!(refusal(&folder.path().join(".git")).contains("is not empty"));
    assert!(refusal(&folder.path().join("README.md")).contains("as a folder"));
}
