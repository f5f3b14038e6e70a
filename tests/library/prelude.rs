//! The prelude beside other glob imports. A name that two of them bring is an error where it is
//! used, and so is a method that two traits in scope have.

/// Names that a student who writes these games is likely to have.
mod mine {
    macro_rules! define {
        ($($type:ident),*; $($function:ident),*) => {
            $(pub struct $type;)*
            $(pub fn $function() -> usize { 1 })*
        };
    }
    define!(
        Chains, Dice, Error, Figure, Game, History, Jump, Match, Outcome, Player, Random, Result,
        Rng, Round, Score, Simulation, Source, Start, Strategy, Table, Tally, Tournament, Turn;
        bars, chart, mean, play, players, plot, random, roll, say, show, simulate,
        stats, summary, tournament, winner
    );

    pub trait Shuffle {
        fn shuffle(&self) -> usize {
            1
        }
    }
    impl Shuffle for [parlor::rpsls::Move] {}
}

#[test]
fn it_leaves_a_users_own_names_alone() {
    use mine::*;
    use parlor::prelude::*;

    let _ = (Chains, Dice, Error, Figure, Game, History, Jump, Match, Outcome, Player, Random);
    let _ = (Result, Rng, Round, Score, Simulation, Source, Start, Strategy, Table, Tally);
    let _ = (Tournament, Turn);
    let functions = [
        bars, chart, mean, play, players, plot, random, roll, say, show, simulate, stats, summary,
        tournament, winner,
    ];
    assert!(functions.iter().all(|function| function() == 1));
    assert_eq!(Move::ALL.shuffle(), 1);
}

/// Uses every name of the prelude.
macro_rules! use_the_prelude {
    () => {
        let setup = Setup::random(Layout::new(), Rules::new().finish(Finish::Exact), Seed::new(1));
        let _: &Board = setup.as_ref().unwrap().board();
        let _: Vec<polars::prelude::Column> = Vec::new();
        let _: plotters::style::RGBColor = PALETTE[0];
        let _ = (histogram, source, table, trapdoors::solve, Move::Rock);
        let _ = || ask("Your name?");
        let mut rng = Seed::new(1).rng();
        let roll: u32 = rng.random_range(1..=6);
        assert!(bar_chart([Move::ALL.choose(&mut rng).unwrap()], [roll]).is_ok());
        assert_eq!(df!("roll" => [roll]).unwrap().height(), 1);
        let _ = || figure("Mine", |_| Ok(()));
        let rows: DataFrame = copy_of(&rpsls::simulate(1000, Seed::new(2026)).unwrap());
        let rows = rows.sort(["rounds"], SortMultipleOptions::default()).unwrap();
        let rounds = rows["rounds"].u32().unwrap();
        assert_eq!((rounds.sum(), rounds.gt(1).sum()), (Some(1252), Some(202)));
        assert_eq!(rounds.equal(1).sum(), Some(798));
    };
}

#[test]
fn it_is_enough_alone() {
    use parlor::prelude::*;

    use_the_prelude!();
}

#[test]
fn it_goes_with_the_preludes_of_polars_plotters_and_rand() {
    use parlor::plotters::prelude::*;
    use parlor::polars::prelude::*;
    use parlor::prelude::*;
    use rand::prelude::*;

    use_the_prelude!();
    let mut generator = StdRng::seed_from_u64(1);
    let choice = Move::ALL.choose(&mut generator).unwrap();
    let rolls = Series::new("rolls".into(), [choice.number(), generator.random_range(1..=6)]);
    let frame: PolarsResult<_> = DataFrame::new_infer_height(vec![Column::from(rolls)]);
    assert_eq!(frame.unwrap()["rolls"].dtype(), &DataType::UInt32);
    let drawn = figure("Mine", |area| {
        let mut chart = ChartBuilder::on(area).build_cartesian_2d(0..5, 0..5)?;
        chart.draw_series(LineSeries::new([(0, 0), (5, 5)], BLUE.mix(0.5)))?;
        Ok(())
    });
    assert!(drawn.is_ok());
}
