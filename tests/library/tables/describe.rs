//! `describe` and `by`. The expected figures are pandas'.

use parlor::prelude::*;

use crate::support::*;

fn figures(frame: &DataFrame, row: usize) -> [Option<f64>; 7] {
    let names = ["mean", "std", "min", "25%", "50%", "75%", "max"];
    names.map(|name| frame[name].f64().unwrap().get(row))
}

#[test]
fn each_numeric_column_is_described_in_each_group() {
    let games = df!(
        "winner" => [10, 9, 9, 9, 9],
        "rule" => ["a"; 5],
        "tie" => [true; 5],
        "turns" => [40u32, 2, 3, 3, 5],
        "luck" => [0.5f32, -1.0, 0.0, 0.25, 8.0],
    );
    assert_eq!(
        table(&games.unwrap()).by("winner").describe().unwrap().to_string(),
        "The numeric columns, for each winner
5 rows
  column  winner  count    mean     std  min    25%    50%     75%  max
  turns        9      4    3.25  1.2583    2   2.75      3     3.5    5
  turns       10      1      40       –   40     40     40      40   40
  luck         9      4  1.8125  4.1602   -1  -0.25  0.125  2.1875    8
  luck        10      1     0.5       –  0.5    0.5    0.5     0.5  0.5"
    );
}

#[test]
fn the_figures_of_a_simulation_are_unrounded_in_the_frame() {
    let results = trapdoors::simulate(&usual_setup(2026), 1000, SEED).unwrap();
    let described = table(&results).describe().unwrap().frame();
    assert_eq!((described.height(), described["column"].str().unwrap().get(4)), (8, Some("turns")));
    let in_pandas = [61.788, 28.165232758426413, 17.0, 42.0, 56.0, 75.0, 205.0];
    for (figure, expected) in figures(&described, 4).into_iter().zip(in_pandas) {
        assert_near(figure.unwrap(), expected, 1e-10);
    }
}

#[test]
fn values_that_are_left_out_are_counted() {
    let rows = df!(
        "g" => [Some(1), Some(1), Some(1), Some(2), None],
        "x" => [Some(4.0), None, Some(f64::INFINITY), Some(f64::NAN), Some(6.0)],
    );
    let rows = table(&rows.unwrap());
    let whole = rows.describe().unwrap();
    assert!(whole.to_string().ends_with("or infinite: 1 of \"g\", 3 of \"x\"."), "{whole}");
    assert_eq!(figures(&whole.frame(), 1)[0], Some(5.0));
    let grouped = rows.by("g").describe().unwrap();
    assert!(grouped.to_string().ends_with("or infinite: 4 of \"x\"."), "{grouped}");
    assert_eq!(values(&grouped.frame(), "count"), [1, 0]);
    assert_eq!(figures(&grouped.frame(), 1), [None; 7]);
}

#[test]
fn rounding_errors_are_not_reported_as_figures() {
    let rows = df!("same" => [0.1; 3], "centred" => [0.1, 0.2, -0.3]).unwrap();
    let described = table(&rows).describe().unwrap().frame();
    assert_eq!(figures(&described, 0)[..2], [Some(0.1), Some(0.0)]);
    assert_eq!(figures(&described, 1)[0], Some(0.0));
}

#[test]
fn groups_keep_their_values_and_their_order() {
    let rows = df!(
        "seed" => [u64::MAX, u64::MAX - 1, u64::MAX, u64::MAX],
        "mean" => [0.0, 1.5, -2.5, -0.0],
    );
    let rows = rows.unwrap().hstack(df!("x" => [1, 2, 3, 4]).unwrap().columns()).unwrap();
    let described = table(&rows).by("seed").by("mean").describe().unwrap().frame();
    assert_eq!(described["seed"].u64().unwrap().get(0), Some(u64::MAX - 1));
    assert_eq!(described["by_mean"].f64().unwrap().to_vec(), [1.5, -2.5, 0.0].map(Some));
    assert_eq!(described["mean"].f64().unwrap().to_vec(), [2.0, 3.0, 2.5].map(Some));
}

#[test]
fn what_cannot_be_described_is_explained() {
    let results = rpsls::simulate(301, SEED).unwrap();
    assert_refused(table(&results).by("game").describe(), "300 groups at most");
    assert_refused(table(&results).by("winer").describe(), "no column \"winer\"");
    assert_refused(table(&results.head(Some(0))).describe(), "no rows");
    assert_refused(table(&df!("x" => ["1"]).unwrap()).describe(), "no column of numbers");
    assert!(table(&results).by("winner").to_string().ends_with("add .describe()? or a chart."));
}
