//! A tournament's results, player by player, and its ranking.

use std::collections::{BTreeMap, BTreeSet};

use polars::df;
use polars::prelude::DataFrame;

use crate::error::{Result, refuse};
use crate::rpsls::simulate::edits::favours_a_seat;
use crate::show::table::Table;
use crate::stats::frame::{self, counts, signed_numbers, texts};
use crate::stats::interval::Estimate;
use crate::text::{commas, count, quoted};

/// Each pair of players must play this many matches before confidence intervals are given. With
/// fewer, equally good players would be reported as different far more often than one time in 20.
const MIN_MATCHES: usize = 10;

const SEATS_DIFFER: &str = "The edited `winner` treats the two seats differently, and of each pair \
    the player who was entered first is always Player 1.";

/// The players of a [`Tournament`](crate::rpsls::Tournament), best first.
///
/// `score` is a player's mean score per match, and `low` to `high` its 95% confidence interval.
/// `too_close_to` names the players whose scores do not differ significantly from it. With fewer
/// than ten matches a pair there are no intervals, and every player is too close to every other.
pub fn ranking(results: &DataFrame) -> Result<Table> {
    let standings = Standings::of(results)?;
    let players = &standings.players;
    let scores: Vec<_> = players.iter().map(|(_, means)| estimate(means)).collect();
    let ahead = |of: &Estimate| scores.iter().filter(|other| other.mean > of.mean + 1e-9).count();
    let end = |side: f64| -> Vec<_> {
        scores.iter().map(|score| score.margin.map(|margin| score.mean + side * margin)).collect()
    };
    let too_close_to = |(name, means): &(String, Vec<f64>)| {
        let is_close = |other: &[f64]| {
            let gaps: Vec<_> = means.iter().zip(other).map(|(own, other)| own - other).collect();
            !estimate(&gaps).is_clear()
        };
        let close = players.iter().filter(|other| other.0 != *name && is_close(&other.1));
        close.map(|other| other.0.as_str()).collect::<Vec<_>>().join(", ")
    };
    let close: Vec<_> = players.iter().map(too_close_to).collect();
    let meaning = "The score is wins minus losses in a mean match";
    let note = if standings.has_too_few_matches() {
        format!(
            "{meaning}. There are too few matches to give intervals or to tell any two players \
             apart: play {MIN_MATCHES} or more a pair."
        )
    } else if close.iter().all(String::is_empty) {
        format!("{meaning}, and low to high its 95% interval. Every two players can be told apart.")
    } else {
        format!(
            "{meaning}, and low to high its 95% interval. Players that are too close cannot be \
             told apart: chance could swap them."
        )
    };
    let frame = df!(
        "rank" => scores.iter().map(|score| ahead(score) as u32 + 1).collect::<Vec<_>>(),
        "player" => players.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(),
        "score" => scores.iter().map(|score| score.mean).collect::<Vec<_>>(),
        "low" => end(-1.0),
        "high" => end(1.0),
        "too_close_to" => close,
    )?;
    let table = Table::new(frame, "Ranking", standings.caption);
    Ok(table.with_decimals(1).with_note(note).all_rows())
}

/// A tournament's scores. Every pair's nth match belongs to the nth *repeat* of the round robin.
/// Confidence intervals are computed across repeats, since within one the scores are not
/// independent: one player's win is another's loss.
pub(super) struct Standings {
    /// The players' names, best first, each with its mean score in every repeat of the round robin.
    pub(super) players: Vec<(String, Vec<f64>)>,
    /// For a player and an opponent, the player's score in each of their matches.
    pub(super) pairs: BTreeMap<(String, String), Vec<f64>>,
    pub(super) caption: String,
}

impl Standings {
    pub(super) fn of(results: &DataFrame) -> Result<Self> {
        if frame::find(results, "round").is_some() {
            refuse!("These rows are the rounds of one match. This takes a tournament's matches.");
        }
        let names = texts(results, "player1")?.into_iter().zip(texts(results, "player2")?);
        let (numbers, scores) = (counts(results, "match")?, signed_numbers(results, "score")?);
        let mut by_pair: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (((first, second), &number), score) in names.zip(&numbers).zip(scores) {
            by_pair.entry((first, second)).or_default().push((number, score));
            by_pair.entry((second, first)).or_default().push((number, -score));
        }
        let repeats = BTreeSet::from_iter(numbers);
        let (mut pairs, mut opponents) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for ((player, opponent), mut matches) in by_pair {
            matches.sort_by_key(|&(number, _)| number);
            if !matches.iter().map(|(number, _)| number).eq(&repeats) {
                refuse!(
                    "Every pair must have the same matches, once each, but {} and {} do not. \
                     Filter by player or by match number, not by result.",
                    quoted(player),
                    quoted(opponent)
                );
            }
            let scores: Vec<_> = matches.into_iter().map(|(_, score)| score).collect();
            opponents.entry(player).or_default().push(scores.clone());
            pairs.insert((player.into(), opponent.into()), scores);
        }
        let means = |(name, all): (&str, Vec<Vec<f64>>)| -> (String, Vec<f64>) {
            let mean =
                |repeat| all.iter().map(|s: &Vec<f64>| s[repeat]).sum::<f64>() / all.len() as f64;
            (name.into(), (0..repeats.len()).map(mean).collect())
        };
        let mut players: Vec<_> = opponents.into_iter().map(means).collect();
        players.sort_by(|(_, a), (_, b)| b.iter().sum::<f64>().total_cmp(&a.iter().sum()));
        Ok(Self { players, pairs, caption: caption(results, repeats.len() as u64) })
    }

    pub(super) fn has_too_few_matches(&self) -> bool {
        self.players[0].1.len() < MIN_MATCHES
    }
}

/// Estimates a mean score from its value in each repeat of the round robin. With too few repeats,
/// the estimate has no confidence interval.
pub(super) fn estimate(by_repeat: &[f64]) -> Estimate {
    let Estimate { mean, margin } = Estimate::of(by_repeat);
    Estimate { mean, margin: margin.filter(|_| by_repeat.len() >= MIN_MATCHES) }
}

/// Describes the tournament's settings, leaving out any whose column the user has dropped.
fn caption(results: &DataFrame, matches: u64) -> String {
    let first = |name| frame::number_at(results, name, 0).ok();
    let rounds: Option<u64> = ["wins", "losses", "ties"].map(first).into_iter().sum();
    let noun = if matches == 1 { "match" } else { "matches" };
    let parts = [
        Some(format!("{} {noun} a pair", commas(matches))),
        rounds.map(|rounds| format!("{} a match", count(rounds, "round"))),
        first("moves").map(|moves| count(moves, "move")),
        frame::seed_of(results).map(|seed| format!("seed {seed}")),
    ];
    let caption = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if favours_a_seat() { format!("{caption}. {SEATS_DIFFER}") } else { caption }
}
