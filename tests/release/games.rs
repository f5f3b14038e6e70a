//! The boards and games that seeds gave, as digests that the release worked out.

use std::fmt::Debug;

use parlor::prelude::*;
use parlor::trapdoors::Simulation;

const SEEDS: [Seed; 3] = [Seed::new(0), Seed::new(2026), Seed::new(u64::MAX)];

/// FNV-1a over plain numbers as `Debug` writes them. std's hashers may change between versions.
pub fn digest(numbers: impl Debug) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{numbers:?}").bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

pub fn pairs(board: &Board) -> Vec<(u32, u32)> {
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
            let told = trapdoors::replay(&setup, parlor::MAX_GAMES, seed).unwrap();
            let turns =
                told.turns().iter().map(|it| (it.player, it.from, it.roll, it.landed, it.to));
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
            let told = rpsls::replay(game, seed).unwrap();
            told.rounds().iter().map(|(a, b)| (a.number(), b.number())).collect::<Vec<_>>()
        };
        let told: Vec<_> = (1..=2000).chain([parlor::MAX_GAMES]).map(rounds).collect();
        let columns = ["winner", "rounds", "rock", "paper", "scissors", "spock", "lizard"];
        let rows = numbers(&rpsls::simulate(2000, seed).unwrap(), columns);
        let tally = rpsls::tally(100_000, seed).unwrap();
        let moves = Move::ALL.map(|choice| tally.player1_chose(choice));
        digest((told, rows, tally.wins(), tally.first_round_wins(), moves))
    };
    assert_eq!(SEEDS.map(games), [0x3638ed47bc790f5b, 0x2a88c0463e58dae9, 0x5483c754f12070c3]);
}

#[test]
fn a_board_that_the_release_saved_opens_whole_and_saves_the_same() {
    let board = Board::read("tests/release/board.csv").unwrap();
    let layout = Layout::new().goal(120).trapdoors(7).catapults(5);
    assert_eq!(&board, Setup::random(layout, Rules::new(), SEEDS[1]).unwrap().board());
    assert!(board.to_csv().lines().eq(include_str!("board.csv").lines()));
}
