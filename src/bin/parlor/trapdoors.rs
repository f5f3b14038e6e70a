//! The `trapdoors` commands.

use std::io::{self, ErrorKind, Write};

use parlor::Seed;
use parlor::trapdoors::{
    self, Board, BoardOptions, Chains, Layout, Rules, Setup, Simulation, Tally,
};

use crate::arguments::Arguments;
use crate::output::{json_object, json_string, print, print_data};
use crate::report::{Report, deliver};
use crate::{Result, is_caused_by};

pub fn play(arguments: &Arguments) -> Result {
    let seed = arguments.seed()?;
    let setup = setup(arguments, seed)?;
    let names = match trapdoors::ask_names(setup.players()) {
        Err(quit) if is_caused_by(&quit, ErrorKind::UnexpectedEof) => return print(quit),
        names => names?,
    };
    print(format!("\n{}", trapdoors::replay(&setup, 1, seed)?.named(&names)?))
}

pub fn board(arguments: &Arguments) -> Result {
    let seed = arguments.seed()?;
    print_data(arguments, board_seed(arguments, seed), &setup(arguments, seed)?.board().to_csv())
}

pub fn solve(arguments: &Arguments) -> Result {
    let seed = arguments.seed()?;
    let exact = trapdoors::solve(&setup(arguments, seed)?)?;
    if !arguments.has("json") {
        return print(exact);
    }
    if let Some(warning) = exact.warning() {
        writeln!(io::stderr(), "{warning}")?;
    }
    let seed = board_seed(arguments, seed);
    let json = json_object(&[
        ("seed", &seed.map_or("null".into(), |seed| seed.to_string())),
        ("mean_turns", &format!("{:?}", exact.mean_turns())),
        ("std_turns", &format!("{:?}", exact.std_turns())),
        ("median_turns", &exact.median_turns()),
        ("mode_turns", &exact.mode_turns()),
        ("min_turns", &exact.min_turns()),
        ("win_probability", &format!("{:?}", exact.win_probability())),
        ("assumes", &json_string(exact.assumes())),
    ]);
    print_data(arguments, seed, &format!("{json}\n"))
}

pub fn simulate(arguments: &Arguments) -> Result {
    arguments.refuse_both("board", "fresh-boards", "fresh boards are random")?;
    let (seed, games) = (arguments.seed()?, arguments.games()?);
    let setup = (!arguments.has("fresh-boards")).then(|| setup(arguments, seed)).transpose()?;
    let (layout, rules) = (layout(arguments)?, rules(arguments)?);
    let (simulation, heading) = match &setup {
        Some(setup) => (Simulation::new(setup, games, seed), setup.to_string()),
        None => {
            // Generate one board now, so that impossible options are refused before any CSV is
            // printed.
            let start = Setup::fresh(layout, rules, 1, seed)?.board().start();
            let heading = format!("A fresh board for each game, begun on {start}; {rules}");
            (Simulation::on_fresh_boards(layout, rules, games, seed), heading)
        }
    };
    let simulation = arguments.apply("threads", simulation, Simulation::threads)?;
    let report = |tally: &Tally| report(arguments, seed, tally, &heading, setup.as_ref());
    deliver(arguments, seed, || simulation.tally(), |out| simulation.tally_with_csv(out), report)
}

fn report(
    arguments: &Arguments,
    seed: Seed,
    tally: &Tally,
    heading: &str,
    setup: Option<&Setup>,
) -> Result<Report> {
    let mut charts = Vec::new();
    if arguments.has("plots") {
        charts.push(("lengths.png", trapdoors::plot_lengths(tally)?));
        charts.push(("wins.png", trapdoors::plot_wins(tally)?));
        if let Some(setup) = setup {
            charts.push(("board.png", trapdoors::plot_board(setup.board())?));
        }
    }
    Ok(Report {
        summary: format!("{heading}\n\n{tally}\n\n{}", trapdoors::length_table(tally)?),
        json: json_object(&[
            ("seed", &seed),
            ("games", &tally.games()),
            ("wins", &format!("{:?}", tally.wins())),
            ("mean_turns", &format!("{:?}", tally.mean_turns())),
        ]),
        charts,
    })
}

/// Returns the seed if the board is random, or `None` if it comes from a `--board` file.
fn board_seed(arguments: &Arguments, seed: Seed) -> Option<Seed> {
    (!arguments.has("board")).then_some(seed)
}

fn setup(arguments: &Arguments, seed: Seed) -> Result<Setup> {
    if !arguments.has("board") {
        return Ok(Setup::random(layout(arguments)?, rules(arguments)?, seed)?);
    }
    for option in ["trapdoors", "catapults"] {
        arguments.refuse_both("board", option, "the file says which jumps there are")?;
    }
    let options = match arguments.parsed("chains")? {
        Some(chains) => Board::options().chains(chains),
        None => Board::options(),
    };
    let options = arguments.apply("goal", options, BoardOptions::goal)?;
    let options = arguments.apply("start", options, BoardOptions::start)?;
    Ok(Setup::new(&options.read(&arguments.paths("board"))?, rules(arguments)?)?)
}

fn layout(arguments: &Arguments) -> Result<Layout> {
    // `--chains` (what happens when one jump leads to another) has no effect on a random board, but
    // is parsed so that a misspelt value is still refused.
    arguments.parsed::<Chains>("chains")?;
    let layout = arguments.apply("goal", Layout::new(), Layout::goal)?;
    let layout = arguments.apply("start", layout, Layout::start)?;
    let layout = arguments.apply("trapdoors", layout, Layout::trapdoors)?;
    arguments.apply("catapults", layout, Layout::catapults)
}

fn rules(arguments: &Arguments) -> Result<Rules> {
    let rules = Rules::new().finish(arguments.parsed("finish")?.unwrap_or_default());
    let rules = arguments.apply("die", rules, Rules::die)?;
    arguments.apply("players", rules, Rules::players)
}
