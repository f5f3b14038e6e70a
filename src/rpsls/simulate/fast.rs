//! Speeds up large simulations, by reading each game's result from a precomputed table.
//!
//! A player's first three moves are drawn at random in advance, and kept as one number, a
//! *sequence*, with a digit for each move. The two players' sequences together are an *opening*.
//! All but one game in 125 end within three rounds, so a table of every opening's result, filled in
//! from `winner`, plays them in one step. `docs/seeds.md` says how a seed becomes sequences.
//!
//! Nothing here can overflow. The `wrapping_` methods only spare the hot loop its overflow checks.

use std::ops::Range;
use std::sync::LazyLock;

use super::record::Record;
use crate::batch::arrays::each;
use crate::random::openings::{OPENING_ROUNDS, games_a_word, sequences};
use crate::random::seed::Seed;
use crate::random::stream::{Purpose, Stream, take_digit};
use crate::rpsls::game::moves::{MOVE_COUNT, Move};
use crate::rpsls::game::{one_game::rounds_of, rules::winner};

const SEQUENCES: u32 = sequences(MOVE_COUNT);
const GAMES_PER_WORD: u64 = games_a_word(MOVE_COUNT);
const OPENINGS: usize = (SEQUENCES as usize).pow(2);

/// Decodes a player's first three moves from `sequence`, a number with one digit for each move.
fn moves(sequence: u32) -> impl Iterator<Item = Move> {
    let places = (0..OPENING_ROUNDS).rev();
    places.map(move |place| Move::ALL[(sequence / MOVE_COUNT.pow(place) % MOVE_COUNT) as usize])
}

/// The look-up table: the game that results from each combination of both players' first three
/// moves, or `None` if all three rounds tie.
static RECORDS: LazyLock<Vec<Option<Record>>> = LazyLock::new(|| {
    let record = |opening| {
        let rounds: Vec<_> = moves(opening / SEQUENCES).zip(moves(opening % SEQUENCES)).collect();
        let last = rounds.iter().position(|&(first, second)| winner(first, second).code() != 0)?;
        Some(Record::of(&rounds[..=last]))
    };
    (0..OPENINGS as u32).map(record).collect()
});

/// Draws each player's next three moves from that player's random `u64`. The three are returned as
/// one number, with a digit for each move.
#[inline]
fn next_sequences([first, second]: &mut [u64; 2]) -> [u32; 2] {
    [take_digit(first, SEQUENCES), take_digit(second, SEQUENCES)]
}

/// Returns where the table of precomputed results, `RECORDS`, has the game with these moves. Each
/// argument holds one player's three moves, as the digits of a number.
#[inline]
fn opening([first, second]: [u32; 2]) -> usize {
    first as usize * SEQUENCES as usize + second as usize
}

/// Plays a seed's games quickly: it draws three moves for each player at once, and reads the result
/// of those moves from a precomputed table, `RECORDS`.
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

    /// Calls `visit` with each game's number and each player's first three moves, as the digits of
    /// a number. One random `u64` supplies several games and is always used whole, so a few games
    /// just outside `games` may be visited too.
    #[inline]
    fn open_each(self, games: Range<u64>, mut visit: impl FnMut(u64, [u32; 2])) {
        for group in games.start / GAMES_PER_WORD..games.end.div_ceil(GAMES_PER_WORD) {
            let mut words = each(|seat| self.openings[seat].word(group, 0));
            for place in 0..GAMES_PER_WORD {
                let game = group.wrapping_mul(GAMES_PER_WORD).wrapping_add(place);
                visit(game, next_sequences(&mut words));
            }
        }
    }

    /// Finishes a game whose first three rounds tied. `tied` has a digit for each of those moves.
    /// It draws three more moves for each player, and reads their result from the precomputed table
    /// `RECORDS`. If those rounds all tie too, it plays the whole game round by round.
    #[cold]
    fn play_on(self, game: u64, tied: u32) -> Record {
        let mut words = each(|seat| self.later[seat].word(game, 0));
        if let Some(mut record) = RECORDS[opening(next_sequences(&mut words))] {
            record.first_round = 0;
            record.rounds += OPENING_ROUNDS as u16;
            moves(tied).for_each(|choice| record.player1_moves[choice as usize] += 1);
            return record;
        }
        Record::of(
            &rounds_of(game, self.seed).expect("fair moves do not tie 10,000 times in a row"),
        )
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

    /// Plays the games, and calls `count` with each result and the number of games that had it.
    pub(crate) fn count(self, games: Range<u64>, mut count: impl FnMut(Record, u64)) {
        // One random `u64` supplies a group of games. The incomplete groups at both ends of the
        // range are played first, so that the main loop need not check each game's number.
        let end = games.end - games.end % GAMES_PER_WORD;
        let start = games.start.next_multiple_of(GAMES_PER_WORD).min(end);
        let ends = [games.start.min(start)..start, end.max(games.start)..games.end];
        ends.into_iter().flat_map(|few| self.records(few)).for_each(|record| count(record, 1));

        // Count how often each combination of first three moves comes up, and add its precomputed
        // result once at the end. That is quicker than adding to the totals after every game.
        let mut seen = vec![0u32; OPENINGS];
        self.open_each(start..end, |game, [first, second]| {
            let times = &mut seen[opening([first, second])];
            *times = times.wrapping_add(1);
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
