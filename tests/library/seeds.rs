//! What a seed promises. Released versions gave these values: see `docs/seeds.md`.

use std::collections::HashSet;

use parlor::prelude::*;

use crate::support::*;

/// Each round as the two moves' numbers.
fn moves(game: u64, seed: u64) -> String {
    let game = rpsls::replay(game, Seed::new(seed)).unwrap();
    let rounds = game.rounds().iter().map(|(a, b)| format!("{}{}", a.number(), b.number()));
    rounds.collect::<Vec<_>>().join("-")
}

fn rolls(rules: Rules, player: u32, game: u64, seed: u64) -> Vec<u32> {
    let game = trapdoors::replay(&setup_of(600, &[], rules), game, Seed::new(seed)).unwrap();
    first_rolls(&game, player)
}

/// A player's first 26 rolls, which reach into a third word.
fn first_rolls(game: &trapdoors::Game, player: u32) -> Vec<u32> {
    game.turns()
        .iter()
        .filter(|turn| turn.player == player)
        .map(|turn| turn.roll)
        .take(26)
        .collect()
}

fn jumps(setup: &Setup) -> String {
    let jumps = setup.board().jumps().into_iter().map(|jump| format!("{}>{}", jump.from, jump.to));
    jumps.collect::<Vec<_>>().join(" ")
}

#[test]
fn moves_are_pinned() {
    let first_ten: Vec<_> = (1..=10).map(|game| moves(game, 2026)).collect();
    assert_eq!(first_ten.join(" "), "23 22-23 42 53 22-12 44-23 12 24 42 53");
    assert_eq!(moves(1, 0), "52");
    assert_eq!(moves(1816, 2026), "33-44-55-44-12");
    assert_eq!(moves(LAST_GAME, u64::MAX), "45");
}

#[test]
fn rolls_are_pinned() {
    assert_eq!(
        rolls(Rules::new(), 1, 1, 2026),
        [1, 6, 1, 2, 3, 6, 4, 5, 6, 5, 5, 4, 2, 1, 6, 4, 5, 4, 1, 6, 2, 2, 5, 3, 3, 4]
    );
    assert_eq!(
        rolls(Rules::new(), 2, 1, 2026),
        [6, 4, 1, 4, 6, 5, 4, 4, 4, 1, 1, 1, 4, 6, 4, 6, 1, 5, 1, 3, 5, 6, 2, 1, 2, 5]
    );
    let last = rolls(Rules::new().die(20).players(8), 8, LAST_GAME, u64::MAX);
    assert_eq!(last[..10], [16, 17, 14, 2, 20, 17, 14, 8, 3, 12]);
}

#[test]
fn boards_are_pinned() {
    assert_eq!(
        jumps(&usual_setup(2026)),
        "7>1 10>1 16>15 18>3 19>50 23>52 29>6 36>51 38>24 42>46 56>70 \
         58>24 62>94 72>82 74>32 81>95 83>28 89>37 90>91 96>97"
    );
    assert_eq!(
        jumps(&Setup::fresh(Layout::new(), Rules::new(), 5, SEED).unwrap()),
        "2>1 3>1 12>0 13>40 14>11 20>24 29>56 34>6 35>37 42>38 45>33 \
         47>67 49>78 52>22 60>59 62>70 66>64 68>86 85>96 95>97"
    );
}

#[test]
fn a_board_that_had_to_be_drawn_again_is_pinned() {
    // A two-sided die cannot pass the first board's trapdoors on 10 and 11.
    let layout = Layout::new().goal(12).trapdoors(5).catapults(0);
    let draw = |die| jumps(&Setup::random(layout, Rules::new().die(die), SEED).unwrap());
    assert_eq!([draw(6), draw(2)], ["1>0 3>0 8>5 10>2 11>2", "1>0 4>3 6>5 9>2 11>10"]);
}

#[test]
fn totals_are_pinned() {
    let moves = rpsls::tally(1000, SEED).unwrap();
    assert_eq!((moves.wins(), moves.initial_ties(), moves.rounds()), (&[489, 511][..], 202, 1252));
    let rolls = trapdoors::tally(&usual_setup(2026), 1000, SEED).unwrap();
    assert_eq!((rolls.wins(), rolls.mean_turns()), (&[512, 488][..], 61.788));
}

#[test]
fn a_game_does_not_depend_on_how_many_are_played() {
    let setup = usual_setup(1);
    let frames = |games| [rpsls::simulate(games, SEED), trapdoors::simulate(&setup, games, SEED)];
    for (few, many) in frames(7).into_iter().zip(frames(50_000)) {
        assert_eq!(few.unwrap(), many.unwrap().head(Some(7)));
    }
}

#[test]
fn another_player_shifts_neither_the_board_nor_the_rolls() {
    let five = Rules::new().players(5);
    assert_eq!(rolls(five, 2, 3, 9), rolls(Rules::new(), 2, 3, 9));
    assert_eq!(
        Setup::random(Layout::new(), five, SEED).unwrap().board(),
        usual_setup(2026).board()
    );
}

#[test]
fn neighbouring_seeds_and_seats_share_no_games() {
    let (setup, mut seen) = (setup_of(200, &[], Rules::new()), HashSet::new());
    for (seed, game) in (0..12).flat_map(|seed| (1..=12).map(move |game| (seed, game))) {
        let game = trapdoors::replay(&setup, game, Seed::new(seed)).unwrap();
        for player in [1, 2] {
            assert!(seen.insert(first_rolls(&game, player)));
        }
    }
}

#[test]
fn a_users_generator_is_pinned() {
    let mut rng = SEED.rng();
    assert_eq!(rng.random::<u64>(), 7_653_155_631_717_226_560);
    assert_eq!([6, 6, 6, 100, 6].map(|count| rng.below(count)), [4, 2, 2, 40, 0]);
    let mut rng = SEED.rng();
    assert_eq!([(); 3].map(|()| rng.random_range(1..=100)), [42, 74, 41]);
    assert_eq!(Move::ALL.choose(&mut rng), Some(&Move::Rock));
}

#[test]
fn numbers_below_changing_counts_are_fair_and_independent() {
    let (mut rng, mut seen) = (SEED.rng(), [[[0.0; 4]; 4]; 5]);
    for _ in 0..160_000 {
        seen[rng.below(5) as usize][rng.below(4) as usize][rng.below(4) as usize] += 1.0;
    }
    for &times in seen.as_flattened().as_flattened() {
        assert_near(times, 2000.0, 4.0 * 45.0);
    }
}
