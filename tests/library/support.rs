//! What the tests share.

use parlor::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const SEED: Seed = Seed::new(2026);
/// The highest game number that a seed has.
pub const LAST_GAME: u64 = 1_000_000_000_000;

/// The same cases on every run.
pub fn cases(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2026);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Asserts that the call failed with a message that holds `cause`.
#[track_caller]
pub fn assert_refused<T>(result: parlor::Result<T>, cause: &str) {
    let Err(error) = result else { panic!("accepted, but expected: {cause}") };
    assert!(error.to_string().contains(cause), "expected \"{cause}\" in: {error}");
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

pub fn usual_setup(seed: u64) -> Setup {
    Setup::random(Layout::new(), Rules::new(), Seed::new(seed)).unwrap()
}

pub fn setup_of(goal: u32, jumps: &[(u32, u32)], rules: Rules) -> Setup {
    Setup::new(&Board::new(goal, jumps).unwrap(), rules).unwrap()
}

pub fn classic(rules: Rules) -> Setup {
    Setup::new(&Board::classic(), rules).unwrap()
}

pub fn values(frame: &DataFrame, column: &str) -> Vec<u32> {
    frame[column].u32().unwrap().into_no_null_iter().collect()
}

/// Random boards under any rules.
pub fn any_setup() -> impl Strategy<Value = Setup> {
    let die = prop_oneof![4 => 1..=12u32, 1 => 13..=100u32];
    let rules = (1..=8u32, die, proptest::sample::select(Finish::ALL));
    (1..150u32, 0..8u32, 0..8u32, rules, any::<u64>()).prop_filter_map(
        "the jumps must fit",
        |(goal, trapdoors, catapults, (players, die, finish), seed)| {
            let layout = Layout::new().goal(goal).trapdoors(trapdoors).catapults(catapults);
            let rules = Rules::new().players(players).die(die).finish(finish);
            Setup::random(layout, rules, Seed::new(seed)).ok()
        },
    )
}
