//! Line charts and scatter plots of a table's columns.

use parlor::Figure;
use parlor::prelude::*;
use plotters::style::RGBColor;
use tiny_skia::Pixmap;

use super::text;
use crate::support::*;

/// The pixels under the legend that have this colour's hue, however pale: (across, up).
fn marks(figure: &Figure, colour: RGBColor) -> Vec<(f64, f64)> {
    let picture = Pixmap::decode_png(figure.png()).unwrap();
    let lean = |red: u8, blue: u8| i32::from(red) - i32::from(blue);
    let is_mark = |&(x, y): &(u32, u32)| {
        let pixel = picture.pixel(x, y).unwrap();
        lean(pixel.red(), pixel.blue()) * lean(colour.0, colour.2).signum() > 40
    };
    let pixels = (0..1440).flat_map(|x| (170..picture.height()).map(move |y| (x, y)));
    pixels.filter(is_mark).map(|(x, y)| (f64::from(x), -f64::from(y))).collect()
}

/// The middle of each mark that stands alone, from left to right.
fn middles(marks: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let middle = |mark: &[(f64, f64)]| {
        let size = mark.len() as f64;
        mark.iter().fold((0.0, 0.0), |sum, at| (sum.0 + at.0 / size, sum.1 + at.1 / size))
    };
    marks.chunk_by(|a, b| b.0 - a.0 <= 1.0).map(middle).collect()
}

// Student's t is 4.3027 for three rows, and 12.706 for two.
#[test]
fn rows_that_share_an_x_give_their_mean_and_its_interval() {
    let sweep = df!("x" => [14, 13, 13, 13, 14, 15], "y" => [70, 60, 61, 65, 74, 80]).unwrap();
    assert_eq!(
        text(table(&sweep).line_chart("x", "y")),
        "Mean y by x\n6 rows; each mean of two or more has its 95% interval\n\
         13: 62 (55.428 to 68.572); 14: 72 (46.588 to 97.412); 15: 80"
    );
}

#[test]
fn intervals_have_the_t_of_the_printed_tables() {
    for (degrees, t) in
        [(1, 12.706), (2, 4.303), (3, 3.182), (11, 2.201), (19, 2.093), (1000, 1.962)]
    {
        // Of n values, one is n and the rest are 0. Their mean and its standard error are then 1.
        let mut ys = vec![0; degrees + 1];
        ys[0] = ys.len() as u32;
        let rows = df!("x" => vec![1; ys.len()], "y" => ys).unwrap();
        let chart = text(table(&rows).line_chart("x", "y"));
        let high = chart.trim_end_matches(')').rsplit(' ').next().unwrap();
        assert_near(high.parse().unwrap(), 1.0 + t, 0.001);
    }
}

#[test]
fn a_share_has_wilsons_interval() {
    let mut names = [["one"; 20], ["none"; 20], ["all"; 20]].concat();
    names.push("alone");
    let won = Vec::from_iter((0..61).map(|row| row == 0 || row >= 40));
    let chart = text(table(&df!("x" => names, "won" => won).unwrap()).line_chart("x", "won"));
    assert_eq!(
        chart.lines().last().unwrap(),
        "one: 0.05 (0.0089 to 0.2361); none: 0 (0 to 0.1611); all: 1 (0.8389 to 1); alone: 1"
    );
}

#[test]
fn dots_lie_where_their_values_are_at_any_size() {
    for (start, unit) in [(60.0, 1.0), (1.7e15, 1.0), (-1e-200, 1e-203), (-1e299, 1e298)] {
        let at = |steps: [f64; 3]| steps.map(|steps| start + steps * unit);
        let rows = df!("x" => at([0.0, 1.0, 4.0]), "y" => at([7.0, 0.0, 5.0])).unwrap();
        let dots = middles(&marks(&table(&rows).scatter("x", "y").unwrap(), PALETTE[0]));
        let [a, b, c] = dots[..] else { panic!("{start}: {dots:?}") };
        assert_near((b.0 - a.0) / (c.0 - a.0), 1.0 / 4.0, 0.01);
        assert_near((c.1 - b.1) / (a.1 - b.1), 5.0 / 7.0, 0.01);
    }
}

#[test]
fn a_long_line_keeps_a_spike_of_one_row() {
    let ys = Vec::from_iter((0..20_000).map(|x| u32::from(x == 12_345)));
    let rows = df!("x" => Vec::from_iter(0..20_000), "y" => ys).unwrap();
    let figure = table(&rows).line_chart("x", "y").unwrap();
    assert!(figure.to_string().ends_with("20,000 points, x from 0 to 19,999, y from 0 to 1"));
    let marks = marks(&figure, PALETTE[0]);
    let (left, right) = (marks[0], marks[marks.len() - 1]);
    let top = marks.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    assert!(top.1 - left.1 > 400.0);
    assert_near((top.0 - left.0) / (right.0 - left.0), 12_345.0 / 20_000.0, 0.01);
}

#[test]
fn each_group_has_its_colour() {
    let rows = df!("g" => ["b", "a", "b", "a"], "x" => [3, 1, 4, 2], "y" => [1, 1, 2, 2]).unwrap();
    let grouped = table(&rows).by("g");
    let [line, dots] =
        [grouped.line_chart("x", "y"), grouped.scatter("x", "y")].map(Result::unwrap);
    assert!(line.to_string().ends_with("\ng = a: 1: 1; 2: 2; g = b: 3: 1; 4: 2"));
    for figure in [line, dots] {
        let [a, b] = [PALETTE[0], PALETTE[1]].map(|colour| marks(&figure, colour));
        assert!(a[a.len() - 1].0 < b[0].0);
    }
}

#[test]
fn no_group_buries_another_in_a_crowd() {
    let each = |value: fn(u32) -> u32| Vec::from_iter((0..4000).map(value));
    let place = |value: u32| value.wrapping_mul(2_654_435_761) >> 29;
    let rows = df!("g" => each(|n| n / 2000), "x" => each(place), "y" => each(|n| n % 7)).unwrap();
    let figure = table(&rows).by("g").scatter("x", "y").unwrap();
    let [first, second] = [PALETTE[0], PALETTE[1]].map(|colour| marks(&figure, colour).len());
    assert!(4 * first > second && 4 * second > first, "{first} and {second}");
}

#[test]
fn groups_on_the_same_few_points_stand_side_by_side() {
    let each = |value: fn(u32) -> u32| Vec::from_iter((0..1200).map(value));
    let rows = df!("g" => each(|n| n / 600), "x" => each(|n| n % 3), "y" => each(|n| n % 3));
    let figure = table(&rows.unwrap()).by("g").scatter("x", "y").unwrap();
    let [first, second] = [PALETTE[0], PALETTE[1]].map(|colour| middles(&marks(&figure, colour)));
    assert_eq!((first.len(), second.len()), (3, 3));
    for (one, other) in first.into_iter().zip(second) {
        assert_near(other.0 - one.0, 12.0, 2.0);
        assert_near(other.1, one.1, 1.0);
    }
    assert!(figure.to_string().contains("groups stand side by side"));
}

#[test]
fn a_cumulative_curve_comes_from_the_frequency_table() {
    let games = df!("players" => [2; 4], "winner" => [1; 4], "turns" => [9, 10, 10, 11]).unwrap();
    let curve = trapdoors::length_table(&games).unwrap().line_chart("turns", "cumulative");
    assert_eq!(text(curve), "Games by length\n4 games\n9: 0.25; 10: 0.75; 11: 1");
}

#[test]
fn rows_that_cannot_be_drawn_are_counted_or_refused() {
    let rows = df!(
        "x" => [Some(1.0), None, Some(2.0), Some(f64::INFINITY), Some(3.0)],
        "y" => [5.0, 5.0, f64::NAN, 5.0, 6.0],
        "none" => [f64::NAN; 5],
        "huge" => [f64::MAX; 5],
        "text" => ["a"; 5],
    );
    let (rows, games) = (table(&rows.unwrap()), table(&rpsls::simulate(50, SEED).unwrap()));
    let names =
        table(&df!("n" => Vec::from_iter((0..41).map(|n| n.to_string())), "y" => [1; 41]).unwrap());
    for chart in [parlor::Table::line_chart, parlor::Table::scatter] {
        assert!(text(chart(&rows, "x", "y")).contains("3 left out as missing, NaN or infinite"));
        assert_refused(chart(&rows, "x", "none"), "nothing to chart");
        assert_refused(chart(&rows, "x", "huge"), "too large to chart");
        assert_refused(chart(&rows, "x", "text"), "\"text\" must hold numbers");
        assert_refused(chart(&rows, "z", "y"), "no column \"z\"");
        assert_refused(chart(&rows.clone().by("none"), "x", "y"), "only missing values");
        assert_refused(chart(&games.clone().by("game"), "game", "rounds"), "8 groups at most");
        assert_refused(chart(&names, "n", "y"), "room for 40 different texts");
    }
}

#[test]
fn any_points_stay_on_the_page() {
    for values in
        [[0.0, 0.0], [0.3, 0.1 + 0.2], [0.0, 5e-324], [-1e300, 1e300], [1e18, 1e18 + 256.0]]
    {
        let rows =
            df!("x" => values, "y" => values, "name" => ["W".repeat(99), "v".into()]).unwrap();
        text(table(&rows).by("name").line_chart("x", "y"));
        text(table(&rows).scatter("name", "y"));
    }
}
