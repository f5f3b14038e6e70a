//! The `rpsls` commands for players and tournaments.

use std::io;

use parlor::polars::prelude::{AnyValue, DataFrame};
use parlor::rpsls::{self, Duel, Move, Opponent, Player, Tournament};

use crate::Result;
use crate::arguments::Arguments;
use crate::output::{json_object, print, print_data};
use crate::report::{Report, deliver};

/// Any of these options makes `rpsls play` run a `Duel`, a match against a chosen computer player,
/// instead of the assignment's game.
pub const DUEL: &[&str] = &["opponent", "best-of", "moves"];

pub fn play(arguments: &Arguments) -> Result {
    if !DUEL.iter().any(|option| arguments.has(option)) {
        return print(Opponent::random(arguments.seed()?).play_series()?);
    }
    let opponent = Player::named(&arguments.text("opponent").unwrap_or("random".into()))?;
    let duel = Duel::new(&opponent).seed(arguments.seed()?);
    let duel = arguments.apply("best-of", duel, Duel::best_of)?;
    print(arguments.apply("moves", duel, Duel::moves)?.play()?)
}

pub fn bot(arguments: &Arguments) -> Result {
    let [name] = &arguments.words[..] else {
        refuse!("`rpsls bot` takes one player's name, as in `parlor rpsls bot learner`.");
    };
    let (player, seed) = (Player::named(name)?, arguments.seed()?);
    let moves = arguments.number("moves")?.unwrap_or(Move::ALL.len());
    print_data(arguments, Some(seed), "")?;
    Ok(player.play_lines(moves, seed, &mut io::stdin().lock(), &mut io::stdout().lock())?)
}

pub fn tournament(arguments: &Arguments) -> Result {
    let seed = arguments.seed()?;
    let mut tournament = Tournament::new(&Player::built_in(), seed);
    tournament = arguments.apply("matches", tournament, Tournament::matches)?;
    tournament = arguments.apply("rounds", tournament, Tournament::rounds)?;
    tournament = arguments.apply("moves", tournament, Tournament::moves)?;
    tournament = arguments.apply("threads", tournament, Tournament::threads)?;
    let report = |results: &DataFrame| {
        let ranking = rpsls::ranking(results)?;
        let rows = ranking.frame();
        let mut charts = Vec::new();
        if arguments.has("plots") {
            let name = |rank| rows["player"].get(rank).map(|name| name.str_value());
            let best_two = tournament.pair(&name(0)?, &name(1)?)?;
            charts.push(("tournament.png", rpsls::plot_tournament(results)?));
            charts.push(("score.png", rpsls::plot_score(&best_two.frame()?)?));
        }
        let json = json_object(&[("seed", &seed), ("ranking", &json_rows(&rows)?)]);
        Ok(Report { summary: ranking.to_string(), json, charts })
    };
    let play_with_csv = |out: &mut dyn io::Write| {
        let results = tournament.frame()?;
        parlor::table(&results).write_csv(out)?;
        Ok(results)
    };
    deliver(arguments, seed, || tournament.frame(), play_with_csv, report)
}

/// Formats a tournament's ranking as a JSON array. Its only strings are the plain names of built-in
/// players, so `{:?}` quotes them as valid JSON.
fn json_rows(frame: &DataFrame) -> Result<String> {
    let mut rows = Vec::new();
    for row in 0..frame.height() {
        let mut fields = Vec::new();
        for column in frame.columns() {
            let value = match column.get(row)? {
                AnyValue::String(names) if column.name() == "too_close_to" => {
                    format!("{:?}", names.split_terminator(", ").collect::<Vec<_>>())
                }
                AnyValue::String(name) => format!("{name:?}"),
                number => {
                    number.extract::<f64>().map_or("null".into(), |number| number.to_string())
                }
            };
            fields.push(format!("\"{}\": {value}", column.name()));
        }
        rows.push(format!("{{{}}}", fields.join(", ")));
    }
    Ok(format!("[{}]", rows.join(", ")))
}
