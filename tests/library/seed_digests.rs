//! Thousands of boards, games and matches, pinned by digests that a released version computed.
//! A failure here breaks a promise of `docs/seeds.md`, so fix `src/` and leave the digests alone.

use std::fmt::Debug;

use parlor::prelude::*;
use parlor::rpsls::{Match, Player, Tournament};
use parlor::trapdoors::Simulation;

use crate::support::{LAST_GAME, SEED};

const SEEDS: [Seed; 3] = [Seed::new(0), Seed::new(2026), Seed::new(u64::MAX)];

/// FNV-1a over plain numbers as `Debug` writes them. std's hashers may change between versions.
fn digest(numbers: impl Debug) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{numbers:?}").bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

fn pairs(board: &Board) -> Vec<(u32, u32)> {
    board.jumps().iter().map(|jump| (jump.from, jump.to)).collect()
}

fn numbers<const N: usize>(frame: &DataFrame, columns: [&str; N]) -> [Vec<u32>; N] {
    columns.map(|name| frame[name].u32().unwrap().into_no_null_iter().collect())
}

/// The last four are so crowded that many boards are drawn again: for a dead end, or for being slow.
fn variants() -> [(Layout, Rules); 10] {
    let layout = |goal, down, up| Layout::new().goal(goal).trapdoors(down).catapults(up);
    let rules = |players, die, finish| Rules::new().players(players).die(die).finish(finish);
    [
        (Layout::new(), Rules::new()),
        (Layout::new(), rules(3, 6, Finish::Overshoot)),
        (layout(30, 4, 6), rules(8, 20, Finish::Bounce)),
        (layout(12, 2, 2), rules(1, 100, Finish::Exact)),
        (layout(40, 0, 9), rules(2, 1, Finish::Exact)),
        (layout(400, 20, 30), Rules::new()),
        (layout(20, 6, 2), rules(2, 2, Finish::Exact)),
        (layout(24, 12, 3), rules(2, 3, Finish::Bounce)),
        (layout(99, 45, 1), rules(4, 6, Finish::Overshoot)),
        (layout(150, 22, 0), rules(2, 4, Finish::Exact)),
    ]
}

#[test]
fn seeds_give_the_released_boards() {
    let boards = |(layout, rules)| {
        digest(SEEDS.map(|seed| {
            let fresh = (1..=40).map(|game| Setup::fresh(layout, rules, game, seed));
            let all = fresh.chain([Setup::random(layout, rules, seed)]);
            all.map(|setup| pairs(setup.unwrap().board())).collect::<Vec<_>>()
        }))
    };
    assert_eq!(
        variants().map(boards),
        [
            0x27e04905a0330fc9,
            0x27e04905a0330fc9,
            0x69c4a86ecf8e53f0,
            0xb603c27c93c56c5c,
            0x01dca1d1db5ef78f,
            0x1b94c3bc2b996233,
            0xc47e23541b4b0bfe,
            0xdb7d9a0c9d721c4f,
            0xca1dc587bb9ff835,
            0x1b48476151713612
        ]
    );
}

#[test]
fn seeds_give_the_released_trapdoors_games() {
    let games = |(layout, rules)| {
        digest(SEEDS.map(|seed| {
            let setup = Setup::random(layout, rules, seed).unwrap();
            let replayed = trapdoors::replay(&setup, LAST_GAME, seed).unwrap();
            let turns =
                replayed.turns().iter().map(|it| (it.player, it.from, it.roll, it.landed, it.to));
            let fresh = Simulation::on_fresh_boards(layout, rules, 10, seed);
            let results = [Simulation::new(&setup, 10, seed), fresh].map(|simulation| {
                let (rows, tally) = (simulation.frame().unwrap(), simulation.tally().unwrap());
                let columns = ["winner", "turns", "trapdoors", "catapults", "lost_rolls"];
                (numbers(&rows, columns), tally.wins().to_vec(), tally.lengths())
            });
            (turns.collect::<Vec<_>>(), results)
        }))
    };
    assert_eq!(
        variants().map(games),
        [
            0xf06c19159b919c03,
            0xfa1df1515f25d231,
            0x47c5ec1afd47f8ee,
            0x7ed7715083197b42,
            0xfd8cf586dacd4cdc,
            0xad2ad1b17097984c,
            0x8b1cbf5435d030a0,
            0xe17ea0702425bb05,
            0x11215a27042bdc5b,
            0x2fc456c6a00aa8f9
        ]
    );
}

#[test]
fn seeds_give_the_released_rpsls_games() {
    let games = |seed| {
        let rounds = |game| {
            let replayed = rpsls::replay(game, seed).unwrap();
            replayed.rounds().iter().map(|(a, b)| (a.number(), b.number())).collect::<Vec<_>>()
        };
        let replayed: Vec<_> = (1..=2000).chain([LAST_GAME]).map(rounds).collect();
        let columns = ["winner", "rounds", "rock", "paper", "scissors", "spock", "lizard"];
        let rows = numbers(&rpsls::simulate(2000, seed).unwrap(), columns);
        let tally = rpsls::tally(100_000, seed).unwrap();
        let first_rounds = rpsls::first_rounds(&tally).unwrap().frame();
        let counts = first_rounds["games"].u64().unwrap().into_no_null_iter();
        let first_round_wins: Vec<_> = counts.take(2).collect();
        let moves = Move::ALL.map(|choice| tally.player1_chose(choice));
        digest((replayed, rows, tally.wins(), first_round_wins, moves))
    };
    assert_eq!(SEEDS.map(games), [0x3638ed47bc790f5b, 0x2a88c0463e58dae9, 0x5483c754f12070c3]);
}

/// The values of the first columns. More columns may follow them.
fn values(frame: &DataFrame, columns: usize) -> Vec<String> {
    let rows = 0..frame.height();
    let columns = frame.columns()[..columns].iter();
    columns.flat_map(|it| rows.clone().map(|row| it.get(row).unwrap().str_value().into())).collect()
}

#[test]
fn seeds_give_the_released_matches() -> parlor::Result<()> {
    let players = Player::built_in();
    let tournament = Tournament::new(&players, SEED).matches(10).rounds(40);
    let pair = Match::new(&Player::named("learner")?, &Player::named("biased")?, SEED);
    let (matches, rounds, games) = (tournament.frame()?, pair.frame()?, pair.games(100)?);
    let of_three = tournament.moves(3).frame()?;
    let played = [(&matches, 9), (&of_three, 9), (&rounds, 9), (&games, 11)];
    assert_eq!(
        played.map(|(frame, columns)| digest(values(frame, columns))),
        [0x639c3c6271e73421, 0x55033683eb08111b, 0xe2de0dafcb0a5bc1, 0x1392ac042e80ac9d]
    );
    Ok(())
}

#[test]
fn a_seeds_own_generator_draws_the_released_numbers() {
    let mut rng = SEED.rng();
    let below: Vec<_> = (1..200).map(|count| rng.below(count)).collect();
    let picked: Vec<_> = (0..50).map(|_| rng.pick(&[2, 3, 5, 7])).collect();
    let rolls: Vec<_> = (0..50).map(|_| trapdoors::roll_die(6, &mut rng)).collect();
    let moves: Vec<_> = (0..50).map(|_| rpsls::random_move(&mut rng).number()).collect();
    assert_eq!(digest((below, picked, rolls, moves, rng.random::<u64>())), 0x9f1a6c2b6586d12c);
}
