//! Makes `DataFrame` columns, and reads them back with checks, since a user may have changed them.

use polars::prelude::*;

use crate::error::{Error, Result, refuse};
use crate::random::seed::Seed;
use crate::text::{caption, count, one_line, quoted};

impl From<PolarsError> for Error {
    fn from(error: PolarsError) -> Self {
        Self::new(format!("polars reports: {error}"))
    }
}

/// Returns a copy of a `DataFrame` that is safe to use in a later cell of the standard Rust kernel,
/// evcxr. The two share their data, so this is cheap.
///
/// A `DataFrame` caches hashes of its column names, which are valid only in the loaded instance of
/// polars that made them. evcxr loads polars anew for each cell, so a later cell may be told that a
/// column is "not found". The returned `DataFrame` has no cached hashes. With Parlor's own kernel
/// or functions, you do not need `copy_of`.
pub fn copy_of(frame: &DataFrame) -> DataFrame {
    DataFrame::new(frame.height(), frame.columns().to_vec()).expect("the columns made a DataFrame")
}

/// Finds a column by comparing names. polars' own look-up uses cached hashes, which can be invalid
/// in a later notebook cell: see [`copy_of`].
pub(crate) fn find<'a>(frame: &'a DataFrame, name: &str) -> Option<&'a Column> {
    frame.columns().iter().find(|column| column.name() == name)
}

/// Makes a column that takes ownership of the values. `Column::new` would copy them.
pub(crate) fn column<T>(name: &str, values: Vec<T>) -> Column
where
    T: NumericNative,
    ChunkedArray<T::PolarsType>: IntoSeries,
    T::PolarsType: PolarsNumericType<Native = T>,
{
    ChunkedArray::<T::PolarsType>::from_vec(name.into(), values).into_series().into()
}

/// Returns the named column, or an error if it is missing or has no rows.
pub(crate) fn filled_column<'a>(frame: &'a DataFrame, name: &str) -> Result<&'a Column> {
    let Some(column) = find(frame, name) else {
        let names: Vec<_> = frame.columns().iter().map(|c| c.name().as_str()).collect();
        let names = one_line(&names.join(", "), 500);
        refuse!("The DataFrame has no column {}. Its columns are: {names}.", quoted(name));
    };
    check_has_rows(frame)?;
    Ok(column)
}

pub(crate) fn check_has_rows(frame: &DataFrame) -> Result<()> {
    if frame.height() == 0 {
        refuse!("The DataFrame has no rows. If it was filtered, none passed.");
    }
    Ok(())
}

/// The values of a column of numbers, with NaN where one is missing. Booleans count as 1 and 0.
pub(crate) fn numbers(column: &Column) -> Result<Vec<f64>> {
    let (name, kind) = (quoted(column.name()), column.dtype());
    if !kind.is_primitive_numeric() && !kind.is_bool() {
        refuse!("The column {name} must hold numbers, not {kind}.");
    }
    Ok(values(column.cast(&DataType::Float64)?.f64()?, |number| number.unwrap_or(f64::NAN)))
}

/// Returns a column's integers as `i128`, because `f64` would round large values such as seeds.
pub(crate) fn whole_numbers(column: &Column) -> Result<Vec<Option<i128>>> {
    Ok(match column.dtype() {
        DataType::UInt32 => values(column.u32()?, |number| number.map(i128::from)),
        DataType::UInt64 => values(column.u64()?, |number| number.map(i128::from)),
        _ => values(column.strict_cast(&DataType::Int64)?.i64()?, |number| number.map(i128::from)),
    })
}

/// Converts each value of a column. It reads plain slices if no value is missing, because polars'
/// iterators are slow in the unoptimized build that notebooks use.
fn values<T: PolarsNumericType, V>(
    numbers: &ChunkedArray<T>,
    convert: impl Fn(Option<T::Native>) -> V,
) -> Vec<V> {
    match numbers.has_nulls() {
        true => numbers.iter().map(convert).collect(),
        false => numbers.data_views().flatten().map(|&number| convert(Some(number))).collect(),
    }
}

pub(crate) fn whole_column<'a>(frame: &'a DataFrame, name: &str) -> Result<&'a Column> {
    let column = filled_column(frame, name)?;
    if !column.dtype().is_integer() {
        refuse!("The column {} must hold whole numbers, not {}.", quoted(name), column.dtype());
    }
    if column.has_nulls() {
        refuse!("The column {} has missing values.", quoted(name));
    }
    Ok(column)
}

/// The values of a column of counts.
pub(crate) fn counts(frame: &DataFrame, name: &str) -> Result<Vec<u32>> {
    let Ok(column) = whole_column(frame, name)?.strict_cast(&DataType::UInt32) else {
        refuse!("The column {} must hold numbers from 0 to {}.", quoted(name), u32::MAX);
    };
    Ok(column.u32()?.data_views().collect::<Vec<_>>().concat())
}

/// The values of a column of whole numbers that may be negative.
pub(crate) fn signed_numbers(frame: &DataFrame, name: &str) -> Result<Vec<f64>> {
    Ok(whole_column(frame, name)?.cast(&DataType::Float64)?.f64()?.into_no_null_iter().collect())
}

/// The values of a column of text.
pub(crate) fn texts<'a>(frame: &'a DataFrame, name: &str) -> Result<Vec<&'a str>> {
    let texts = filled_column(frame, name)?.str().ok().and_then(|texts| texts.iter().collect());
    let Some(texts) = texts else {
        refuse!("The column {} must hold text in every row.", quoted(name));
    };
    Ok(texts)
}

/// Returns the whole number in column `name` of one row. Rows count from 0, as in polars.
pub(crate) fn number_at(frame: &DataFrame, name: &str, row: usize) -> Result<u64> {
    let Ok(value) = whole_column(frame, name)?.get(row) else {
        let height = frame.height();
        refuse!("There is no row {row}: the DataFrame has {height}, and the first is row 0.");
    };
    Ok(value.try_extract()?)
}

/// Returns the value in the `seed` column, if all the rows have the same one.
pub(crate) fn seed_of(frame: &DataFrame) -> Option<Seed> {
    let first = number_at(frame, "seed", 0).ok()?;
    let seeds = find(frame, "seed")?;
    let shared = seeds.as_scalar_column().is_some()
        || seeds.u64().ok()?.data_views().flatten().all(|&seed| seed == first);
    shared.then_some(Seed::new(first))
}

/// Whether each row is one game. That is so for a simulation's results, but not after `group_by`.
pub(crate) fn holds_games(frame: &DataFrame) -> bool {
    find(frame, "game").is_some() && find(frame, "seed").is_some()
}

/// Makes a caption that says how many rows there are, and which seed they come from.
pub(crate) fn describe(frame: &DataFrame) -> String {
    let rows = frame.height() as u64;
    match seed_of(frame) {
        seed if holds_games(frame) => caption(rows, seed),
        Some(seed) => format!("{} from seed {seed}", count(rows, "row")),
        None => count(rows, "row"),
    }
}

/// Returns the winner of each game as an index, which is 0 for Player 1.
pub(crate) fn winning_seats(
    frame: &DataFrame,
    players: u32,
) -> Result<impl Iterator<Item = usize>> {
    let winners = counts(frame, "winner")?;
    if let Some(winner) = winners.iter().find(|&winner| !(1..=players).contains(winner)) {
        refuse!("The column \"winner\" holds {winner}, but the players are 1 to {players}.");
    }
    Ok(winners.into_iter().map(|winner| winner as usize - 1))
}
