//! Tracks which board simulated games were played on, so that they are never compared with the
//! exact probabilities for a different board.

use polars::prelude::{DataFrame, DataType};

use super::record::Boards;
use crate::batch::coverage::{self, Coverage};
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::stats::frame;
use crate::trapdoors::game::{layout::Layout, rules::Rules, setup::checked::Setup};

/// At most this many rows of a `DataFrame`, evenly spread, are replayed to confirm which board its
/// games were played on.
const MAX_REPLAYS: usize = 10_000;
/// If replaying this many games on a board gives the winners and lengths saved in a `DataFrame`,
/// the games are taken to have been played on that board.
const CONVINCING_REPLAYS: usize = 8;

const FRESH_BOARDS: &str = ", each on a fresh board";
const SEVERAL_SETUPS: &str = ", from more than one board or set of rules";
const SEVERAL_SEEDS: &str = " of several seeds, whose boards may differ";

/// What is known about the boards that a tally's games were played on.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// The boards played on, if the tally came straight from a simulation. A `DataFrame` does not
    /// record its boards, so a tally made from one keeps a `sample` of rows to replay instead.
    boards: Option<Boards>,
    sample: Vec<Row>,
    /// The words that a caption adds if the games may have been played on different boards.
    board_remark: Option<&'static str>,
    pub(crate) coverage: Coverage,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    seed: u64,
    game: u32,
    winner_and_turns: [u32; 2],
}

impl Row {
    fn replay(&self, boards: &Boards) -> Option<[u32; 2]> {
        let [_, winner, turns, ..] = boards.record(self.game.into(), Seed::new(self.seed)).ok()?;
        Some([winner, turns])
    }

    fn was_played_on(&self, boards: &Boards) -> bool {
        self.replay(boards) == Some(self.winner_and_turns)
    }

    /// Whether replaying this game from its seed always gives the same result. It does not if a
    /// student's `roll_die` ignores the seeded generator, which the assignment allows.
    fn is_repeatable(&self, boards: &Boards) -> bool {
        let first = self.replay(boards);
        (0..CONVINCING_REPLAYS).all(|_| self.replay(boards) == first)
    }
}

impl Origin {
    pub(super) fn of_run(boards: &Boards) -> Self {
        Self {
            boards: Some(boards.clone()),
            sample: Vec::new(),
            board_remark: matches!(boards, Boards::Fresh(..)).then_some(FRESH_BOARDS),
            coverage: Coverage::Whole,
        }
    }

    /// Works out what it can about which boards a `DataFrame`'s games were played on. If its column
    /// types are not those that `simulate` returns, the user's own code played the games, and they
    /// cannot be replayed to identify the board.
    pub(super) fn of_rows(frame: &DataFrame, players: u32) -> Result<Self> {
        let coverage = Coverage::of(frame);
        let has = |name, kind| frame::find(frame, name).is_some_and(|it| *it.dtype() == kind);
        let is_ours = has("seed", DataType::UInt64)
            && has("game", DataType::UInt32)
            && has("players", DataType::UInt32);
        if !is_ours {
            return Ok(Self { coverage, ..Self::default() });
        }
        let rows = different_rows(frame)?;
        let sample = rows.iter().copied().step_by(rows.len().div_ceil(MAX_REPLAYS)).collect();
        Ok(Self { boards: None, sample, board_remark: board_remark(&rows, players), coverage })
    }

    /// Returns the words that a caption adds after the number of games, such as ", each on a fresh
    /// board".
    pub(crate) fn remark(&self, is_beside_exact_values: bool) -> &'static str {
        self.board_remark.unwrap_or(self.coverage.remark(is_beside_exact_values))
    }

    /// Returns an error if a game is counted twice, or was not played on `solved`, the board and
    /// rules for which the exact probabilities were calculated.
    pub(crate) fn confirm(&mut self, solved: &Setup) -> Result<()> {
        if self.board_remark == Some(FRESH_BOARDS) {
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
        let mismatch = self.sample.iter().find(|row| !row.was_played_on(&boards));
        if let Some(Row { game, seed, .. }) = mismatch.filter(|row| row.is_repeatable(&boards)) {
            refuse!(
                "The games and the exact answer differ: game {game} of seed {seed} was played on \
                 another board or under other rules than these. {solved}. Solve the setup that was \
                 played, or if your own code played the games, drop the column \"seed\"."
            );
        }
        self.board_remark = None;
        self.coverage.refuse_repeats()
    }
}

/// The frame's rows, sorted by seed and game, with duplicates removed.
fn different_rows(frame: &DataFrame) -> Result<Vec<Row>> {
    let (seeds, games) = (coverage::seeds(frame)?, frame::counts(frame, "game")?);
    let (winners, turns) = (frame::counts(frame, "winner")?, frame::counts(frame, "turns")?);
    let row = |at: usize| Row {
        seed: seeds[at],
        game: games[at],
        winner_and_turns: [winners[at], turns[at]],
    };
    let mut rows: Vec<_> = (0..frame.height()).map(row).collect();
    rows.sort_unstable();
    rows.dedup();
    Ok(rows)
}

fn board_remark(rows: &[Row], players: u32) -> Option<&'static str> {
    let is_same_game = |two: &[Row]| (two[0].seed, two[0].game) == (two[1].seed, two[1].game);
    if rows.windows(2).any(is_same_game) {
        return Some(SEVERAL_SETUPS);
    }
    // No column says whether each game had its own random board. To find out, replay the first few
    // games on such boards, of the default layout, and see whether the results match.
    let fresh = Boards::Fresh(Layout::new(), Rules::new().players(players));
    let first_rows = rows.get(..CONVINCING_REPLAYS);
    if first_rows.is_some_and(|rows| rows.iter().all(|row| row.was_played_on(&fresh))) {
        return Some(FRESH_BOARDS);
    }
    (rows[0].seed != rows[rows.len() - 1].seed).then_some(SEVERAL_SEEDS)
}
