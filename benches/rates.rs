//! Parlor's side of `cargo xtask bench games`: times each job that it is given on stdin, as
//! `name games threads`, and answers with the seconds and a mean to check the games by.

use std::hint::black_box;
use std::time::Instant;

use parlor::prelude::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `cargo test --all-targets` runs this too, without `--bench`.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let classic = Setup::new(&Board::classic(), Rules::new())?;
    for line in std::io::stdin().lines() {
        let line = line?;
        let [job, games, threads] = line.split(' ').collect::<Vec<_>>()[..] else {
            return Err(format!("not a job: {line}").into());
        };
        let (games, threads, seed) = (games.parse()?, threads.parse()?, Seed::fresh());
        let rpsls = rpsls::Simulation::new(games, seed).threads(threads).quiet();
        let trapdoors = trapdoors::Simulation::new(&classic, games, seed).threads(threads).quiet();
        let mean_of =
            |frame: DataFrame, column: &str| frame[column].as_materialized_series().mean();
        let started = Instant::now();
        let mean = match job {
            "rpsls_tally" => Some(rpsls.tally()?.rounds() as f64 / games as f64),
            "trapdoors_tally" => Some(trapdoors.tally()?.mean_turns()),
            "rpsls_frame" => mean_of(rpsls.frame()?, "rounds"),
            "trapdoors_frame" => mean_of(trapdoors.frame()?, "turns"),
            "words" => Some(draw_words(games, seed)),
            _ => None,
        };
        println!("{} {}", started.elapsed().as_secs_f64(), mean.ok_or("no such job")?);
    }
    Ok(())
}

/// The generator alone, on one thread.
fn draw_words(words: u64, seed: Seed) -> f64 {
    let mut generator = SplitMix64::seed_from_u64(seed.number());
    for _ in 0..words {
        black_box(generator.next_u64());
    }
    0.0
}
