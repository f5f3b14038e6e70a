//! Self-play by table look-up. All but one game in 125 end within three rounds, so a table of
//! every three-round opening, filled in from the rules, plays them in one step.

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

const OPENINGS: usize = (SEQUENCES * SEQUENCES) as usize;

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
    // `count` relies on this.
    let only_equal_moves_tie = Move::ALL.iter().all(|&first| {
        Move::ALL.iter().all(|&second| (winner(first, second).code() == 0) == (first == second))
    });
    Ok(*IS_TRUE.get_or_init(|| only_equal_moves_tie && Openings::new(seed).records(games) == plain))
}

/// Takes each player's next three moves.
#[inline]
fn next_sequences([first, second]: &mut [u64; 2]) -> [u32; 2] {
    [take_digit(first, SEQUENCES), take_digit(second, SEQUENCES)]
}

#[inline]
fn opening([first, second]: [u32; 2]) -> usize {
    (first * SEQUENCES + second) as usize
}

/// The table, with the random words of one seed.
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

    /// Gives `visit` the number and both players' opening moves of every game that shares a word
    /// with one of `games`.
    #[inline]
    fn open_each(self, games: Range<u64>, mut visit: impl FnMut(u64, [u32; 2])) {
        for group in games.start / GAMES_A_WORD..games.end.div_ceil(GAMES_A_WORD) {
            let mut words = each(|seat| self.openings[seat].word(group, 0));
            for place in 0..GAMES_A_WORD {
                visit(group * GAMES_A_WORD + place, next_sequences(&mut words));
            }
        }
    }

    /// Finishes a game whose opening was three ties: by a second look-up, or else round by round.
    #[cold]
    fn play_on(self, game: u64, tied: u32) -> Record {
        let mut words = each(|seat| self.later[seat].word(game, 0));
        if let Some(mut record) = RECORDS[opening(next_sequences(&mut words))] {
            record.initial_tie = true;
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
        // The few games at the ends go one by one, so that the main loop has whole words only.
        let end = games.end - games.end % GAMES_A_WORD;
        let start = games.start.next_multiple_of(GAMES_A_WORD).min(end);
        let ends = [games.start.min(start)..start, end.max(games.start)..games.end];
        ends.into_iter().flat_map(|few| self.records(few)).for_each(|record| count(record, 1));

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
