//! Tests the checks themselves: wrong solutions must fail with the right message, and correct
//! solutions that differ from Parlor's must pass.

use rand::{RngExt, seq::IndexedRandom};

use super::play_game::check_play_game;
use super::rounds::{check_random_move, check_winner, check_winner_code};
use super::self_play::check_self_play;
use crate::console::ask::ask;
use crate::error::Result;
use crate::grading::assertions::{fails, passes, verdict};
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::rules::{Outcome, RULES, winner};
use crate::rpsls::game::{
    moves::Move,
    one_game::{random_move, self_play},
    play::ask_move,
};

#[test]
fn winner_is_held_to_every_pair_and_rule() {
    fails!(
        check_winner,
        "lizard against Spock: expected Player 1 to win, got a tie",
        |one, two| {
            if (one, two) == (Move::Lizard, Move::Spock) {
                Outcome::Tie(one)
            } else {
                winner(one, two)
            }
        }
    );
    fails!(check_winner, "\"rock crushes scissors\", got \"scissors cuts paper\"", |one, other| {
        match winner(one, other) {
            Outcome::FirstWins(_) => Outcome::FirstWins(RULES[0]),
            outcome => outcome,
        }
    });
}

#[test]
fn winner_code_is_held_to_every_pair_and_case() {
    fn by_name(name: &str) -> Move {
        Move::ALL.into_iter().find(|choice| choice.key() == name).expect("no such move")
    }
    fails!(
        check_winner_code,
        "\"ROCK\" against \"ROCK\": it panicked with \"no such",
        |one, other| { Ok(winner(by_name(one), by_name(other)).code()) }
    );
    fails!(check_winner_code, "expected 0, got 1", |one, other| {
        Ok(winner(one.parse()?, other.parse()?).code().max(1))
    });
    passes!(check_winner_code, |one, other| {
        let gap = 5 + one.parse::<Move>()?.number() - other.parse::<Move>()?.number();
        Ok([0, 1, 2, 1, 2][gap as usize % 5])
    });
}

#[test]
fn random_move_must_be_fair_however_it_draws() {
    fails!(check_random_move, "it chose lizard 0.0% of the time", |rng| rng.pick(&Move::ALL[..4]));
    fails!(check_random_move, "and then", |_| {
        static CALLS: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
        Move::ALL[CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) % 5]
    });
    fails!(check_random_move, "it chose rock 20.", |_| Move::ALL
        [rand::random::<u8>() as usize % 5]);
    passes!(check_random_move, |rng| Move::from_number(rng.random_range(1..=5)).unwrap());
    let unseeded = verdict!(check_random_move, |_| *Move::ALL.choose(&mut rand::rng()).unwrap());
    assert!(unseeded.starts_with("passed") && unseeded.contains("will not repeat"), "{unseeded}");
}

/// Plays one round against the person, with `decide` choosing the winner. The result is printed in
/// French, since the check must accept any wording.
fn round(theirs: Move, decide: fn(Move, Move) -> Outcome) -> Result<Option<Outcome>> {
    let outcome = ask_move()?.map(|yours| decide(yours, theirs));
    println!("Résultat: {outcome:?}");
    Ok(outcome)
}

fn until_won(mut round: impl FnMut() -> Result<Option<Outcome>>) -> Result<Option<Outcome>> {
    loop {
        match round()? {
            Some(Outcome::Tie(_)) => {}
            ending => return Ok(ending),
        }
    }
}

#[test]
fn play_game_must_ask_and_play_ties_again() {
    fails!(check_play_game, "the game ended in a tie", |rng| round(random_move(rng), winner));
    fails!(check_play_game, "the person is Player 1", |rng| {
        until_won(|| round(random_move(rng), |yours, theirs| winner(theirs, yours)))
    });
    fails!(check_play_game, "as if the computer never chose again", |rng| {
        let theirs = random_move(rng);
        until_won(|| round(theirs, winner))
    });
    fails!(check_play_game, "the person types quit", |rng| {
        until_won(|| Ok(Some(round(random_move(rng), winner)?.unwrap())))
    });
    passes!(check_play_game, |rng| until_won(|| round(*Move::ALL.choose(rng).unwrap(), winner)));
}

#[test]
fn play_game_may_pause_with_a_question_anywhere() {
    passes!(check_play_game, |rng| {
        ask("Press Enter to begin")?;
        let outcome = until_won(|| round(random_move(rng), winner));
        ask("Press Enter to go on").and(outcome)
    });
    passes!(check_play_game, |rng| until_won(|| {
        let outcome = round(random_move(rng), winner)?;
        if !matches!(outcome, Some(Outcome::FirstWins(_))) {
            ask("Bad luck. Press Enter")?;
        }
        Ok(outcome)
    }));
}

#[test]
fn play_game_must_use_the_moves_that_it_asks_for() {
    fails!(check_play_game, "new move after a tie decided the game 0.", |rng| {
        let mut first = None;
        until_won(|| {
            let Some(yours) = ask_move()? else { return Ok(None) };
            let outcome = winner(*first.get_or_insert(yours), random_move(rng));
            println!("{outcome}");
            Ok(Some(outcome))
        })
    });
    fails!(check_play_game, "types 1, quit in turn: it panicked", |rng| until_won(|| {
        if ask_move()?.is_none() {
            return Ok(None);
        }
        Ok(Some(round(random_move(rng), winner)?.unwrap()))
    }));
}

/// A correct `play_game` that prints, after each round, whatever text `words` returns.
fn worded(rng: &mut Random, words: impl Fn(Move, Move, u32) -> String) -> Result<Option<Outcome>> {
    until_won(|| {
        let (Some(yours), theirs) = (ask_move()?, random_move(rng)) else { return Ok(None) };
        println!("{}", words(yours, theirs, winner(yours, theirs).code()));
        Ok(Some(winner(yours, theirs)))
    })
}

/// A correct `play_game` that prints both moves, and then the text `win` or `loss`. "RULE" in that
/// text is replaced by the deciding rule.
fn ending_in(rng: &mut Random, win: &str, loss: &str) -> Result<Option<Outcome>> {
    worded(rng, |yours, theirs, code| {
        let rule = winner(yours, theirs).rule().map(|rule| rule.to_string()).unwrap_or_default();
        let result = ["", win, loss][code as usize].replace("RULE", &rule);
        format!("You chose {yours}, and I chose {theirs}.\n{result}Goodbye!")
    })
}

#[test]
fn play_game_must_print_the_rule_and_who_won() {
    fails!(check_play_game, "did not print the rule", |rng| worded(rng, |_, _, _| String::new()));
    fails!(check_play_game, "did not print the rule", |rng| {
        worded(rng, |_, theirs, code| format!("I chose {theirs}: {code}"))
    });
    fails!(check_play_game, "Print who won", |rng| ending_in(rng, "", ""));
    fails!(check_play_game, "Print who won", |rng| ending_in(rng, "RULE\n", "RULE\n"));
    fails!(check_play_game, "a loss prints nothing", |rng| ending_in(rng, "You win: RULE\n", ""));
    fails!(check_play_game, "a win prints nothing", |rng| ending_in(rng, "", "I win: RULE\n"));
}

#[test]
fn a_tied_round_is_judged_like_the_others() {
    fn on_a_tie(rng: &mut Random, words: &str) -> Result<Option<Outcome>> {
        worded(rng, |yours, theirs, code| match code {
            0 => words.replace("MOVE", yours.name()),
            _ => winner(yours, theirs).to_string(),
        })
    }
    fails!(check_play_game, "so nobody wins", |rng| on_a_tie(rng, "The computer wins!"));
    fails!(check_play_game, "so nobody wins", |rng| on_a_tie(rng, "You lose."));
    fails!(check_play_game, "so nobody wins", |rng| on_a_tie(rng, "MOVE beats MOVE"));
    fails!(check_play_game, "so nobody wins", |rng| on_a_tie(rng, "You chose rock. A tie."));
    fails!(check_play_game, "but it printed \"It's a tie!", |rng| {
        worded(rng, |yours, theirs, code| match code {
            1 => "It's a tie!".into(),
            _ => winner(yours, theirs).to_string(),
        })
    });
    passes!(check_play_game, |rng| on_a_tie(rng, "You chose MOVE. Neither you or the CPU wins."));
    passes!(check_play_game, |rng| until_won(|| {
        println!("Beat my move and you win!");
        round(random_move(rng), winner)
    }));
}

#[test]
fn playing_on_after_a_win_is_named_as_the_cause() {
    fails!(check_play_game, "never ends. It plays on after", |rng| {
        while round(random_move(rng), winner)?.is_some() {}
        Ok(None)
    });
    fails!(check_play_game, "begin with a tie. It plays on after", |rng| loop {
        if let ending @ (None | Some(Outcome::SecondWins(_))) = round(random_move(rng), winner)? {
            return Ok(ending);
        }
    });
}

#[test]
fn a_question_that_takes_only_names_is_named_as_the_cause() {
    fn by_name() -> Result<Option<Move>> {
        let answer = ask("Which?")?.to_lowercase();
        Ok(Move::ALL.into_iter().find(|choice| choice.key() == answer))
    }
    fails!(check_play_game, "a move's name, but not its number", |rng| until_won(|| loop {
        if let (theirs, Some(yours)) = (random_move(rng), by_name()?) {
            return Ok(Some(winner(yours, theirs)));
        }
    }));
    fails!(check_play_game, "a move's name, but not its number", |rng| {
        until_won(|| Ok(by_name()?.map(|yours| winner(yours, random_move(rng)))))
    });
}

#[test]
fn play_game_may_name_the_winner_in_any_words() {
    passes!(check_play_game, |rng| {
        ending_in(rng, "RULE\nWinner:\nyou\nLoser:\nme\n", "RULE\nWinner:\nme\nLoser:\nyou\n")
    });
    passes!(check_play_game, |rng| {
        ending_in(rng, "You win: ✅\nComputer wins: ❌", "You win: ❌\nComputer wins: ✅")
    });
    passes!(check_play_game, |rng| worded(rng, |yours, theirs, code| match code {
        1 => format!("Your {yours} beats {theirs}, so {yours} wins!"),
        _ => format!("Your {yours} is beaten by my {theirs}, so {theirs} wins."),
    }));
}

#[test]
fn a_plain_claim_must_not_contradict_the_outcome() {
    fails!(check_play_game, "but it printed \"Player 2 wins", |rng| {
        worded(rng, |yours, theirs, _| winner(theirs, yours).to_string().replace("Player 1", "X"))
    });
    fails!(check_play_game, "so the computer wins", |rng| ending_in(rng, "You win!", "You win!"));
    fails!(check_play_game, "so the computer wins", |rng| {
        ending_in(rng, "You win!", "You win! The computer wins!")
    });
    fails!(check_play_game, "but it printed", |rng| {
        worded(rng, |yours, theirs, code| format!("{code}: {yours} crushes {theirs}"))
    });
    fails!(check_play_game, "but it printed \"You chose", |rng| {
        worded(rng, |yours, theirs, _| format!("You chose {theirs}\n{}", winner(yours, theirs)))
    });
}

#[test]
fn the_moves_that_are_named_must_be_those_played() {
    fails!(check_play_game, "but it names", |rng| worded(rng, |yours, theirs, _| {
        format!("{yours} vs {}\n{}", Seed::fresh().rng().pick(&Move::ALL), winner(yours, theirs))
    }));
    fails!(check_play_game, "but it names", |rng| worded(rng, |yours, theirs, code| {
        let names = ["rock", "paper", "scissors", "lizard", "Spock"];
        format!("{} vs {}: {code}", names[yours as usize], names[theirs as usize])
    }));
    fails!(check_play_game, "but it names", |rng| worded(rng, |yours, theirs, code| {
        let rule = RULES.iter().find(|rule| rule.winner == [yours, yours, theirs][code as usize]);
        format!("{yours} vs {theirs}: {code}\n{}", rule.unwrap())
    }));
    passes!(check_play_game, |rng| worded(rng, |yours, theirs, code| {
        let rules = RULES.map(|rule| rule.to_string()).join(". ");
        let praise = ["", "You rock!", "You should have picked Spock."][code as usize];
        format!("{}\n{praise}\n{rules}", winner(yours, theirs))
    }));
}

#[test]
fn the_computers_move_must_not_be_shown_before_the_question() {
    fails!(check_play_game, "before the person has chosen", |rng| until_won(|| {
        ask("Press Enter")?;
        let theirs = random_move(rng);
        println!("({})", theirs.number());
        round(theirs, winner)
    }));
    passes!(check_play_game, |rng| until_won(|| {
        println!("Will it be {}? You win with the better move.", random_move(rng));
        round(crate::console::output::dbg!(random_move(rng)), winner)
    }));
}

#[test]
fn words_without_a_claim_pass_and_are_quoted() {
    let verdict = verdict!(check_play_game, |rng| worded(rng, |yours, theirs, code| {
        let names = ["piedra", "papel", "tijeras", "Spock", "lagarto"];
        let result = ["Empate", "Ganas", "Pierdes"][code as usize];
        format!("{} contra {}. {result}", names[yours as usize], names[theirs as usize])
    }));
    assert!(verdict.starts_with("passed"), "{verdict}");
    assert!(verdict.contains("Ganas\", and one loss") && verdict.ends_with("Pierdes\""));
}

#[test]
fn a_move_told_in_unknown_words_is_left_to_a_person() {
    fn saying(rng: &mut Random, words: &str) -> Result<Option<Outcome>> {
        worded(rng, |yours, theirs, _| {
            let words = words.replace("YOURS", yours.name()).replace("THEIRS", theirs.name());
            format!("{words} {}", winner(yours, theirs))
        })
    }
    let unclear = verdict!(check_play_game, |rng| saying(rng, "You threw down THEIRS, so"));
    assert!(unclear.contains("cannot tell whether \"You threw down"), "{unclear}");
    for clear in [
        verdict!(check_play_game, |rng| saying(rng, "You chose YOURS. I chose THEIRS.")),
        verdict!(check_play_game, |rng| saying(rng, "Here we go! YOURS vs THEIRS.")),
    ] {
        assert!(clear.starts_with("passed") && !clear.contains("cannot tell"), "{clear}");
    }
}

#[test]
fn a_pause_and_an_insistent_question_are_named_as_the_cause() {
    fails!(check_play_game, "Take out any pauses", |_| loop {
        println!("Wait for it");
        std::thread::sleep(std::time::Duration::from_secs(1));
    });
    fails!(check_play_game, "it keeps asking \"Again (y/n)?\", and", |rng| {
        let outcome = until_won(|| round(random_move(rng), winner));
        while !["y", "n"].contains(&ask("Again (y/n)?")?.as_str()) {}
        outcome
    });
}

#[test]
fn a_failure_shows_the_last_lines_and_the_code_that_repeats_it() {
    let verdict = verdict!(check_winner, |one, other| {
        (1..=20).for_each(|line| println!("{line}: {other}\u{1b}"));
        winner(other, one)
    });
    let lines: Vec<_> = verdict.lines().collect();
    assert_eq!(lines.len(), 10, "{verdict}");
    assert_eq!(lines[7], "    20: paper\u{fffd}");
    assert_eq!(lines[9], "    rpsls::winner(Move::Rock, Move::Paper)");
}

#[test]
fn self_play_must_not_cut_a_long_game_short() {
    fails!(check_self_play, "only 1,000 rounds", |one, other| {
        self_play(one, other).into_iter().take(1000).collect()
    });
    fails!(check_self_play, "only 21 rounds", |one, other| {
        let mut rounds = self_play(one, other);
        if rounds.len() > 20 {
            rounds.splice(20.., [(Move::Rock, Move::Paper)]);
        }
        rounds
    });
    passes!(check_self_play, |one, other| {
        let mut rounds = vec![(random_move(one), random_move(other))];
        while rounds.last().is_some_and(|(first, second)| first == second) {
            rounds.push((random_move(one), random_move(other)));
        }
        rounds
    });
}

fn rounds_until(rng: &mut Random, is_last: fn(Outcome) -> bool) -> Vec<(Move, Move)> {
    let round = (random_move(rng), random_move(rng));
    let later = if is_last(winner(round.0, round.1)) { vec![] } else { rounds_until(rng, is_last) };
    [vec![round], later].concat()
}

#[test]
fn self_play_must_return_its_ties_and_end_at_a_win() {
    fails!(check_self_play, "Play ties again", |rng, _| rounds_until(rng, |_| true));
    fails!(check_self_play, "again in each round", |one, other| {
        let round = (random_move(one), random_move(other));
        vec![round; if round.0 == round.1 { 10_000 } else { 1 }]
    });
    fails!(check_self_play, "which has a winner", |rng, _| rounds_until(rng, |it| it.code() == 1));
    fails!(check_self_play, "began with a tie 0.0%", |rng, _| {
        Vec::from_iter(rounds_until(rng, |it| it.code() != 0).pop())
    });
    fails!(check_self_play, "Player 1 kept the move 100.0%", |one, other| {
        let mut rounds = vec![(random_move(one), random_move(other))];
        while rounds[rounds.len() - 1].1 == rounds[0].0 {
            rounds.push((rounds[0].0, random_move(other)));
        }
        rounds
    });
    fails!(check_self_play, "it keeps drawing random numbers", |rng, _| loop {
        rng.random::<u64>();
    });
    passes!(check_self_play, |rng, _| rounds_until(rng, |it| it.code() != 0));
}

#[test]
fn a_todo_is_not_written_and_a_silent_loop_is_given_up() {
    let verdict = verdict!(check_self_play, |_, _| todo!());
    assert_eq!(verdict, "not written: a todo! in game/");
    fails!(check_winner, "rock against rock: no result after 3 s", |_, _| loop {
        std::thread::park();
    });
}
