//! A game as text, and the names in it.

use parlor::prelude::*;

use crate::support::*;

/// The lines of 40 games, without their numbers, names and padding.
fn lines(setup: &Setup) -> Vec<String> {
    let stories: String = (1..=40)
        .map(|game| format!("{}\n", trapdoors::replay(setup, game, SEED).unwrap()))
        .collect();
    let turns = stories.lines().filter_map(|line| line.split_once(". Player ")?.1.get(2..));
    turns.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn every_kind_of_turn_has_its_line() {
    for (finish, line) in [
        (Finish::Exact, "on 0 rolls 1 and lands on 1"),
        (Finish::Exact, "on 0 rolls 2 and lands on 2 Catapult! Up to 7"),
        (Finish::Exact, "on 7 rolls 1 and lands on 8 Trapdoor! Down to 1"),
        (Finish::Exact, "on 7 rolls 3, which would pass 9: the roll is lost"),
        (Finish::Exact, "on 7 rolls 2 and lands on 9 WINS!"),
        (Finish::Exact, "on 0 rolls 4 and lands on 4 Catapult! Up to 9 WINS!"),
        (Finish::Overshoot, "on 7 rolls 5 and lands on 9 WINS!"),
        (Finish::Bounce, "on 7 rolls 6 and bounces back to 5"),
        (Finish::Bounce, "on 7 rolls 3 and bounces back to 8 Trapdoor! Down to 1"),
    ] {
        let told = lines(&setup_of(9, &[(2, 7), (4, 9), (8, 1)], Rules::new().finish(finish)));
        assert!(told.iter().any(|told| told == line), "{line}");
        assert_eq!(told.iter().filter(|told| told.contains("WINS!")).count(), 40);
    }
}

fn story(names: &[&str]) -> String {
    let game = trapdoors::replay(&setup_of(2, &[], Rules::new().die(1)), 1, SEED).unwrap();
    game.named(names).unwrap().to_string()
}

#[test]
fn names_in_any_script_line_up() {
    assert_eq!(
        story(&["小明", " Zoë "]),
        "Game 1 of seed 2026, on a board of your own

1. 小明 on 0 rolls 1 and lands on 1
2. Zoë  on 0 rolls 1 and lands on 1
3. 小明 on 1 rolls 1 and lands on 2  WINS!

小明 wins after 3 turns."
    );
}

#[test]
fn awkward_names_are_made_usable() {
    assert!(story(&["", "  "]).contains("2. Player 2 on"));
    assert!(story(&["Sam", "Sam"]).contains("2. Sam (2) on"));
    assert!(story(&["Player 2"]).contains("Player 2 (1) wins"));
    assert!(story(&[&"x".repeat(10_000)]).contains(&format!("\n{}… wins", "x".repeat(59))));
    assert!(story(&["a\nb\u{1b}[2J"]).contains("a b\u{fffd}[2J wins"));
    let game = trapdoors::replay(&usual_setup(1), 1, SEED).unwrap();
    assert_refused(game.named(&["a", "b", "c"]), "3 names for a game of 2 players");
}
