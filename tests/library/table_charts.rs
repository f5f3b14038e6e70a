//! Charts of a user's own data.

use std::collections::BTreeMap;

use parlor::Figure;
use parlor::prelude::*;
use polars::prelude::{NamedFrom, Series};
use tiny_skia::Pixmap;

use crate::game_charts::{assert_stays_on_the_page, shown};
use crate::support::*;

mod line_chart_and_scatter;

fn text(figure: parlor::Result<Figure>) -> String {
    let figure = figure.unwrap();
    assert_stays_on_the_page(&figure);
    figure.to_string()
}

fn histogram_of<T, P: ?Sized>(values: T) -> parlor::Result<Figure>
where
    Series: NamedFrom<T, P>,
{
    histogram(&df!("x" => values)?, "x")
}

#[test]
fn a_histogram_counts_text_booleans_and_any_numbers() {
    for (figure, expected) in [
        (histogram_of(["rock", "Spock", "paper", "rock"]), "4 rows\npaper: 1; rock: 2; Spock: 1"),
        (histogram_of([true, false, true]), "\nfalse: 1; true: 2"),
        (histogram_of([-2i64, 0, 0]), "\n-2: 1; -1: 0; 0: 2"),
        (histogram_of([1.0f32, 2.0, 2.0]), "\n1: 1; 2: 2"),
        (histogram_of(Vec::from_iter(5..=34)), "30 rows\n5–6: 2; 7–8: 2;"),
        (histogram_of(Vec::from_iter(-50..50)), "\n-50 to -46: 5; -45 to -41: 5;"),
        (histogram_of(Vec::from_iter(1000..3000)), "\n1,000–1,099: 100;"),
        (
            histogram_of(Vec::from_iter((0..100).map(|n| f64::from(n) / 100.0))),
            "\n0 to 0.05: 5; 0.05 to 0.1: 5; 0.1 to 0.15: 5; 0.15 to 0.2: 5; 0.2 to 0.25: 5; \
             0.25 to 0.3: 5; 0.3 to 0.35: 5;",
        ),
        (histogram_of([0.5f32, 0.7, 0.89]), "0.68 to 0.7: 0; 0.7 to 0.72: 1;"),
        (histogram_of([0.5, 0.5]), "\n0.5 to 0.51: 2"),
    ] {
        let text = text(figure);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_histogram_of_extreme_numbers_loses_none() {
    let outlier = (0..999).map(|n| f64::from(n) * 1e-9).chain([1e300]).collect();
    for values in [vec![f64::MIN, 0.0, f64::MAX], vec![0.0, 5e-324], vec![-1e18, 1e19], outlier] {
        let text = text(histogram_of(&values));
        let counts = text.lines().nth(2).unwrap().split("; ").map(|bar| bar.split_once(": "));
        let rows: usize = counts.map(|bar| bar.unwrap().1.parse::<usize>().unwrap()).sum();
        assert_eq!(rows, values.len(), "{text}");
    }
}

#[test]
fn a_histogram_says_what_it_leaves_out() {
    let gaps = [Some(1.0), None, Some(f64::NAN), Some(f64::INFINITY), Some(1.0)];
    assert!(text(histogram_of(gaps)).ends_with("3 left out as missing, NaN or infinite\n1: 2"));
    assert!(text(histogram_of([Some("a"), None])).contains("1 left out"));
    let names = Vec::from_iter((0..2000).chain([77]).map(|n| format!("name {n}")));
    assert!(text(histogram_of(names)).contains("the 30 commonest of 2,000 values\nname 77: 2;"));
    assert_refused(histogram_of([f64::NAN]), "only missing values");
    assert_refused(histogram_of([None::<&str>]), "only missing values");
    assert_refused(histogram_of([0; 0]), "no rows");
    assert_refused(histogram(&df!("x" => [1]).unwrap(), "y"), "no column \"y\"");
}

#[test]
fn a_grouped_frame_is_not_passed_off_as_its_counts() {
    let results = rpsls::simulate(1000, SEED).unwrap();
    let groups = results.group_by(["winner"]).unwrap().select(["game"]).count().unwrap();
    let groups = groups.sort(["winner"], Default::default()).unwrap();
    let rows = text(histogram(&groups, "winner"));
    assert!(rows.starts_with("Number of rows by winner\n2 rows\n1: 1; 2: 1"), "{rows}");
    assert!(rows.ends_with(r#"table(&frame).bar_chart("winner", "game_count")?"#), "{rows}");
    assert!(text(table(&groups).bar_chart("winner", "game_count")).ends_with("1: 489; 2: 511"));
    assert_eq!(
        text(histogram(&results, "winner")),
        "Games by winner\n1,000 games of seed 2026\n1: 489; 2: 511"
    );
    assert_refused(table(&results).bar_chart("game", "rule"), "must hold numbers");
    assert_refused(table(&results).bar_chart("game", "rounds"), "300 bars at most");
}

#[test]
fn a_bar_chart_takes_what_a_student_has() {
    let (names, wins) = (vec!["a".to_string(), "b".into()], vec![8000usize, 10_000]);
    let map = BTreeMap::from([('a', 8000u64), ('b', 10_000)]);
    for figure in [
        bar_chart(["a", "b"], [8000, 10_000]),
        bar_chart(&names, &wins),
        bar_chart(map.keys(), map.values()),
        bar_chart(&names[..], wins.iter().map(|&wins| wins as f32)),
        bar_chart(names, [Some(8000u16), Some(10_000)]),
    ] {
        assert_eq!(text(figure), "a: 8,000; b: 10,000");
    }
    assert!(text(bar_chart(Move::ALL, 1..=5)).starts_with("rock: 1; paper: 2;"));
    assert_eq!(text(bar_chart(1..=2, [-0.012345678, 0.5])), "1: -0.0123; 2: 0.5");
}

#[test]
fn bars_are_as_long_as_their_values_either_way_up() {
    let long = "a label that is far too long to stand beside another one";
    for (labels, values) in [(["a", "b"], [-1.5, 4.5]), ([long, "b"], [1.5, -4.5])] {
        let picture = Pixmap::decode_png(bar_chart(labels, values).unwrap().png()).unwrap();
        let is_bar = |x, y| picture.pixel(x, y).unwrap().red() == PALETTE[0].0;
        let (width, height) = (picture.width(), picture.height());
        let mut lengths: Vec<_> = match labels[0] {
            "a" => (0..width).map(|x| (0..height).filter(|&y| is_bar(x, y)).count()).collect(),
            _ => (0..height).map(|y| (0..width).filter(|&x| is_bar(x, y)).count()).collect(),
        };
        lengths.retain(|&length| length > 0);
        assert_near(lengths[lengths.len() - 1] as f64 / lengths[0] as f64, 3.0, 0.1);
    }
}

#[test]
fn any_bars_stay_on_the_page() {
    for values in [[0.0, 0.0], [-1e300, 1e300], [1e-300, 0.0], [-3.0, -999_999_999_999_999.0]] {
        text(bar_chart(["a", "b"], values));
        text(bar_chart(["w".repeat(500), "b".into()], values));
    }
    text(bar_chart(0..300, 1_000_000..1_000_300));
    text(bar_chart(0..30, 1_000_000_000..1_000_000_030));
}

#[test]
fn bars_that_cannot_be_drawn_are_refused() {
    assert_refused(bar_chart(["a", "b"], [1]), "2 labels and 1 value");
    assert_refused(bar_chart([""; 0], [0; 0]), "at least one");
    assert_refused(bar_chart(0.., 0..), "300 bars at most");
    assert_refused(bar_chart(["a"], [f64::NAN]), "\"a\" is missing or NaN");
    assert_refused(bar_chart(["a"], [None::<u8>]), "\"a\" is missing or NaN");
    assert_refused(bar_chart(["a"], [f32::INFINITY]), "\"a\" is inf");
}

#[test]
fn axis_names_replace_the_old_ones() {
    let chart = histogram_of([1, 2, 2]).unwrap();
    let named = chart.clone().axis_names("rounds", "games");
    assert!(shown(&named) != shown(&chart));
    assert!(shown(&named.axis_names("x", "rows")) == shown(&chart));
}

#[test]
fn outcomes_are_charted_from_a_students_own_frame() {
    let outcomes =
        |frame: polars::error::PolarsResult<_>| rpsls::plot_outcomes(&frame.unwrap() as &DataFrame);
    assert_eq!(
        text(outcomes(df!("winner" => [1, 0, 2, 1, 0]))),
        "Wins and ties\n5 games: each counts once, and winner 0 is a tie\n\
         Player 1 wins: 2; Player 2 wins: 1; ties: 2"
    );
    for frame in [
        df!("winner" => [1u32, 2], "rounds" => [1, 3]),
        df!("winner" => [1u64, 2], "initial_tie" => [false, true]),
    ] {
        assert!(text(outcomes(frame)).ends_with("Player 2 wins: 1; initial ties: 1"));
    }
    let of_rows = rpsls::plot_outcomes(&rpsls::simulate(1000, SEED).unwrap()).unwrap();
    let of_tally = rpsls::plot_outcomes(&rpsls::tally(1000, SEED).unwrap()).unwrap();
    assert!(shown(&of_rows) == shown(&of_tally));
    assert_refused(outcomes(df!("winner" => [3])), "holds 3");
    assert_refused(outcomes(df!("winner" => [Some(1), None])), "missing values");
    assert_refused(outcomes(df!("winner" => ["tie"])), "must hold whole numbers");
    let other_game = trapdoors::simulate(&usual_setup(1), 5, SEED).unwrap();
    assert_refused(rpsls::plot_outcomes(&other_game), "Trapdoors & Catapults");
}

/// The height of each bar of this colour, from left to right.
fn heights(figure: &Figure, colour: plotters::style::RGBColor) -> Vec<f64> {
    let picture = Pixmap::decode_png(figure.png()).unwrap();
    let is_bar = |x, y| {
        picture
            .pixel(x, y)
            .is_some_and(|it| (it.red(), it.green(), it.blue()) == (colour.0, colour.1, colour.2))
    };
    let heights = Vec::from_iter((0..1440).map(|x| (190..800).filter(|&y| is_bar(x, y)).count()));
    let bars = heights.split(|&height| height == 0).filter(|bar| !bar.is_empty());
    bars.map(|bar| bar[bar.len() / 2] as f64).collect()
}

#[test]
fn ranges_have_one_width_and_bars_are_as_tall_as_their_counts() {
    let figure = histogram_of(Vec::from_iter(25..=71)).unwrap();
    assert!(figure.to_string().ends_with("65–69: 5; 70–74: 2"));
    let bars = heights(&figure, PALETTE[0]);
    assert_near(bars[9] / bars[0], 2.0 / 5.0, 0.01);

    let figure = histogram_of([1.5, 2.5]).unwrap();
    assert!(figure.to_string().ends_with("2.4 to 2.5: 0; 2.5 to 2.6: 1"));
    let bars = heights(&figure, PALETTE[0]);
    assert_eq!(bars, [bars[0]; 2]);
}

#[test]
fn evenly_spaced_values_give_no_false_peaks() {
    // Each possible value comes equally often, so all bars but a half-filled last must be level.
    let assert_level = |figure: parlor::Result<Figure>, ending: &str| {
        let text = text(figure);
        let bars = text.lines().nth(2).unwrap().split("; ").filter(|bar| bar.ends_with(ending));
        let counts = Vec::from_iter(bars.map(|bar| bar.split_once(": ").unwrap().1));
        assert!(counts.len() > 5, "{text}");
        assert!(counts[..counts.len() - 1].iter().all(|count| *count == counts[0]), "{text}");
    };
    for possible in [16, 23, 37, 47] {
        let rungs = || (0..4 * possible).map(|row| row % possible);
        for spacing in [1.0 / 30.0, 1.0 / 3.0, 0.3] {
            let values = Vec::from_iter(rungs().map(|rung| f64::from(rung + 5) * spacing));
            assert_level(histogram_of(values), "");
        }
        assert_level(histogram_of(Vec::from_iter(rungs().map(|rung| 3 * rung - 30))), "");
    }
    // Of two players, the first wins only on odd turns.
    let turns = Vec::from_iter(11..=104);
    let winner = Vec::from_iter(turns.iter().map(|turns| 2 - turns % 2));
    let games = df!("turns" => turns, "winner" => winner).unwrap();
    assert_level(table(&games).by("winner").histogram("turns"), "(winner = 1)");

    let thirds = Vec::from_iter((0..32).map(|row| f64::from(3 + row % 16) / 3.0));
    assert!(text(histogram_of(thirds)).contains("\n1: 2; 1.333: 2; 1.667: 2; 2: 2;"));
}

#[test]
fn labels_tell_neighbours_apart_and_hide_rounding_errors() {
    let close = df!("x" => [0.50001, 0.50002], "y" => [1, 2]).unwrap();
    for (figure, expected) in [
        (
            histogram_of([1.7e15, 1.7e15 + 1.0]),
            "1,700,000,000,000,000: 1; 1,700,000,000,000,001: 1",
        ),
        (histogram_of([u64::MAX - 1, u64::MAX]), ",614: 1; 18,446,744,073,709,551,615: 1"),
        (histogram_of([1.7e25, 1.71e25]), "\n1.7e25 to 1.701e25: 1;"),
        (histogram_of([1e-15, 1.15e-15]), "\n1e-15 to 1.01e-15: 1;"),
        (histogram_of([0.3, 0.1 + 0.2]), "\n0.3 to 0.31: 2"),
        (histogram_of([-7.1e-15, 1.5]), "\n0 to 0.1: 1;"),
        (bar_chart(["a", "b"], [-7.1e-15, 40.5]), "a: 0; b: 40.5"),
        (table(&close).bar_chart("x", "y"), "\n0.50001: 1; 0.50002: 2"),
    ] {
        let text = text(figure);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn groups_share_a_histograms_ranges() {
    let rows = df!("g" => [Some("b"), Some("a"), Some("a"), None], "x" => [3, 1, 1, 50]).unwrap();
    assert_eq!(
        text(table(&rows).by("g").histogram("x")),
        "Number of rows by x, for each g\n4 rows; 1 left out as missing, NaN or infinite\n\
         1: 2 (g = a); 1: 0 (g = b); 2: 0 (g = a); 2: 0 (g = b); 3: 0 (g = a); 3: 1 (g = b)"
    );
    assert_refused(table(&rows).by("g").bar_chart("g", "x"), "takes no `by`");
}

#[test]
fn groups_of_text_stand_side_by_side() {
    let rows = df!("g" => [1, 1, 1, 2, 2, 2, 2], "x" => ["a", "a", "b", "a", "b", "b", "b"]);
    let figure = table(&rows.unwrap()).by("g").histogram("x").unwrap();
    let [first, second] = [PALETTE[0], PALETTE[1]].map(|colour| heights(&figure, colour));
    for (height, count) in [(first[0], 2.0), (second[0], 1.0), (second[1], 3.0)] {
        assert_near(height / first[1], count, 0.05);
    }
    let results = rpsls::simulate(100, SEED).unwrap();
    text(table(&results).by("winner").by("initial_tie").histogram("rule"));
}
