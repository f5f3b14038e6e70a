//! What results came from, so that they are not taken for another board's or for one board's.

use polars::prelude::{DataFrame, DataType};

use super::record::Boards;
use crate::error::{Result, refuse};
use crate::frame;
use crate::random::seed::Seed;
use crate::trapdoors::game::{layout::Layout, rules::Rules, setup::checked::Setup};

/// How many rows, evenly spread, are replayed to check a `DataFrame`.
const MOST_REPLAYS: usize = 10_000;
/// This many rows do not all replay on the wrong boards by luck.
const REPLAYS_TO_RECOGNIZE: usize = 8;
const FRESH: &str = ", each on a fresh board";

#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// Known for a run's own tally. A `DataFrame` has no place for it, and gives `rows` instead.
    boards: Option<Boards>,
    rows: Vec<Row>,
    /// What a caption adds unless the games are all one board's.
    pub(crate) remark: &'static str,
    /// Whether no game can have been filtered out.
    pub(crate) is_whole: bool,
}

/// Equal counts are equal tallies, wherever they came from.
impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    seed: u64,
    game: u32,
    winner_and_turns: [u32; 2],
}

impl Row {
    fn replays_on(&self, boards: &Boards) -> bool {
        let record = boards.record(self.game.into(), Seed::new(self.seed));
        record.is_ok_and(|[_, winner, turns, ..]| [winner, turns] == self.winner_and_turns)
    }
}

impl Origin {
    pub(super) fn of_run(boards: &Boards) -> Self {
        let remark = if matches!(boards, Boards::Fresh(..)) { FRESH } else { "" };
        Self { boards: Some(boards.clone()), rows: Vec::new(), remark, is_whole: true }
    }

    /// Rows that lack `simulate`'s own columns are a user's own games, and are taken on trust.
    pub(super) fn of_rows(frame: &DataFrame, players: u32) -> Result<Self> {
        let has = |name, kind| frame::find(frame, name).is_some_and(|it| *it.dtype() == kind);
        let is_ours = has("seed", DataType::UInt64)
            && ["game", "players"].iter().all(|name| has(name, DataType::UInt32));
        if !is_ours {
            return Ok(Self::default());
        }
        let [games, winners, turns] =
            ["game", "winner", "turns"].map(|it| frame::counts(frame, it));
        let seeds = frame::whole_column(frame, "seed")?.u64()?.into_no_null_iter();
        let mut rows: Vec<_> = (seeds.zip(games?).zip(winners?.into_iter().zip(turns?)))
            .map(|((seed, game), result)| Row { seed, game, winner_and_turns: result.into() })
            .collect();
        rows.sort_unstable();
        rows.dedup();
        let mut runs = rows.chunk_by(|a, b| a.seed == b.seed);
        let is_whole = runs.all(|run| run.len() >= run[run.len() - 1].game as usize);
        // No column tells of fresh boards, but those of the usual layout can be recognized.
        let fresh = Boards::Fresh(Layout::new(), Rules::new().players(players));
        let first = rows.get(..REPLAYS_TO_RECOGNIZE);
        let remark = if rows
            .windows(2)
            .any(|two| (two[0].seed, two[0].game) == (two[1].seed, two[1].game))
        {
            ", from more than one board or set of rules"
        } else if first.is_some_and(|rows| rows.iter().all(|row| row.replays_on(&fresh))) {
            FRESH
        } else if rows[0].seed != rows[rows.len() - 1].seed {
            " of several seeds, whose boards may differ"
        } else {
            ""
        };
        let rows = rows.iter().copied().step_by(rows.len().div_ceil(MOST_REPLAYS)).collect();
        Ok(Self { boards: None, rows, remark, is_whole })
    }

    /// Refuses unless the games were played on the setup that was solved.
    pub(crate) fn confirm(&mut self, solved: &Setup) -> Result<()> {
        if self.remark == FRESH {
            refuse!(
                "The games and the exact answer differ: each game was played on a fresh board, but \
                 the answer is for one, {}.",
                solved.board().name()
            );
        }
        if let Some(Boards::One(played)) = self.boards.as_ref()
            && played != solved
        {
            let what = if played.board() == solved.board() { "rules" } else { "board" };
            refuse!(
                "The games and the exact answer differ in their {what}. Played: {played}. Solved: \
                 {solved}. Solve the setup that was played."
            );
        }
        let boards = Boards::One(solved.clone());
        if let Some(Row { game, seed, .. }) = self.rows.iter().find(|row| !row.replays_on(&boards))
        {
            refuse!(
                "The games and the exact answer differ: game {game} of seed {seed} was played on \
                 another board or under other rules than these. {solved}. Solve the setup that was \
                 played, or if your own code played the games, drop the column \"seed\"."
            );
        }
        let is_filtered = !self.is_whole && !self.rows.is_empty();
        self.remark = if is_filtered { ", picked from a larger run" } else { "" };
        Ok(())
    }
}
