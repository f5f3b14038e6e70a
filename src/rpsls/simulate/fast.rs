//! Self-play by table look-up, for large runs.
//!
//! A player's first three moves are a *sequence*, kept as one number with a digit for each move.
//! The two players' sequences together are an *opening*. At five moves, all but one game in 125 end
//! within their opening, so a table of every opening, filled in from `winner`, plays them in one
//! step. `docs/seeds.md` says how the random 64-bit *words* of a seed become sequences.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use super::record::{Record, play_plainly};
use crate::arrays::each;
use crate::error::Result;
use crate::random::seed::Seed;
use crate::random::stream::{Purpose, Stream, take_digit};
use crate::rpsls::game::seats::{GAMES_A_WORD, MOVES, OPENING_ROUNDS, SEQUENCES};
use crate::rpsls::game::{moves::Move, one_game::rounds_of, rules::winner};
use crate::simulation::run::PLAIN_GAMES;

const OPENINGS: usize = (SEQUENCES as usize).pow(2);
/// Enough for nine moves. With more, the table would cost more time and memory than it saves.
const MAX_OPENINGS: usize = 600_000;

/// The moves that a sequence's number stands for.
fn moves(sequence: u32) -> impl Iterator<Item = Move> {
    let places = (0..OPENING_ROUNDS).rev();
    places.map(move |place| Move::ALL[(sequence / MOVES.pow(place) % MOVES) as usize])
}

/// The game that each opening gives, if it ends within it.
static RECORDS: LazyLock<Vec<Option<Record>>> = LazyLock::new(|| {
    let record = |opening| {
        let rounds: Vec<_> = moves(opening / SEQUENCES).zip(moves(opening % SEQUENCES)).collect();
        let last = rounds.iter().position(|&(first, second)| winner(first, second).code() != 0)?;
        Some(Record::of(&rounds[..=last]))
    };
    (0..OPENINGS as u32).map(record).collect()
});

/// Whether the table plays the same games as the plain functions, which may have been edited.
pub(crate) fn table_is_true() -> Result<bool> {
    static IS_TRUE: OnceLock<bool> = OnceLock::new();
    if let Some(&is_true) = IS_TRUE.get() {
        return Ok(is_true);
    }
    let (games, seed) = (1..PLAIN_GAMES + 1, Seed::new(0));
    let plain = play_plainly(games.clone(), seed)?;
    // `count` and `play_on` take three ties to mean that both players had the same sequence.
    let only_equal_moves_tie = Move::ALL.iter().all(|&first| {
        Move::ALL.iter().all(|&second| (winner(first, second).code() == 0) == (first == second))
    });
    let is_possible = only_equal_moves_tie && OPENINGS <= MAX_OPENINGS;
    Ok(*IS_TRUE.get_or_init(|| is_possible && Openings::new(seed).records(games) == plain))
}

/// Takes the next sequence out of each player's word.
#[inline]
fn next_sequences([first, second]: &mut [u64; 2]) -> [u32; 2] {
    [take_digit(first, SEQUENCES), take_digit(second, SEQUENCES)]
}

/// The place of two sequences in `RECORDS`.
#[inline]
fn opening([first, second]: [u32; 2]) -> usize {
    (first * SEQUENCES + second) as usize
}

/// Plays the games of one seed from the table.
#[derive(Clone, Copy)]
pub(crate) struct Openings {
    seed: Seed,
    openings: [Stream; 2],
    later: [Stream; 2],
}

impl Openings {
    pub(crate) fn new(seed: Seed) -> Self {
        let streams = |purpose| [0, 1].map(|seat| Stream::new(seed, purpose, seat));
        Self { seed, openings: streams(Purpose::OpeningMoves), later: streams(Purpose::LaterMoves) }
    }

    /// Gives `visit` each game's number and its two sequences. A word holds the sequences of
    /// several games and is always used up, so a few games just outside the range may come too.
    #[inline]
    fn open_each(self, games: Range<u64>, mut visit: impl FnMut(u64, [u32; 2])) {
        for group in games.start / GAMES_A_WORD..games.end.div_ceil(GAMES_A_WORD) {
            let mut words = each(|seat| self.openings[seat].word(group, 0));
            for place in 0..GAMES_A_WORD {
                visit(group * GAMES_A_WORD + place, next_sequences(&mut words));
            }
        }
    }

    /// Finishes a game in which both players opened with the sequence `tied`: by looking up the
    /// next three rounds or, if those tie too, round by round.
    #[cold]
    fn play_on(self, game: u64, tied: u32) -> Record {
        let mut words = each(|seat| self.later[seat].word(game, 0));
        if let Some(mut record) = RECORDS[opening(next_sequences(&mut words))] {
            record.first_round = 0;
            record.rounds += OPENING_ROUNDS as u16;
            moves(tied).for_each(|choice| record.player1_moves[choice as usize] += 1);
            return record;
        }
        Record::of(&rounds_of(game, self.seed).expect("the games that were checked all ended"))
    }

    pub(crate) fn records(self, games: Range<u64>) -> Vec<Record> {
        let mut records = Vec::with_capacity((games.end - games.start) as usize);
        let known = RECORDS.as_slice();
        self.open_each(games.clone(), |game, sequences| match &known[opening(sequences)] {
            _ if !games.contains(&game) => {}
            Some(record) => records.push(*record),
            None => records.push(self.play_on(game, sequences[0])),
        });
        records
    }

    /// Plays the games, and gives `count` each record with the number of games that it stands for.
    pub(crate) fn count(self, games: Range<u64>, mut count: impl FnMut(Record, u64)) {
        // Games at either end that share a word with games outside the range are played apart, so
        // that the main loop need not check each game's number.
        let end = games.end - games.end % GAMES_A_WORD;
        let start = games.start.next_multiple_of(GAMES_A_WORD).min(end);
        let ends = [games.start.min(start)..start, end.max(games.start)..games.end];
        ends.into_iter().flat_map(|few| self.records(few)).for_each(|record| count(record, 1));

        // Counting how often each opening comes up is quicker than adding up a record a game.
        let mut seen = vec![0u32; OPENINGS];
        self.open_each(start..end, |game, [first, second]| {
            seen[opening([first, second])] += 1;
            let is_three_ties = first == second;
            if is_three_ties {
                count(self.play_on(game, first), 1);
            }
        });
        for (record, times) in RECORDS.iter().zip(seen) {
            if let Some(record) = record {
                count(*record, times.into());
            }
        }
    }
}
