//! The new columns, and what seeds gave, as digests that the release worked out.

use parlor::prelude::*;
use parlor::rpsls::{Match, Player, Tournament};

use crate::columns::assert_columns;
use crate::games::digest;

const SEED: Seed = Seed::new(2026);

/// The values of the first columns. More columns may follow them.
fn values(frame: &DataFrame, columns: usize) -> Vec<String> {
    let rows = 0..frame.height();
    let columns = frame.columns()[..columns].iter();
    columns.flat_map(|it| rows.clone().map(|row| it.get(row).unwrap().str_value().into())).collect()
}

#[test]
fn matches_and_tournaments_keep_their_columns_and_their_games() -> parlor::Result<()> {
    let players = Player::built_in();
    let tournament = Tournament::new(&players, SEED).matches(10).rounds(40);
    let pair = Match::new(&Player::named("learner")?, &Player::named("biased")?, SEED);
    let (matches, rounds, games) = (tournament.frame()?, pair.frame()?, pair.games(100)?);
    assert_columns(
        &matches,
        "seed:u64, moves:u32, player1:str, player2:str, match:u32, wins:u32, losses:u32, \
         ties:u32, score:i32",
    );
    assert_columns(
        &rpsls::ranking(&matches)?.frame(),
        "rank:u32, player:str, score:f64, low:f64, high:f64, too_close_to:str",
    );
    assert_columns(
        &rounds,
        "seed:u64, match:u32, round:u32, player1:str, player2:str, move1:str, move2:str, \
         winner:u32, score:i32",
    );
    assert_eq!(games.schema(), rpsls::simulate(1, SEED)?.schema());
    let of_three = tournament.moves(3).frame()?;
    let played = [(&matches, 9), (&of_three, 9), (&rounds, 9), (&games, 11)];
    assert_eq!(
        played.map(|(frame, columns)| digest(values(frame, columns))),
        [0x639c3c6271e73421, 0x55033683eb08111b, 0xe2de0dafcb0a5bc1, 0x1392ac042e80ac9d]
    );
    Ok(())
}

#[test]
fn a_seeds_own_generator_draws_what_it_did() {
    let mut rng = SEED.rng();
    let below: Vec<_> = (1..200).map(|count| rng.below(count)).collect();
    let picked: Vec<_> = (0..50).map(|_| rng.pick(&[2, 3, 5, 7])).collect();
    let rolls: Vec<_> = (0..50).map(|_| trapdoors::roll_die(6, &mut rng)).collect();
    let moves: Vec<_> = (0..50).map(|_| rpsls::random_move(&mut rng).number()).collect();
    assert_eq!(digest((below, picked, rolls, moves, rng.random::<u64>())), 0x9f1a6c2b6586d12c);
}
