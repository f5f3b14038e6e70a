//! The `rpsls` commands.

use std::fmt::Display;

use parlor::rpsls::{self, Move, Opponent, Simulation};

use crate::Result;
use crate::arguments::Arguments;
use crate::output::{
    Report, WriteCsv, csv_is_printed, json_object, prepare_destinations, print, print_csv,
};

pub fn winner(arguments: &Arguments) -> Result {
    let [first, second] = &arguments.moves[..] else {
        return Err(
            "`rpsls winner` takes two moves, as in `parlor rpsls winner Spock rock`.".into()
        );
    };
    let outcome = rpsls::winner(first.parse()?, second.parse()?);
    if arguments.has("code") { print(outcome.code()) } else { print(outcome) }
}

pub fn play(arguments: &Arguments) -> Result {
    print(Opponent::random(arguments.seed()?).play_series()?)
}

pub fn simulate(arguments: &Arguments) -> Result {
    prepare_destinations(arguments)?;
    let seed = arguments.seed()?;
    let mut simulation = Simulation::new(arguments.games()?, seed);
    if let Some(threads) = arguments.number("threads")? {
        simulation = simulation.threads(threads);
    }
    let write_csv: WriteCsv = &|out| simulation.write_csv(out);
    if csv_is_printed(arguments) {
        return print_csv(arguments, seed, write_csv);
    }
    let tally = simulation.tally()?;
    let compared = rpsls::with_exact(&tally)?;
    let moves = Move::ALL.map(|choice| (choice.name().to_lowercase(), tally.player1_chose(choice)));
    let moves = moves.each_ref().map(|(name, times)| (name.as_str(), times as &dyn Display));
    let report = Report {
        seed,
        summary: format!("{compared}\n\n{}", rpsls::first_rounds(&compared)?),
        json: json_object(&[
            ("seed", &seed),
            ("games", &tally.games()),
            ("rounds", &tally.rounds()),
            ("wins", &format!("{:?}", tally.wins())),
            ("initial_ties", &tally.initial_ties()),
            ("player1_moves", &json_object(&moves)),
        ]),
        write_csv,
        charts: &|| {
            Ok(vec![
                ("moves.png", rpsls::plot_moves(&tally)?),
                ("outcomes.png", rpsls::plot_outcomes(&tally)?),
            ])
        },
    };
    report.deliver(arguments)
}
