//! Who wins a round, and how moves are written.

use parlor::prelude::*;

use crate::support::assert_refused;

const RULE_TABLE: [&str; 10] = [
    "scissors cuts paper",
    "paper covers rock",
    "rock crushes lizard",
    "lizard poisons Spock",
    "Spock smashes scissors",
    "scissors decapitates lizard",
    "lizard eats paper",
    "paper disproves Spock",
    "Spock vaporizes rock",
    "rock crushes scissors",
];

#[test]
fn all_25_pairs_follow_the_rule_table() {
    let rule = |winner: Move, loser: Move| {
        RULE_TABLE
            .iter()
            .find(|rule| rule.starts_with(winner.name()) && rule.ends_with(loser.name()))
    };
    for first in Move::ALL {
        for second in Move::ALL {
            let expected = match (rule(first, second), rule(second, first)) {
                (Some(rule), None) => (1, format!("Player 1 wins: {rule}")),
                (None, Some(rule)) => (2, format!("Player 2 wins: {rule}")),
                _ => (0, format!("Tie: both chose {second}")),
            };
            let outcome = rpsls::winner(first, second);
            assert_eq!((outcome.code(), outcome.to_string()), expected);
            assert_eq!(outcome.code() == 0, first == second);
        }
    }
}

#[test]
fn two_names_give_a_code_in_any_case() {
    let title = |name: &str| name[..1].to_uppercase() + &name[1..];
    for (first, second, code) in [
        ("rock", "paper", 2),
        ("rock", "scissors", 1),
        ("lizard", "spock", 1),
        ("spock", "rock", 1),
        ("spock", "paper", 2),
        ("rock", "rock", 0),
    ] {
        for case in [str::to_owned, str::to_uppercase, title] {
            assert_eq!(rpsls::winner_code(&case(first), &case(second)).unwrap(), code);
        }
    }
}

#[test]
fn a_move_is_a_number_a_name_or_a_prefix() {
    for texts in [["1", "2", "3", "4", "5"], [" r", "P\t", "sC", "sp", "Liz "]] {
        assert_eq!(texts.map(|text| text.parse::<Move>().unwrap()), Move::ALL);
    }
    assert_eq!(Move::ALL.map(Move::name), ["rock", "paper", "scissors", "Spock", "lizard"]);
}

#[test]
fn anything_else_is_explained() {
    assert_refused("s".parse::<Move>(), "could be scissors or Spock");
    for text in ["", "0", "6", "1.0", "rocks", "rock paper", "石"] {
        assert_refused(text.parse::<Move>(), "1 rock, 2 paper, 3 scissors, 4 Spock, 5 lizard");
    }
}

#[test]
fn a_move_comes_from_its_number() {
    assert_eq!([1, 2, 3, 4, 5].map(|number| Move::from_number(number).unwrap()), Move::ALL);
    for number in [0, 6, 11] {
        assert_refused(Move::from_number(number), "The moves are 1 rock");
    }
}
