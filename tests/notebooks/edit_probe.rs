//! Built by `test_edits.py` against edited copies of the crate. Prints the library's results as
//! one JSON object. It names no move, since the copies differ in their moves.

use parlor::Result;
use parlor::prelude::*;
use parlor::rpsls::{Match, Player};
use serde_json::{Value, json};

const SEED: Seed = Seed::new(2026);
/// An ordinary run, and one that is large enough for the look-up tables and for two threads.
const SIZES: [u64; 2] = [1000, 33_000];

fn main() -> Result<()> {
    let found = match std::env::args().nth(1).as_deref() {
        Some("rpsls") => json!(SIZES.map(count_moves).into_iter().collect::<Result<Vec<_>>>()?),
        Some("trapdoors") => json!(SIZES.map(count_turns).into_iter().collect::<Result<Vec<_>>>()?),
        Some("rpsls reports") => rpsls_reports()?,
        Some("trapdoors reports") => trapdoors_reports()?,
        Some("rpsls by chance") => rpsls_by_chance()?,
        Some("trapdoors by chance") => trapdoors_by_chance()?,
        Some("stories") => stories()?,
        Some("players") => players()?,
        _ => {
            let code = rpsls::winner_code("rock", "paper")?;
            json!(format!("{code}\n{}\n{}", rpsls::play()?, trapdoors::play()?))
        }
    };
    println!("{found}");
    Ok(())
}

/// Player 1's wins, the initial ties and Player 1's moves, by each way of playing.
fn count_moves(games: u64) -> Result<Value> {
    use rpsls::Results;

    let counts = |tally: &rpsls::Tally| {
        let moves = Move::ALL.map(|choice| tally.player1_chose(choice));
        [&[tally.wins()[0], tally.initial_ties()][..], &moves].concat()
    };
    let simulation = rpsls::Simulation::new(games, SEED).threads(2);
    let tally = simulation.tally()?;
    let mut replayed = [0; 2 + Move::ALL.len()];
    for game in 1..=games {
        let game = rpsls::replay(game, SEED)?;
        let (first, second) = game.rounds()[0];
        replayed[0] += u64::from(game.winner() == 1);
        replayed[1] += u64::from(rpsls::winner(first, second).code() == 0);
        game.rounds().iter().for_each(|round| replayed[2 + round.0 as usize] += 1);
    }
    let test = format!("{} {}", rpsls::test_moves(&tally)?, rpsls::test_wins(&tally)?);
    let frame = counts(&simulation.frame()?.to_tally()?);
    Ok(json!({"replay": replayed, "frame": frame, "tally": counts(&tally), "test": test}))
}

/// Player 1's wins and the turns, by each way of playing.
fn count_turns(games: u64) -> Result<Value> {
    use trapdoors::Results;

    let setup = Setup::random(small_layout(), Rules::new().finish(finish()), SEED)?;
    let counts = |tally: &trapdoors::Tally| {
        [tally.wins()[0], tally.lengths().iter().map(|(turns, games)| turns * games).sum()]
    };
    let tally = trapdoors::tally(&setup, games, SEED)?;
    let mut replayed = [0; 2];
    for game in 1..=games {
        let game = trapdoors::replay(&setup, game, SEED)?;
        replayed[0] += usize::from(game.winner() == 1);
        replayed[1] += game.turns().len();
    }
    let test = trapdoors::test_lengths(&tally, &trapdoors::solve(&setup)?)?.to_string();
    let frame = counts(&trapdoors::simulate(&setup, games, SEED)?.to_tally()?);
    Ok(json!({"replay": replayed, "frame": frame, "tally": counts(&tally), "test": test}))
}

fn small_layout() -> Layout {
    Layout::new().goal(12).trapdoors(1).catapults(2)
}

fn finish() -> Finish {
    std::env::var("FINISH").map_or(Finish::Exact, |finish| finish.parse().unwrap())
}

fn text(shown: Result<impl ToString>) -> String {
    shown.map_or_else(|error| format!("error: {error}"), |shown| shown.to_string())
}

/// The text of each table and chart, grouped by whether it shows an exact value.
fn rpsls_reports() -> Result<Value> {
    let rows = rpsls::simulate(1000, SEED)?;
    let compared = rpsls::with_exact(&rpsls::tally(1000, SEED)?)?;
    Ok(json!({
        "simulated": {
            "all_pairs": text(rpsls::all_pairs()),
            "plot_rules": text(rpsls::plot_rules()),
            "plot_outcomes": text(rpsls::plot_outcomes(&rows)),
            "without initial_tie": text(rpsls::plot_outcomes(&rows.drop("initial_tie")?)),
            "first_rounds": text(rpsls::first_rounds(&rows)),
            "summary": text(rpsls::summary(&rows)),
        },
        "exact": {
            "plot_moves": text(rpsls::plot_moves(&compared)),
            "plot_outcomes": text(rpsls::plot_outcomes(&compared)),
            "plot_seeds": text(rpsls::plot_seeds(3, 10, SEED)),
            "first_rounds": text(rpsls::first_rounds(&compared)),
            "summary": text(rpsls::summary(&compared)),
            "test_moves": text(rpsls::test_moves(&rows)),
            "test_wins": text(rpsls::test_wins(&rows)),
        },
    }))
}

fn trapdoors_reports() -> Result<Value> {
    let rules = Rules::new().finish(finish());
    let setup = Setup::random(small_layout(), rules, SEED)?;
    let (rows, exact) = (trapdoors::simulate(&setup, 200, SEED)?, trapdoors::solve(&setup)?);
    let compared = trapdoors::with_exact(&rows, &exact)?;
    let survey = trapdoors::survey(small_layout(), rules, 3, SEED)?;
    Ok(json!({
        "simulated": {
            "plot_lengths": text(trapdoors::plot_lengths(&rows)),
            "summary": text(trapdoors::summary(&rows)),
        },
        "exact": {
            "solve": exact.to_string(),
            "shortest_game": trapdoors::shortest_game(&setup).to_string(),
            "summary": text(trapdoors::summary(&compared)),
            "length_table": text(trapdoors::length_table(&compared)),
            "plot_lengths": text(trapdoors::plot_lengths(&compared)),
            "plot_wins": text(trapdoors::plot_wins(&compared)),
            "plot_visits": text(trapdoors::plot_visits(&exact)),
            "plot_convergence": text(trapdoors::plot_convergence(&setup, 10, SEED)),
            "test_lengths": text(trapdoors::test_lengths(&rows, &exact)),
            "test_wins": text(trapdoors::test_wins(&rows, &exact)),
            "plot_survey": text(trapdoors::plot_survey(&survey)),
            "survey": survey.to_string(),
        },
    }))
}

/// The text of all that needs a `winner` without chance.
fn rpsls_by_chance() -> Result<Value> {
    let player = Player::named("random")?;
    let mut rows = df!("winner" => [1], "initial_tie" => [false])?;
    for choice in Move::ALL {
        rows.hstack_mut(df!(choice.name().to_lowercase() => [1])?.columns())?;
    }
    Ok(json!({"refused": {
        "simulate": text(rpsls::simulate(10, SEED)),
        "replay": text(rpsls::replay(1, SEED)),
        "test_wins": text(rpsls::test_wins(&rows)),
        "plot_seeds": text(rpsls::plot_seeds(3, 10, SEED)),
        "match": text(Match::new(&player, &player, SEED).frame()),
    }}))
}

/// The text of all that needs a `take_turn` without chance, and the results of all that does not.
fn trapdoors_by_chance() -> Result<Value> {
    // A die with two sides has few ways onto the trapdoor, so a table of one draw would be far off.
    let (board, rules) = (Board::new(6, &[(5, 0)])?, Rules::new().die(2));
    let setup = Setup::new(&board, rules)?;
    let mut means = Vec::new();
    for _ in 0..3 {
        means.push(trapdoors::tally(&setup, SIZES[1], SEED)?.mean_turns());
    }
    Ok(json!({
        "refused": {
            "solve": text(trapdoors::solve(&setup)),
            "shortest_game": trapdoors::shortest_game(&setup).to_string(),
            "survey": text(trapdoors::survey(small_layout(), Rules::new(), 30, SEED)),
            "plot_convergence": text(trapdoors::plot_convergence(&setup, 10, SEED)),
        },
        "means": means,
        "quick win": Vec::from_iter(trapdoors::shortest_game(&setup).turns().iter().map(|it| [it.from, it.to])),
        "mean of the rows": trapdoors::simulate(&setup, SIZES[1], SEED)?["turns"].u32()?.mean(),
        "setups refused": (0..100).filter(|_| Setup::new(&Board::classic(), Rules::new()).is_err()).count(),
    }))
}

/// Games on a board without jumps, and how many jumps their rows count.
fn stories() -> Result<Value> {
    let setup = Setup::new(&Board::new(20, &[])?, Rules::new().finish(finish()))?;
    let stories: Vec<_> =
        (1..=30).map(|game| text(trapdoors::replay(&setup, game, SEED))).collect();
    let rows = trapdoors::simulate(&setup, 30, SEED)?;
    let jumps = [rows["trapdoors"].u32()?.sum(), rows["catapults"].u32()?.sum()];
    Ok(json!({"stories": stories, "jumps": jumps}))
}

fn players() -> Result<Value> {
    let between = |first, second| -> Result<Match> {
        Ok(Match::new(&Player::named(first)?, &Player::named(second)?, SEED).rounds(200))
    };
    let moves = |rounds: &DataFrame, column: &str| -> Result<Value> {
        Ok(rounds[column].str()?.iter().collect())
    };
    let learning = between("constant", "learner")?.frame()?;
    let everyone = rpsls::Tournament::new(&Player::built_in(), SEED).matches(1).rounds(20);
    Ok(json!({
        "random": moves(&between("random", "cycle")?.frame()?, "move1")?,
        "learner": moves(&learning, "move2")?,
        "score against the learner": learning["score"].i32()?.last(),
        "ranking": text(rpsls::ranking(&everyone.frame()?)),
        "games": between("cycle", "constant")?.games(10)?.width(),
    }))
}
