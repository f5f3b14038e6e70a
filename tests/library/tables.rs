//! The tables' numbers, and the frames that cannot be tabulated.

use parlor::prelude::*;

use crate::support::*;

mod describe;
mod save;

fn four_games() -> DataFrame {
    polars::df!("players" => [2; 4], "winner" => [2, 1, 1, 1], "turns" => [2, 3, 3, 5]).unwrap()
}

#[test]
fn the_summary_of_four_games() {
    assert_eq!(
        trapdoors::summary(&four_games()).unwrap().to_string(),
        "Game lengths and wins
4 games
  measure                simulated
  mean turns                  3.25
  standard deviation        1.2583
  shortest                       2
  lower quartile                 2
  median                         3
  upper quartile                 3
  longest                        5
  share won by Player 1       0.75
  share won by Player 2       0.25"
    );
}

#[test]
fn the_frequency_table_of_four_games() {
    assert_eq!(
        trapdoors::length_table(&four_games()).unwrap().to_string(),
        "Games by length
4 games
  turns  games  share  cumulative
  2          1  25.0%       25.0%
  3          2  50.0%       75.0%
  4          0     0%       75.0%
  5          1  25.0%        100%"
    );
}

#[test]
fn the_frequency_table_holds_every_game_and_every_chance() {
    for (seed, games) in [(1, 1), (2, 2), (3, 1000), (4, 1_000_000)] {
        let setup = usual_setup(seed);
        let totals = trapdoors::tally(&setup, games, SEED).unwrap();
        let compared = trapdoors::with_exact(&totals, &trapdoors::solve(&setup).unwrap()).unwrap();
        let [plain, beside] =
            [totals, compared].map(|t| trapdoors::length_table(&t).unwrap().frame());
        for frame in [&plain, &beside] {
            assert_eq!(frame["games"].u64().unwrap().sum(), Some(games));
            assert!(frame.height() <= 21);
        }
        assert_near(beside["exact_share"].f64().unwrap().sum().unwrap(), 1.0, 1e-12);
    }
}

#[test]
fn the_first_rounds_are_reconciled_with_the_wins() {
    assert_eq!(
        rpsls::first_rounds(&rpsls::simulate(1000, SEED).unwrap()).unwrap().to_string(),
        "First rounds only
1,000 games of seed 2026
  first_round    games  share
  Player 1 wins    393  39.3%
  Player 2 wins    405  40.5%
  tie              202  20.2%
Of the 202 initial ties, Player 1 went on to win 96 and Player 2 won 106, which brings their wins to 489 and 511."
    );
}

#[test]
fn games_of_two_seeds_are_not_credited_to_one() {
    let both = rpsls::simulate(5, SEED)
        .unwrap()
        .vstack(&rpsls::simulate(5, Seed::new(1)).unwrap())
        .unwrap();
    assert!(table(&both).to_string().starts_with("10 games\n"));
    assert!(rpsls::summary(&both).unwrap().to_string().starts_with("Summary\n10 games\n"));
}

#[test]
fn plain_text_lines_up_and_keeps_text_that_looks_like_a_number() {
    let frame = polars::df!(
        "name" => ["日本", "1000"],
        "wins" => [Some(1234), None],
        "mean" => [1234.5, f64::NAN],
        "seed" => [u64::MAX, 2026],
        "tie" => [true, false],
    );
    assert_eq!(
        table(&frame.unwrap()).to_string(),
        "2 rows
  name   wins     mean                  seed  tie
  日本  1,234  1,234.5  18446744073709551615  true
  1000      –      NaN                  2026  false"
    );
}

#[test]
fn small_numbers_keep_three_digits() {
    let rows = df!("p" => [0.123456, 0.0123456, 0.00012, -0.000141, 0.00006, 1.234e-9, 0.0]);
    let text = table(&rows.unwrap()).to_string();
    let cells = Vec::from_iter(text.lines().rev().take(7).map(str::trim));
    assert_eq!(cells, ["0", "1.23e-9", "6.00e-5", "-0.000141", "0.00012", "0.0123", "0.1235"]);
}

/// The words of a table's text, after its caption and its one column's name.
fn cells(table: &parlor::Table) -> Vec<String> {
    table.to_string().split_whitespace().skip(3).map(String::from).collect()
}

#[test]
fn numbers_have_commas_and_no_needless_decimals() {
    let whole = df!("n" => [0, 999, 1000, -123, -123_456, 1_234_567]).unwrap();
    assert_eq!(cells(&table(&whole)), ["0", "999", "1,000", "-123", "-123,456", "1,234,567"]);
    assert_eq!(cells(&table(&df!("x" => [100.0, -1234.5678]).unwrap())), ["100", "-1,234.5678"]);
    assert_eq!(bar_chart(["a"], [-0.0]).unwrap().to_string(), "a: 0");
    assert_eq!(bar_chart(["a", "b"], [0.5, 0.00001]).unwrap().to_string(), "a: 0.5; b: 1.0e-5");
}

/// A whole run of two players, with games of these lengths.
fn games_of(turns: Vec<u32>) -> DataFrame {
    let (ones, games) = (vec![1; turns.len()], Vec::from_iter(1..=turns.len() as i32));
    let players = vec![2; turns.len()];
    df!("seed" => &ones, "game" => games, "players" => players, "winner" => &ones, "turns" => turns)
        .unwrap()
}

#[test]
fn a_share_reads_as_none_or_all_only_if_it_is() {
    let games = games_of([vec![1], vec![2; 9998], vec![3]].concat());
    let text = trapdoors::length_table(&games.drop("game").unwrap()).unwrap().to_string();
    let shares = Vec::from_iter(text.split_whitespace().filter(|cell| cell.ends_with('%')));
    assert_eq!(shares, ["<0.1%", "<0.1%", ">99.9%", ">99.9%", "<0.1%", "100%"]);
}

#[test]
fn the_open_range_stays_when_exact_values_add_shorter_ones() {
    let exact = trapdoors::solve(&classic(Rules::new())).unwrap();
    assert_eq!(exact.min_turns(), 13);
    // Each range as its first and last length. The open range has only a first.
    let ranges = |table: parlor::Result<parlor::Table>| -> Vec<Vec<u32>> {
        let ends =
            |label: &str| label.trim_end_matches('+').split('–').flat_map(str::parse).collect();
        let frame = table.unwrap().frame();
        let labels = Vec::from_iter(frame["turns"].str().unwrap().iter().flatten());
        assert!(labels[labels.len() - 1].ends_with('+'), "{labels:?}");
        labels.into_iter().map(ends).collect()
    };
    for turns in [50..51, 20..120, 500..600] {
        let games = games_of(turns.collect());
        let plain = ranges(trapdoors::length_table(&games));
        let beside =
            ranges(trapdoors::length_table(&trapdoors::with_exact(&games, &exact).unwrap()));
        let (open, closed) = beside.split_last().unwrap();
        assert_eq!(Some(open), plain.last());
        assert!(closed[0][0] <= 13 && closed.len() <= 22, "{closed:?}");
        let width = |range: &[u32]| range[range.len() - 1] - range[0] + 1;
        assert!(closed.iter().all(|range| width(range) == width(&closed[0])), "{closed:?}");
        assert!(beside.windows(2).all(|two| two[0][0] + width(&two[0]) == two[1][0]), "{beside:?}");
    }
}

#[test]
fn a_long_table_shows_its_ends_or_as_many_rows_as_asked() {
    let long = table(&polars::df!("n" => Vec::from_iter(1..=70)).unwrap());
    let shown = |table: parlor::Table| cells(&table).join(" ");
    let first = |rows| (1..=rows).map(|n: u32| n.to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(shown(long.clone()), "1 2 3 4 5 … 66 67 68 69 70");
    assert_eq!(shown(long.clone().rows(60)), first(60) + " …");
    assert_eq!(shown(long.clone().rows(99)), first(70));
    assert_eq!(shown(long.all_rows()), first(70));
}

#[test]
fn a_frame_that_cannot_be_counted_is_explained() {
    let results = rpsls::simulate(5, SEED).unwrap();
    assert_refused(
        trapdoors::plot_lengths(&results),
        "no column \"players\". Its columns are: seed, game",
    );
    assert_refused(rpsls::plot_moves(&results.head(Some(0))), "no rows");
    let frame = polars::df!("winner" => [3, 1]).unwrap();
    assert_refused(rpsls::summary(&frame), "holds 3, but the players are 1 to 2");
}

#[test]
fn source_is_cut_from_the_real_files() {
    let code = source("trapdoors::roll_die").unwrap().to_string();
    let (heading, code) = code.split_once('\n').unwrap();
    assert_eq!(heading, "// src/trapdoors/game/rules.rs");
    assert!(include_str!("../../src/trapdoors/game/rules.rs").contains(&format!("\n{code}\n\n")));
    for name in ["", "winner", "rpsls::take_turn", "rpsls::"] {
        assert_refused(source(name), "no source to show");
    }
}
