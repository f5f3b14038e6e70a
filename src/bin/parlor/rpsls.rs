//! The `rpsls` commands.

use std::fmt::Display;

use parlor::Seed;
use parlor::rpsls::{self, Move, Simulation, Tally};

use crate::Result;
use crate::arguments::Arguments;
use crate::output::{json_object, print};
use crate::report::{Report, deliver};

pub fn winner(arguments: &Arguments) -> Result {
    let [first, second] = &arguments.words[..] else {
        refuse!("`rpsls winner` takes two moves, as in `parlor rpsls winner paper rock`.");
    };
    let outcome = rpsls::winner(first.parse()?, second.parse()?);
    if arguments.has("code") { print(outcome.code()) } else { print(outcome) }
}

pub fn simulate(arguments: &Arguments) -> Result {
    let seed = arguments.seed()?;
    let simulation = Simulation::new(arguments.games()?, seed);
    let simulation = arguments.apply("threads", simulation, Simulation::threads)?;
    let report = |tally: &Tally| report(arguments, seed, tally);
    deliver(arguments, seed, || simulation.tally(), |out| simulation.tally_with_csv(out), report)
}

fn report(arguments: &Arguments, seed: Seed, tally: &Tally) -> Result<Report> {
    let compared = rpsls::with_exact(tally)?;
    let moves = Move::ALL.map(|choice| (choice.name().to_lowercase(), tally.player1_chose(choice)));
    let moves = moves.each_ref().map(|(name, times)| (name.as_str(), times as &dyn Display));
    let mut charts = Vec::new();
    if arguments.has("plots") {
        charts.push(("moves.png", rpsls::plot_moves(tally)?));
        charts.push(("outcomes.png", rpsls::plot_outcomes(tally)?));
    }
    Ok(Report {
        summary: format!("{compared}\n\n{}", rpsls::first_rounds(&compared)?),
        json: json_object(&[
            ("seed", &seed),
            ("games", &tally.games()),
            ("rounds", &tally.rounds()),
            ("wins", &format!("{:?}", tally.wins())),
            ("initial_ties", &tally.initial_ties()),
            ("player1_moves", &json_object(&moves)),
        ]),
        charts,
    })
}
