//! Built by `test_edits.py` against an edited copy of the crate. Prints what each way of playing
//! gives, as lines of `name: value`.

use parlor::Result;
use parlor::prelude::*;

const SEED: Seed = Seed::new(2026);
/// An ordinary run, and one that is large enough for the look-up tables.
const SIZES: [u64; 2] = [1000, 30_000];
const HUGE: u64 = 20_000_000;

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("rpsls") => moves(),
        Some("trapdoors") => rolls(),
        Some("players") => players(),
        _ => {
            let code = rpsls::winner_code("rock", "paper")?;
            println!("{code}\n{}\n{}", rpsls::play()?, trapdoors::play()?);
            Ok(())
        }
    }
}

/// Player 1's wins, the initial ties, and Player 1's moves.
fn moves() -> Result<()> {
    use rpsls::Results;

    let counts = |tally: &rpsls::Tally| {
        let moves = Move::ALL.map(|choice| tally.player1_chose(choice));
        [&[tally.wins()[0], tally.initial_ties()][..], &moves].concat()
    };
    println!("huge: {:?}", counts(&rpsls::Simulation::new(HUGE, SEED).threads(2).tally()?));
    for games in SIZES {
        let (frame, mut replayed) = (rpsls::simulate(games, SEED)?, [0; 7]);
        for game in 1..=games {
            let game = rpsls::replay(game, SEED)?;
            replayed[0] += u64::from(game.winner() == 1);
            replayed[1] += u64::from(game.rounds().len() > 1);
            game.rounds().iter().for_each(|round| replayed[2 + round.0 as usize] += 1);
        }
        println!("replay {games}: {replayed:?}\nframe {games}: {:?}", counts(&frame.to_tally()?));
        println!("tally {games}: {:?}", counts(&rpsls::tally(games, SEED)?));
    }
    let frame = rpsls::simulate(1000, SEED)?;
    println!("test: {} {}", rpsls::test_moves(&frame)?, rpsls::test_wins(&frame)?);
    Ok(())
}

/// How often `random` chose lizard, and how the learner in seat 2 did against rock.
fn players() -> Result<()> {
    use rpsls::{Match, Player};

    let rounds =
        |first, second| Match::new(&Player::named(first)?, &Player::named(second)?, SEED).frame();
    println!("lizards: {}", rounds("random", "cycle")?["move1"].str()?.equal("lizard").num_trues());
    let learning = rounds("constant", "learner")?;
    println!("papers: {}", learning["move2"].str()?.equal("paper").num_trues());
    println!("score: {}", learning["score"].i32()?.get(999).unwrap_or_default());
    Ok(())
}

/// Player 1's wins, and the turns.
fn rolls() -> Result<()> {
    use trapdoors::Results;

    let setup =
        Setup::random(Layout::new().goal(12).trapdoors(1).catapults(2), Rules::new(), SEED)?;
    let counts = |tally: &trapdoors::Tally| {
        [tally.wins()[0], tally.lengths().iter().map(|(turns, games)| turns * games).sum()]
    };
    println!("huge: {:?}", counts(&trapdoors::tally(&setup, HUGE, SEED)?));
    for games in SIZES {
        let (frame, mut replayed) = (trapdoors::simulate(&setup, games, SEED)?, [0; 2]);
        for game in 1..=games {
            let game = trapdoors::replay(&setup, game, SEED)?;
            replayed[0] += usize::from(game.winner() == 1);
            replayed[1] += game.turns().len();
        }
        println!("replay {games}: {replayed:?}\nframe {games}: {:?}", counts(&frame.to_tally()?));
        println!("tally {games}: {:?}", counts(&trapdoors::tally(&setup, games, SEED)?));
    }
    let frame = trapdoors::simulate(&setup, 1000, SEED)?;
    println!("test: {}", trapdoors::test_lengths(&frame, &trapdoors::solve(&setup)?)?);
    Ok(())
}
