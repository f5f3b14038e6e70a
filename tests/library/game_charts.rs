//! Charts show the right numbers, follow the seed, and hold up at the extremes.

use parlor::Figure;
use parlor::prelude::*;
use tiny_skia::Pixmap;

use crate::support::*;

/// All that a figure shows.
pub fn shown(figure: &Figure) -> (String, &[u8]) {
    (figure.to_string(), figure.png())
}

fn all_charts(setup: &Setup, games: u64, seed: Seed) -> Vec<Figure> {
    let (moves, rolls) =
        (rpsls::tally(games, seed).unwrap(), trapdoors::tally(setup, games, seed).unwrap());
    let exact = trapdoors::solve(setup).unwrap();
    let mut charts = vec![trapdoors::plot_race(&trapdoors::replay(setup, games, seed).unwrap())];
    charts.extend([trapdoors::plot_board(setup.board()), trapdoors::plot_visits(&exact)]);
    for moves in [rpsls::with_exact(&moves).unwrap(), moves] {
        charts.extend([rpsls::plot_moves(&moves), rpsls::plot_outcomes(&moves)]);
    }
    for rolls in [trapdoors::with_exact(&rolls, &exact).unwrap(), rolls] {
        charts.extend([trapdoors::plot_lengths(&rolls), trapdoors::plot_wins(&rolls)]);
    }
    charts.into_iter().map(Result::unwrap).collect()
}

#[test]
fn one_seed_gives_the_same_pictures_and_another_gives_others() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| all_charts(&usual_setup(seed), 1000, Seed::new(seed)));
    assert!(first.iter().map(shown).eq(again.iter().map(shown)));
    // Under the heading, which names the seed and so would differ anyway.
    let body = |figure: &Figure| {
        Pixmap::decode_png(figure.png()).unwrap().take().split_off(1440 * 140 * 4)
    };
    assert!(first.iter().zip(&other).all(|(first, other)| body(first) != body(other)));
}

#[test]
fn bars_are_as_tall_as_their_counts() {
    let figure = rpsls::plot_outcomes(&rpsls::tally(1000, SEED).unwrap()).unwrap();
    assert!(
        figure.to_string().ends_with("Player 1 wins: 489; Player 2 wins: 511; initial ties: 202")
    );
    assert!(figure.to_string().contains("the two win bars add up to the games"));
    let picture = Pixmap::decode_png(figure.png()).unwrap();
    assert_eq!((picture.width(), picture.height()), (1440, 800));
    let [first, second] = [PALETTE[0], PALETTE[1]].map(|colour| {
        let matches = |pixel: &&[u8]| pixel[..3] == [colour.0, colour.1, colour.2];
        picture.data().chunks(4).filter(matches).count() as f64
    });
    assert_near(first / second, 489.0 / 511.0, 0.02);
}

pub fn assert_stays_on_the_page(figure: &Figure) {
    let picture = Pixmap::decode_png(figure.png()).unwrap();
    let (right, bottom) = (picture.width() - 1, picture.height() - 1);
    let sides = (0..=bottom).flat_map(|y| [(0, y), (right, y)]);
    let mut edge = sides.chain((0..=right).flat_map(|x| [(x, 0), (x, bottom)]));
    assert!(edge.all(|(x, y)| picture.pixel(x, y).unwrap().red() == 255), "{figure}");
}

#[test]
fn nothing_runs_off_the_page_at_the_extremes() {
    let large = Layout::new().goal(1000).trapdoors(40).catapults(40);
    for (setup, games) in [
        (usual_setup(3), 1),
        (usual_setup(4), 1_000_000),
        (setup_of(1, &[], Rules::new().players(1).die(1)), 2),
        (Setup::random(large, Rules::new().players(8), SEED).unwrap(), 100),
    ] {
        for figure in all_charts(&setup, games, Seed::new(u64::MAX)) {
            assert_stays_on_the_page(&figure);
        }
    }
}

#[test]
fn the_convergence_chart_follows_the_same_games_as_a_tally() {
    let setup = usual_setup(1);
    let exact = trapdoors::solve(&setup).unwrap().mean_turns();
    for games in [1, 777] {
        let text = trapdoors::plot_convergence(&setup, games, SEED).unwrap().to_string();
        let error = (trapdoors::tally(&setup, games, SEED).unwrap().mean_turns() - exact).abs();
        assert_near(text.rsplit(' ').next().unwrap().parse().unwrap(), error, 1e-6);
    }
}

#[test]
fn a_new_title_replaces_the_old_one() {
    let blank = |title: &str| figure(title, |_| Ok(())).unwrap();
    assert!(
        shown(&blank("A long title, with jaggy tails").titled("Short")) == shown(&blank("Short"))
    );
}

#[test]
fn a_chart_is_saved_as_a_png() {
    let (figure, folder) = (rpsls::plot_rules().unwrap(), tempfile::tempdir().unwrap());
    figure.save(folder.path().join("rules.png")).unwrap();
    assert_eq!(std::fs::read(folder.path().join("rules.png")).unwrap(), figure.png());
    assert_refused(figure.save(folder.path().join("rules.ipynb")), "must end in .png");
    assert_refused(figure.save(folder.path().join("missing/rules.png")), "Could not write");
}

#[test]
fn a_long_title_wraps_above_the_same_chart() {
    let pixels = |figure: &Figure| Pixmap::decode_png(figure.png()).unwrap().take();
    let short = bar_chart(["a", "b"], [1, 2]).unwrap().titled("Short");
    for title in ["long words ".repeat(12), "w".repeat(120)] {
        let long = short.clone().titled(&title);
        assert!(long.to_string().starts_with(&title));
        assert_stays_on_the_page(&long);
        let (long, short) = (pixels(&long), pixels(&short));
        assert!(long.len() > short.len() && long.ends_with(&short[1440 * 4 * 100..]));
    }
}

fn race(names: [&str; 2]) -> Figure {
    let game = trapdoors::replay(&usual_setup(1), 1, SEED).unwrap();
    trapdoors::plot_race(&game.named(&names).unwrap()).unwrap()
}

/// Needs an installed font with Chinese letters, such as Debian's fonts-wqy-microhei.
#[test]
fn a_missing_letter_comes_from_an_installed_font_or_is_noted() {
    // Two rows of boxes would look the same.
    let [first, second] = [["小明", "小红"], ["大山", "大海"]].map(race);
    let is_drawn = first.png() != second.png();
    assert_eq!(is_drawn, !first.to_string().contains("Boxes stand for"));
    assert!(is_drawn || std::env::var_os("CI").is_none(), "no font has Chinese letters");
    assert!(first.to_string().starts_with('小'));
}

#[test]
fn text_that_cannot_be_drawn_properly_is_noted_once() {
    // Arabic, Hindi, a flag, and a letter that Unicode will never assign.
    for name in ["محمد", "अनिल", "🇳🇿", "\u{fdd0}", "\u{10fffe}"] {
        let text = race([name, name]).axis_names(name, "").to_string();
        assert_eq!(text.matches("Boxes stand for").count(), 1, "{text}");
        assert!(text.contains(&format!("\"{name}\"")), "{text}");
    }
    assert!(!race(["Zoë ☺", "Дима"]).to_string().contains("Boxes"));
}

#[test]
fn no_arrow_crosses_a_number_on_the_board() {
    let picture = |board| Pixmap::decode_png(trapdoors::plot_board(board).unwrap().png()).unwrap();
    let (setup, bare) = (usual_setup(2026), Board::new(99, &[]).unwrap());
    let (busy, bare) = (picture(setup.board()), picture(&bare));
    let is_ink = |x, y| bare.pixel(x, y).unwrap().red() < 60;
    // An arrow's colour is strong; grounds are pale, and ink is grey.
    let is_arrow = |x, y| busy.pixel(x, y).is_some_and(|at| at.red().abs_diff(at.blue()) > 80);
    let board = (180..bare.height()).flat_map(|y| (0..bare.width()).map(move |x| (x, y)));
    let ink: Vec<_> = board.filter(|&(x, y)| is_ink(x, y)).collect();
    assert!(ink.len() > 5000);
    for (x, y) in ink {
        let around = [(x - 3, y), (x + 3, y), (x, y - 3), (x, y + 3)];
        assert!(!around.iter().any(|&(x, y)| is_arrow(x, y)), "at {x}, {y}");
    }
}

#[test]
#[should_panic(expected = "my own mistake")]
fn a_users_panic_in_a_figure_stays_their_own() {
    let _ = figure("", |area| {
        let mut chart = plotters::prelude::ChartBuilder::on(area).build_cartesian_2d(0..1, 0..1)?;
        chart.configure_mesh().draw()?;
        let dots = (0..1).map(|_| -> plotters::element::Pixel<_> { panic!("my own mistake") });
        // An element of no points: plotters prepares to draw, and then has nothing to.
        chart.draw_series([plotters::element::EmptyElement::at((0, 0))])?;
        Ok(chart.draw_series(dots).map(drop)?)
    });
}

#[test]
fn the_last_range_of_lengths_is_the_same_beside_the_exact_curve() {
    for (seed, games) in [(1, 1), (2, 30), (3, 1000), (2026, 1000)] {
        let setup = usual_setup(seed);
        let totals = trapdoors::tally(&setup, games, SEED).unwrap();
        let compared = trapdoors::with_exact(&totals, &trapdoors::solve(&setup).unwrap()).unwrap();
        let [plain, beside] = [totals, compared].map(|totals| {
            let text = trapdoors::plot_lengths(&totals).unwrap().to_string();
            text.rsplit(['\n', ';']).next().unwrap().trim().to_string()
        });
        assert!(beside.starts_with(&format!("{plain} (expected")), "{plain} and {beside}");
    }
}
