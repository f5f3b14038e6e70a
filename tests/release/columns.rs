//! The columns that users' cells look up, with their types. More may follow them.

use parlor::prelude::*;

const SEED: Seed = Seed::new(2026);

#[track_caller]
pub fn assert_columns(frame: &DataFrame, released: &str) {
    let columns = frame.columns().iter().map(|it| format!("{}:{}, ", it.name(), it.dtype()));
    let columns: String = columns.collect();
    assert!(columns.starts_with(&format!("{released}, ")), "{columns}");
}

#[test]
fn rpsls_keeps_its_columns() -> parlor::Result<()> {
    let games = rpsls::simulate(100, SEED)?;
    assert_columns(
        &games,
        "seed:u64, game:u32, winner:u32, rounds:u32, initial_tie:bool, rule:str, rock:u32, \
         paper:u32, scissors:u32, spock:u32, lizard:u32",
    );
    let compared = rpsls::with_exact(&games)?;
    assert_columns(&rpsls::summary(&compared)?.frame(), "measure:str, simulated:f64, exact:f64");
    assert_columns(
        &rpsls::first_rounds(&compared)?.frame(),
        "first_round:str, games:u64, share:f64, exact_share:f64",
    );
    assert_columns(
        &rpsls::all_pairs()?.frame(),
        "Player 1:str, against rock:str, against paper:str, against scissors:str, \
         against Spock:str, against lizard:str",
    );
    Ok(())
}

#[test]
fn trapdoors_keeps_its_columns() -> parlor::Result<()> {
    let (layout, rules) = (Layout::new(), Rules::new());
    let setup = Setup::random(layout, rules, SEED)?;
    let games = trapdoors::simulate(&setup, 100, SEED)?;
    let on_fresh_boards =
        trapdoors::Simulation::on_fresh_boards(layout, rules, 10, SEED).frame()?;
    for frame in [&games, &on_fresh_boards] {
        assert_columns(
            frame,
            "seed:u64, game:u32, players:u32, winner:u32, turns:u32, trapdoors:u32, \
             catapults:u32, lost_rolls:u32",
        );
    }
    let compared = trapdoors::with_exact(&games, &trapdoors::solve(&setup)?)?;
    assert_columns(
        &trapdoors::summary(&compared)?.frame(),
        "measure:str, simulated:f64, exact:f64",
    );
    assert_columns(
        &trapdoors::length_table(&compared)?.frame(),
        "turns:str, games:u64, share:f64, cumulative:f64, exact_share:f64, exact_cumulative:f64",
    );
    let survey = trapdoors::survey(layout, rules, 3, SEED)?;
    assert_columns(&survey.frame()?, "seed:u64, board:u32, mean_turns:f64");
    Ok(())
}
