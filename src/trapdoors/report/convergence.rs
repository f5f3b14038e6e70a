//! Charts how the simulated mean game length approaches the exact mean as more games are played.

use plotters::prelude::*;

use crate::batch::{progress::Progress, run::Run};
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, Axis, BLUE, INK};
use crate::text::{caption, commas, decimal};
use crate::trapdoors::game::setup::checked::Setup;
use crate::trapdoors::simulate::{builder::Simulation, edits::assumption, exact::solve};

/// How far the mean length of the first n games is from the exact mean, as n grows to `games`,
/// beside the typical error σ/√n.
pub fn plot_convergence(setup: &Setup, games: u64, seed: Seed) -> Result<Figure> {
    Run::new(games, seed).check()?;
    let exact = solve(setup)?;
    let spread = exact.std_turns();
    if spread < 1e-6 {
        refuse!("Every game on this board has the same length, so there is no error to chart.");
    }
    let errors: Vec<_> = running_means(setup, games, seed)?
        .into_iter()
        .map(|(games, mean)| (games, (mean - exact.mean_turns()).abs()))
        .collect();
    let played = format!("Up to {}, on {}", caption(games, Some(seed)), setup.board().name());
    let subtitle = assumption().after_simulated(&played);
    let values =
        errors.iter().map(|&(games, error)| format!("{}: {}", commas(games), decimal(error, 6)));
    let page = Page::new("Closing in on the exact mean length", &subtitle);
    page.axis_names("games played, n", "error, in turns").alt_text(values).draw(|area| {
        let legend = [(BLUE, "error of the simulated mean"), (INK, "typical error, σ/√n")];
        let area = theme::legend(area, &legend)?;
        // Both axes are logarithmic, so every coordinate below is the base-10 logarithm of a value.
        let last = (games as f64).log10().max(1.0);
        let typical = |power: f64| spread.log10() - power / 2.0;
        let bottom = (typical(last) - 1.0).floor();
        let points: Vec<_> = (errors.iter())
            .map(|&(games, error)| ((games as f64).log10(), error.log10().max(bottom)))
            .collect();
        let top = points.iter().map(|point| point.1).fold(typical(0.0), f64::max) + 0.2;
        let label = |power| decimal(10f64.powf(power), 9);
        let powers = |range| Axis { range, step: 1.0, label: Box::new(label) };
        let mut plot = theme::plot(&area, &powers(0.0..last + 0.2), &powers(bottom..top))?;
        let typical_line = [0.0, last].map(|x| (x, typical(x)));
        plot.draw_series(LineSeries::new(typical_line, INK.stroke_width(2)))?;
        plot.draw_series(LineSeries::new(points, BLUE.filled().stroke_width(2)).point_size(3))?;
        Ok(())
    })
}

/// The mean after 1, 2, 5, 10, … games, and after all of them. Each game is played once.
fn running_means(setup: &Setup, games: u64, seed: Seed) -> Result<Vec<(u64, f64)>> {
    let mut total = Simulation::new(setup, games, seed).empty_tally()?;
    let mut progress = Progress::new(games, "games", true);
    let stops = crate::stats::bins::round_numbers().take_while(|&stop| stop < games).chain([games]);
    let play_to = |stop| {
        let played = total.games();
        total.add(&Simulation::new(setup, stop - played, seed).skipping(played).quiet().tally()?);
        progress.update(stop);
        Ok((stop, total.mean_turns()))
    };
    stops.map(play_to).collect()
}
