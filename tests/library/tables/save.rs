//! Tables as CSV files.

use std::fs;

use parlor::prelude::*;
use polars::prelude::{NamedFrom, Series};

use crate::support::*;

fn saved(frame: &DataFrame) -> String {
    let folder = tempfile::tempdir().unwrap();
    table(frame).rows(1).save(folder.path().join("rows.CSV")).unwrap();
    fs::read_to_string(folder.path().join("rows.CSV")).unwrap()
}

#[test]
fn saved_games_are_the_same_file_as_a_simulation_writes() {
    let simulation = rpsls::Simulation::new(50_001, Seed::new(u64::MAX)).quiet();
    let mut written = Vec::new();
    simulation.write_csv(&mut written).unwrap();
    assert!(saved(&simulation.frame().unwrap()).as_bytes() == written);
}

#[test]
fn text_stays_text_and_numbers_keep_every_digit() {
    let rows = df!(
        "a,b" => [Some("=1+1"), Some("say \"hi\",\nZoë"), None],
        "whole" => [Some(-5), None, Some(1000)],
        "part" => [-(0.1 + 0.2), 2.0, f64::NAN],
    );
    let text = saved(&rows.unwrap());
    let (header, rows) = text.split_once('\n').unwrap();
    assert_eq!(header, "\"a,b\",whole,part");
    assert_eq!(rows, "'=1+1,-5,-0.30000000000000004\n\"say \"\"hi\"\",\nZoë\",,2.0\n,1000,NaN\n");
    assert_eq!(saved(&df!("x" => [None, Some(1)]).unwrap()), "x\n\"\"\n1\n");
    assert_eq!(saved(&df!("x" => [-0.1f32]).unwrap()), "x\n-0.1\n");
    assert_eq!(saved(&df!("x" => [" "]).unwrap()), "x\n\" \"\n");
    assert_eq!(saved(&df!("x" => [0; 0]).unwrap()), "x\n");
}

#[test]
fn text_stays_one_field_and_never_becomes_a_formula() {
    for (text, field) in [
        ("", ""),
        ("beat-the-last-move", "beat-the-last-move"),
        ("cuts, then shreds", "\"cuts, then shreds\""),
        ("a \"b\"", "\"a \"\"b\"\"\""),
        ("a\nb", "\"a\nb\""),
        ("=1+1", "'=1+1"),
        (" @a", "' @a"),
        ("-SUM(1,2)", "\"'-SUM(1,2)\""),
        ("\t+1", "\"'\t+1\""),
    ] {
        let rows = df!("n" => [1], "text" => [text]).unwrap();
        assert_eq!(saved(&rows), format!("n,text\n1,{field}\n"));
    }
}

#[test]
fn a_save_that_fails_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rows) = (folder.path().join("rows.csv"), table(&df!("x" => [1]).unwrap()));
    rows.save(&path).unwrap();
    let lists = df!("lists" => [Series::new("".into(), [1, 2])]).unwrap();
    assert_refused(table(&lists).save(&path), "\"lists\" holds list");
    assert_refused(rows.save(path.with_extension("ipynb")), "must end in .csv");
    assert_refused(rows.save(folder.path().join("missing/rows.csv")), "Could not write");
    assert_eq!(fs::read_to_string(path).unwrap(), "x\n1\n");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
