//! Players, matches, tournaments and the learner.

use parlor::Random;
use parlor::polars::prelude::ChunkCompareEq;
use parlor::prelude::*;
use parlor::rpsls::{History, Match, Player, Tournament};

use crate::support::*;

fn named(name: &str) -> Player {
    Player::named(name).unwrap()
}

fn between(first: &str, second: &str) -> Match {
    Match::new(&named(first), &named(second), SEED)
}

fn texts(frame: &DataFrame, column: &str) -> Vec<String> {
    frame[column].str().unwrap().iter().map(|text| text.unwrap().into()).collect()
}

fn score(pair: &Match) -> i32 {
    pair.frame().unwrap()["score"].i32().unwrap().last().unwrap()
}

fn moves_of(first: &str, second: &str, rounds: u64) -> String {
    texts(&between(first, second).rounds(rounds).frame().unwrap(), "move1").join(" ")
}

fn small(players: &[Player]) -> Tournament {
    Tournament::new(players, SEED).matches(3).rounds(60)
}

#[test]
fn the_simple_players_do_what_their_names_say() {
    assert_eq!(moves_of("constant", "random", 2), "rock rock");
    assert_eq!(moves_of("cycle", "random", 6), "rock paper scissors spock lizard rock");
    assert!(moves_of("copy", "cycle", 4).ends_with(" rock paper scissors"));
    let shifting = moves_of("win-stay-lose-shift", "constant", 9);
    assert!(shifting.ends_with("paper paper") || shifting.ends_with("spock spock"));
    for moves in [3, 5] {
        assert!(score(&between("beat-the-last-move", "constant").moves(moves)) >= 998);
        for (name, share) in [("biased", 0.5), ("random", 1.0 / moves as f64)] {
            let rounds = between(name, "cycle").moves(moves).rounds(10_000).frame().unwrap();
            let rocks = texts(&rounds, "move1").iter().filter(|choice| *choice == "rock").count();
            assert_near(rocks as f64 / 10_000.0, share, 0.015);
        }
    }
}

#[test]
fn a_match_keeps_score_round_by_round() {
    let rounds = between("cycle", "constant").rounds(5).frame().unwrap();
    assert_eq!(
        table(&rounds).to_string(),
        "5 rows from seed 2026
  seed  match  round  player1  player2   move1     move2  winner  score
  2026      1      1  cycle    constant  rock      rock        0      0
  2026      1      2  cycle    constant  paper     rock        1      1
  2026      1      3  cycle    constant  scissors  rock        2      0
  2026      1      4  cycle    constant  spock     rock        1      1
  2026      1      5  cycle    constant  lizard    rock        2      0"
    );
    let chart = rpsls::plot_score(&rounds.head(Some(4))).unwrap().to_string();
    assert_eq!(chart, "cycle against constant\nMatch 1, seed 2026: +1 after 4 rounds");
    assert_refused(rpsls::plot_score(&rounds.tail(Some(4))), "from round 1");
}

#[test]
fn a_seed_gives_these_moves() {
    assert_eq!(moves_of("random", "biased", 6), "lizard scissors paper rock spock lizard");
    assert_eq!([3, 5].map(|moves| score(&between("learner", "biased").moves(moves))), [177, 338]);
}

#[test]
fn a_player_that_meets_itself_does_not_mirror_itself() {
    for name in ["random", "learner"] {
        let rounds = between(name, name).frame().unwrap();
        assert!(values(&rounds, "winner").iter().filter(|&&winner| winner == 0).count() < 400);
    }
}

#[test]
fn two_players_games_fit_the_assignments_tables_and_charts() {
    let games = between("cycle", "constant").games(1000).unwrap();
    assert_eq!(games.schema(), rpsls::simulate(1, SEED).unwrap().schema());
    // Of every five rounds one ties, and each side wins two.
    let totals = rpsls::Results::to_tally(&games).unwrap();
    assert_eq!((totals.wins(), totals.initial_ties()), (&[500, 500][..], 250));
    assert!(rpsls::plot_moves(&games).unwrap().to_string().contains("lizard: 250"));
}

#[test]
fn faulty_players_are_named() {
    assert_refused(
        between("constant", "copy").games(10),
        "\"constant\" and \"copy\" tied 10,000 times",
    );
    let hasty = Player::new("hasty", |history, _| history.theirs()[0]);
    assert_refused(
        small(&Player::built_in()).with(&hasty).frame(),
        "\"hasty\" panicked in round 1: index",
    );
    let spock = Player::new("Vulcan", |_, _| Move::Spock);
    assert_refused(
        Match::new(&named("copy"), &spock, SEED).moves(3).frame(),
        "\"Vulcan\" chose Spock",
    );
}

#[test]
fn what_cannot_be_played_is_refused() {
    let all = Player::built_in();
    assert_refused(Player::named("nobody"), "The players are: random, constant");
    assert_eq!(named("Win Stay_lose-shift").name(), "win-stay-lose-shift");
    assert_refused(small(&all[..1]).frame(), "2 to 50 players, not 1");
    assert_refused(small(&all).with(&all[2]).frame(), "Two players are called \"cycle\"");
    assert_refused(small(&all).matches(0).frame(), "number of matches");
    assert_refused(small(&all).rounds(u64::MAX).frame(), "number of rounds");
    assert_refused(small(&all).moves(4).frame(), "or the classic 3, not 4");
    assert_refused(between("copy", "cycle").number(0).frame(), "numbered from 1");
}

#[test]
fn memory_lasts_for_a_match_and_no_longer() {
    fn once(has_played: &mut bool, _: &History, _: &mut Random) -> Move {
        if std::mem::replace(has_played, true) { Move::Rock } else { Move::Paper }
    }
    let results = small(&[Player::with_memory("once", false, once), named("constant")]).frame();
    assert_eq!(values(&results.unwrap(), "wins"), [1, 1, 1]);
}

#[test]
fn threads_other_players_and_their_order_change_no_match() {
    let all = Player::built_in();
    let results = small(&all).threads(1).frame().unwrap();
    assert_eq!(results, small(&all).threads(5).frame().unwrap());
    let later = results.filter(&results["player1"].str().unwrap().not_equal("random")).unwrap();
    assert_eq!(later, small(&all[1..]).frame().unwrap());

    let scores = results["score"].i32().unwrap();
    let names = texts(&results, "player1").into_iter().zip(texts(&results, "player2"));
    for (row, ((first, second), number)) in names.zip(values(&results, "match")).enumerate() {
        let reversed = small(&all).pair(&second, &first).unwrap().number(number.into());
        assert_eq!(Some(-score(&reversed)), scores.get(row));
    }
}

#[test]
fn the_ranking_says_who_cannot_be_told_apart() {
    let results = df!(
        "player1" => ["a", "a", "b"].repeat(12),
        "player2" => ["b", "c", "c"].repeat(12),
        "match" => (1..=12).flat_map(|number| [number; 3]).collect::<Vec<_>>(),
        "score" => [2, 100, 100, -10, 102, 98, 14, 98, 102].repeat(4),
    )
    .unwrap();
    // a's repeats are 51, 46 and 56, four times over, and t is 2.201 for 11 degrees of freedom.
    let text = rpsls::ranking(&results).unwrap().to_string();
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[3], ["1", "a", "51", "48.3", "53.7", "b"]);
    assert_eq!(rows[5], ["3", "c", "-100", "-100", "-100"]);
    assert_refused(rpsls::ranking(&results.head(Some(4))), "the same matches");
    let chart = rpsls::plot_tournament(&results).unwrap().to_string();
    assert!(chart.ends_with("a against b: +2; a against c: +100; b against c: +100"), "{chart}");
}

#[test]
fn fewer_than_ten_matches_tell_nobody_apart() {
    let players = ["constant", "beat-the-last-move"].map(named);
    for (matches, are_too_few) in [(1, true), (9, true), (10, false)] {
        let results = small(&players).matches(matches).frame().unwrap();
        let ranking = rpsls::ranking(&results).unwrap();
        let chart = rpsls::plot_tournament(&results).unwrap();
        for shown in [ranking.to_string(), chart.to_string()] {
            assert_eq!(shown.to_lowercase().contains("too few matches"), are_too_few, "{shown}");
        }
        let frame = ranking.frame();
        assert_eq!(frame["low"].f64().unwrap().get(0).is_none(), are_too_few);
        assert_eq!(texts(&frame, "too_close_to")[0] == "constant", are_too_few);
    }
}

#[test]
fn ten_matches_tell_equals_apart_about_one_time_in_20() {
    // All of a match rides on one pair of moves, so its score is far from a bell curve.
    let keeps_one_move = |history: &History, rng: &mut Random| {
        history.last().map_or_else(|| rng.pick(history.moves()), |(mine, _)| mine)
    };
    let equals = ["a", "b"].map(|name| Player::new(name, keeps_one_move));
    let are_told_apart = |&seed: &u64| {
        let results = Tournament::new(&equals, Seed::new(seed)).matches(10).rounds(2).threads(1);
        let ranking = rpsls::ranking(&results.frame().unwrap()).unwrap().frame();
        texts(&ranking, "too_close_to")[0].is_empty()
    };
    assert_near((0..1000).filter(are_told_apart).count() as f64 / 1000.0, 0.05, 0.02);
}

#[test]
fn the_interval_of_a_random_player_holds_zero_19_times_in_20() {
    let players = ["random", "cycle", "copy"].map(named);
    let holds_zero = |&seed: &u64| {
        let results = Tournament::new(&players, Seed::new(seed)).matches(10).rounds(20).threads(1);
        let ranking = rpsls::ranking(&results.frame().unwrap()).unwrap().frame();
        let row = texts(&ranking, "player").iter().position(|name| name == "random").unwrap();
        let end = |name: &str| ranking[name].f64().unwrap().get(row).unwrap();
        (end("low")..=end("high")).contains(&0.0)
    };
    assert_near((0..600).filter(holds_zero).count() as f64 / 600.0, 0.95, 0.025);
}

#[test]
fn the_learner_gets_nearly_all_that_can_be_won() {
    for moves in [3, 5] {
        let against = |name| score(&between("learner", name).moves(moves));
        for name in ["constant", "cycle", "copy", "win-stay-lose-shift"] {
            assert!(against(name) > 950, "{name} at {moves} moves: {}", against(name));
        }
        // At five moves it picks one of two replies, and one move beats both.
        assert!(against("beat-the-last-move") > 900, "{}", against("beat-the-last-move"));
        // The best reply to `biased` can expect 250 at three moves and 375 at five.
        let biased = |number| score(&between("learner", "biased").moves(moves).number(number));
        assert!((1..=6).map(biased).sum::<i32>() / 6 > if moves == 3 { 190 } else { 320 });
        assert!(against("random").abs() < 90);
    }
}

#[test]
fn the_learner_prefers_the_reply_that_also_beats_the_second_likeliest_move() {
    // Paper and Spock both beat rock, but only Spock beats scissors.
    let choices = [Move::Rock, Move::Rock, Move::Scissors];
    let mostly_rock = Player::new("mostly rock", move |_, rng| rng.pick(&choices));
    assert!(score(&Match::new(&named("learner"), &mostly_rock, SEED)) > 950);
}

#[test]
fn the_learner_follows_a_change_of_strategy() {
    let fickle = Player::new("fickle", |history, _| match history.last() {
        Some((_, theirs)) if history.mine().len() / 250 % 2 == 1 => history.best_against(theirs)[0],
        _ => Move::ALL[history.mine().len() % 3],
    });
    assert!(score(&Match::new(&named("learner"), &fickle, SEED)) > 900);
}

#[test]
fn a_name_loses_its_control_characters_and_is_cut_at_40_letters() {
    let shown = |name: &str| Player::new(name, |_, _| Move::Rock).name().to_owned();
    assert_eq!(shown("a\n\u{1b}[2J\u{202e}"), "a \u{fffd}[2J\u{fffd}");
    assert_eq!(shown(&"語".repeat(42)), "語".repeat(39) + "…");
    assert_eq!(shown(&"語".repeat(40)), "語".repeat(40));
}

#[test]
fn a_name_stays_one_field_of_text_in_csv() {
    let mut out = Vec::new();
    let odd = Player::new("a, \"b\"\nc", |_, _| Move::Paper);
    let formula = Player::new("=1+1", |_, _| Move::Scissors);
    table(&small(&[odd, formula]).matches(1).frame().unwrap()).write_csv(&mut out).unwrap();
    assert_eq!(
        String::from_utf8(out).unwrap(),
        "seed,moves,player1,player2,match,wins,losses,ties,score\n\
         2026,5,\"a, \"\"b\"\" c\",'=1+1,1,0,60,0,-60\n"
    );
}
