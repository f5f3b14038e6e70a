//! Checks the functions for a whole game: `ask_names`, `play_game` and `play`.

use super::{boards::expect_rules, turns::expect_step};
use crate::base::hook;
use crate::error::Error;
use crate::grading::fairness::expect_fair;
use crate::grading::trial::{Finding, Trial, fail};
use crate::random::{generator::Random, seed::Seed};
use crate::text::{commas, count};
use crate::trapdoors::game::finishes::take_turn_with_finish;
use crate::trapdoors::game::one_game::{Game, Turn};
use crate::trapdoors::game::rules::{Finish, Rules, Step};
use crate::trapdoors::game::setup::{board::Board, checked::Setup};

type AskNames = fn(u32) -> Result<Vec<String>, Error>;
type PlayGame = fn(&Setup, &mut [Random], &mut dyn FnMut(Turn)) -> Option<u32>;
type Play = fn() -> Result<Game, Error>;

const NAMES: [&str; 3] = ["Ada", "Mary Jo", "Zoë"];

/// A game is stopped after this many turns, far more than a correct one takes on the boards below.
const MOST_TURNS: usize = 100_000;

pub(super) fn check_ask_names(trial: &Trial, ask_names: AskNames) -> Finding {
    for players in [2, 1, 3] {
        let typed = &NAMES[..players as usize];
        let words = format!("{}, typing {}", count(players, "player"), typed.join(" and "));
        trial.case(words, format!("trapdoors::ask_names({players})?"));
        trial.answer_with(typed);
        match ask_names(players) {
            _ if trial.snapshot().questions.is_empty() => {
                fail!("it asked no question. Use `ask_or`")
            }
            Ok(names) if names == typed => {}
            Ok(names) => fail!("expected {typed:?}, got {names:?}"),
            Err(error) => fail!("expected {typed:?}, got the error: {error}"),
        }
    }
    // If both players type the same name, `ask_names` may number the two names, or ask again. The
    // third answer, "Samuel", is there in case it asks again.
    trial.case("2 players, both typing Sam", "trapdoors::ask_names(2)?");
    trial.answer_with(&["Sam", "Sam", "Samuel"]);
    match ask_names(2) {
        Ok(names) if names.len() == 2 => Ok("1, 2 and 3 names come back in their order".into()),
        Ok(names) => fail!("expected 2 names, got {names:?}"),
        Err(error) => fail!("expected 2 names, got the error: {error}"),
    }
}

pub(super) fn check_play_game(trial: &Trial, play_game: PlayGame) -> Finding {
    let jumps = &[(4, 14), (17, 7), (9, 0), (11, 19)][..];
    for (goal, start, jumps, rules, games) in [
        (99, 0, jumps, Rules::new(), 500),
        (20, 0, jumps, Rules::new().players(1), 500),
        (20, 1, jumps, Rules::new().players(3).die(4).finish(Finish::Bounce), 500),
        (19, 0, jumps, Rules::new().die(8).finish(Finish::Overshoot), 500),
        // This game takes nearly 16,000 turns, to show whether a long game is cut short.
        (2000, 0, &[], Rules::new().players(8).die(1), 1),
    ] {
        let description = format!("from {start} to {goal} with {rules}");
        trial.case(&description, "");
        let board = Board::new(goal, jumps).and_then(|board| board.with_start(start));
        // These boards can all be finished, unless a student has added a rule of their own to
        // `take_turn`. A board that then cannot be finished is skipped.
        let Ok(setup) = board.and_then(|board| Setup::new(&board, rules)) else { continue };
        let Rules { players, die, finish, .. } = rules;
        let setup_in_code = format!(
            "Setup::new(&Board::new({goal}, &{jumps:?})?.with_start({start})?, \
             Rules::new().players({players}).die({die}).finish(Finish::{finish:?}))?"
        );
        let mut rolls = Vec::new();
        for game in 0..games {
            let seeds = Vec::from_iter((0..players).map(|seat| u64::from(game * players + seat)));
            let code = format!(
                "trapdoors::play_game(&{setup_in_code}, &mut {seeds:?}.map(|number| \
                 Seed::new(number).rng()), |turn| println!(\"{{turn:?}}\"))"
            );
            trial.case(&description, code);
            let mut dice: Vec<_> = seeds.iter().map(|&seed| Seed::new(seed).rng()).collect();
            let mut referee = Referee::new(setup.board(), rules);
            // The first wrong turn stops the game at once, since the same bug might keep the game
            // from ever ending.
            let mut tell = |turn| referee.see(turn).unwrap_or_else(|why| hook::stop(why));
            let winner = play_game(&setup, &mut dice, &mut tell);
            referee.expect_winner(winner)?;
            rolls.extend(referee.turns.iter().map(|turn| turn.roll as usize - 1));
        }
        trial.case(description, "");
        expect_fair("the turns had a roll of", &Vec::from_iter(1..=die), &rolls)?;
    }
    Ok("2,000 games take their turns in order and end at the first win".into())
}

pub(super) fn check_play(trial: &Trial, play: Play) -> Finding {
    let (typed, mut first_board, mut has_other_boards) = (&NAMES[..2], None, false);
    let mut rolls = Vec::new();
    for _ in 0..50 {
        trial.case(format!("a game of {}", typed.join(" and ")), "trapdoors::play()?");
        trial.answer_with(typed);
        let game = play().map_err(|error| format!("expected a game, got the error: {error}"))?;
        if game.names != typed {
            fail!("expected the game to have their names, got {:?}", game.names);
        }
        let (start, goal) = (game.board.start(), game.board.goal());
        if (start, goal) != (0, 99) {
            fail!("expected the spaces 0 to 99, got {start} to {goal}");
        }
        expect_rules(&game.board.jumps(), 10, 10)?;
        let rules = Rules::new().players(2).die(6).finish(Finish::Exact);
        let mut referee = Referee::new(&game.board, rules);
        game.turns.iter().try_for_each(|&turn| referee.see(turn))?;
        referee.expect_winner(Some(game.winner()))?;
        rolls.extend(game.turns.iter().map(|turn| turn.roll as usize - 1));
        has_other_boards |= *first_board.get_or_insert(game.board.clone()) != game.board;
    }
    trial.case("in 50 games", "");
    if !has_other_boards {
        fail!("the board was always the same, but each game draws its own. Use `Seed::fresh`");
    }
    expect_fair("the turns had a roll of", &[1, 2, 3, 4, 5, 6], &rolls)?;
    Ok("50 games have their names, and fresh boards of the right size and counts".into())
}

/// Checks each turn that a game reports against the rules. It assumes that `take_turn` is right,
/// since that function has its own check.
struct Referee<'a> {
    board: &'a Board,
    rules: Rules,
    turns: Vec<Turn>,
}

impl<'a> Referee<'a> {
    fn new(board: &'a Board, rules: Rules) -> Self {
        Self { board, rules, turns: Vec::new() }
    }

    fn winner(&self) -> Option<u32> {
        self.turns.last().filter(|turn| turn.to >= self.board.goal()).map(|turn| turn.player)
    }

    fn see(&mut self, turn: Turn) -> Result<(), String> {
        let Turn { player, from, roll, landed, to } = turn;
        let (played, players) = (self.turns.len(), self.rules.players as usize);
        let number = played + 1;
        if let Some(winner) = self.winner() {
            fail!("Player {winner} reached the goal in turn {played}, but the game went on");
        }
        if played == MOST_TURNS {
            if self.turns.iter().all(|turn| turn.roll == roll) {
                fail!("every turn has a roll of {roll}. Call `roll_die` again in each turn");
            }
            fail!("nobody has won after {} turns", commas(played as u64));
        }
        let due = (played % players) as u32 + 1;
        if player != due {
            fail!("expected turn {number} to be Player {due}'s, got Player {player}'s");
        }
        let stands_on = match played.checked_sub(players) {
            Some(their_last) => self.turns[their_last].to,
            None => self.board.start(),
        };
        if from != stands_on {
            fail!("Player {player} stands on {stands_on}, but turn {number} begins on {from}");
        }
        if !(1..=self.rules.die).contains(&roll) {
            fail!("expected a roll from 1 to {}, got {roll} in turn {number}", self.rules.die);
        }
        let expected = take_turn_with_finish(self.board, self.rules.finish, from, roll);
        expect_step(expected, Step { landed, to })
            .map_err(|why| format!("turn {number} rolls {roll} on {from}: {why}"))?;
        self.turns.push(turn);
        Ok(())
    }

    fn expect_winner(&self, got: Option<u32>) -> Result<(), String> {
        let Some(last) = self.turns.last() else {
            fail!("it reported no turn. Call `tell` for each")
        };
        match self.winner() {
            None => fail!(
                "the game ended with nobody on the goal, after {}: the last left Player {} on {}",
                count(self.turns.len() as u64, "turn"),
                last.player,
                last.to
            ),
            Some(winner) if got != Some(winner) => {
                fail!("Player {winner} reached the goal, so expected Some({winner}), got {got:?}")
            }
            Some(_) => Ok(()),
        }
    }
}
