//! What a game's output must show, in whatever words or language.

use std::collections::{BTreeMap, BTreeSet};

use super::assignment::{NAMES, code, reason};
use super::claims::{Claim, Side, claims_in, moves_in};
use crate::base::hook::Case;
use crate::base::tokens::tokens;
use crate::text::one_line;

/// A line that comes before the same move of the computer this often does not do so by chance.
const GAMES_THAT_SHOW_A_LEAK: usize = 25;
/// Games are compared in pairs, which would take long if each printed something new.
const MOST_GAMES_TO_READ: usize = 300;

/// One game's output. A move is its index in [`NAMES`].
#[derive(Default)]
pub(super) struct Output {
    pub(super) yours: usize,
    pub(super) theirs: usize,
    /// How many questions came before the one that got the deciding move.
    pub(super) earlier_questions: usize,
    /// The text after that move: the round that decides.
    pub(super) after: String,
    pub(super) case: Case,
}

/// A game that shows a fault, and the fault.
type Fault<'a> = (&'a Output, String);

/// Returns words for the grader if no claim was recognized, and otherwise nothing. `source` is the
/// text of the game's file.
pub(super) fn judge<'a>(games: &'a [Output], source: &str) -> Result<String, Fault<'a>> {
    expect_no_leak(games)?;
    // Most games print the same as many others, and need not be read again.
    let mut seen = BTreeSet::new();
    let mut different: Vec<&Output> = games.iter().collect();
    different.retain(|game| seen.insert((game.yours, game.theirs, &game.after)));
    different.truncate(MOST_GAMES_TO_READ);

    let has_scoreboard = different.iter().all(|game| game.says_that_both_win());
    let mut all_name_the_winner = true;
    for &game in &different {
        all_name_the_winner &=
            game.expect_true_claims(has_scoreboard).map_err(|why| (game, why))?;
    }
    expect_the_moves_played(&different)?;
    let is_complete = expect_the_rule(&different).and(expect_wins_and_losses_to_differ(&different));
    // No check can capture `std::println!`, which may print what seems to be missing.
    let code: String = tokens(source).iter().map(|token| token.text).collect();
    if is_complete.is_err() && code.contains("std::print") {
        return Ok(", perhaps: the check cannot read `std::println!`, so play a game to see".into());
    }
    is_complete?;
    if all_name_the_winner {
        return Ok(String::new());
    }
    let example = |is_win| games.iter().find(|game| game.is_win() == is_win).map(Output::quoted);
    let [win, loss] = [true, false].map(|is_win| example(is_win).unwrap_or_default());
    Ok(format!(". Read who it says won: one win prints {win}, and one loss {loss}"))
}

impl Output {
    pub(super) fn is_win(&self) -> bool {
        code(self.yours, self.theirs) == 1
    }

    fn quoted(&self) -> String {
        let words: Vec<_> = self.after.split_whitespace().collect();
        format!("\"{}\"", one_line(&words.join(" "), 180))
    }

    fn moves(&self) -> String {
        format!("the person chose {} and the computer {}", NAMES[self.yours], NAMES[self.theirs])
    }

    /// Whether the text names both moves.
    fn is_named_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        [self.yours, self.theirs].iter().all(|&it| text.contains(&NAMES[it].to_lowercase()))
    }

    /// If every game does, "You win" and "Computer wins" are the labels of a score.
    fn says_that_both_win(&self) -> bool {
        let claims: Vec<_> = self.after.lines().flat_map(claims_in).collect();
        claims.contains(&Claim::Won(Side::Person)) && claims.contains(&Claim::Won(Side::Computer))
    }

    /// Fails if a claim is false. Returns whether one says who won.
    fn expect_true_claims(&self, has_scoreboard: bool) -> Result<bool, String> {
        let winner = if self.is_win() { Side::Person } else { Side::Computer };
        let move_of = |side| if side == Side::Person { self.yours } else { self.theirs };
        let (mut names_the_winner, played) = (false, [self.yours, self.theirs]);
        for line in self.after.lines() {
            for claim in claims_in(line) {
                let is_true = match claim {
                    Claim::Won(_) if has_scoreboard => continue,
                    Claim::Won(side) => side == winner,
                    Claim::Lost(side) => side != winner,
                    Claim::Chose(side, choice) => choice == move_of(side),
                    Claim::Beats(one, other) => {
                        code(one, other) != 2 || !played.contains(&one) || !played.contains(&other)
                    }
                };
                if !is_true {
                    return Err(format!(
                        "{}, so {} wins ({}), but it printed \"{}\"",
                        self.moves(),
                        if self.is_win() { "the person" } else { "the computer" },
                        reason(self.yours, self.theirs),
                        one_line(line.trim(), 120)
                    ));
                }
                names_the_winner |= matches!(claim, Claim::Won(_) | Claim::Lost(_));
            }
        }
        Ok(names_the_winner)
    }

    /// The deciding round's lines, with placeholders for the rule and the moves.
    fn pattern(&self) -> String {
        // The rule goes as a whole, or the order of its moves would set wins apart from losses.
        (self.after.to_lowercase())
            .replace(&reason(self.yours, self.theirs).to_lowercase(), "RULE")
            .replace(&NAMES[self.yours].to_lowercase(), "YOURS")
            .replace(&NAMES[self.theirs].to_lowercase(), "THEIRS")
    }
}

/// Fails if a line that comes before the person's move gives the computer's away.
fn expect_no_leak(games: &[Output]) -> Result<(), Fault<'_>> {
    // The games with the fewest questions had no tie, so no earlier round is among their lines.
    let fewest = games.iter().map(|game| game.earlier_questions).min();
    let mut games_by_line: BTreeMap<&str, Vec<&Output>> = BTreeMap::new();
    for game in games.iter().filter(|game| Some(game.earlier_questions) == fewest) {
        let before = game.case.output.strip_suffix(&game.after).unwrap_or_default();
        for line in BTreeSet::from_iter(before.lines()) {
            games_by_line.entry(line).or_default().push(game);
        }
    }
    for (line, games) in games_by_line {
        let is_one_move = games.iter().all(|game| game.theirs == games[0].theirs);
        if games.len() >= GAMES_THAT_SHOW_A_LEAK && is_one_move {
            let why = format!(
                "it shows the computer's move before the person has chosen: \"{}\". Ask first",
                one_line(line.trim(), 120)
            );
            return Err((games[0], why));
        }
    }
    Ok(())
}

/// Fails if other moves are named in place of those played, or if all five turn up by chance.
fn expect_the_moves_played<'a>(games: &[&'a Output]) -> Result<(), Fault<'a>> {
    let mut named_so_far: BTreeMap<_, (BTreeSet<usize>, BTreeSet<_>)> = BTreeMap::new();
    // A line that every game prints, such as a list of the rules, is not about any one of them.
    let mut common: Vec<&str> = games[0].after.lines().collect();
    common.retain(|line| games.iter().all(|game| game.after.contains(line)));
    for &game in games {
        let lines: Vec<_> = game.after.lines().filter(|line| !common.contains(line)).collect();
        let named: BTreeSet<_> = lines.iter().copied().flat_map(moves_in).collect();
        let played = BTreeSet::from([game.yours, game.theirs]);
        let others = &named - &played;
        let (all_others, variants) = named_so_far.entry((game.yours, game.theirs)).or_default();
        all_others.extend(&others);
        variants.insert(others.clone());
        // As when a second move is drawn, only to be printed.
        let is_by_chance = all_others.len() == 3 && variants.iter().all(|it| it.len() <= 1);
        let rules: Vec<_> = lines.into_iter().filter(|line| states_a_rule(line)).collect();
        let is_in_place = match rules[..] {
            [] => named.len() >= 2 && !game.is_named_in(&game.after),
            _ => !rules.iter().any(|line| game.is_named_in(line)),
        };
        if let Some(&other) = others.first().filter(|_| is_by_chance || is_in_place) {
            let (moves, name, printed) = (game.moves(), NAMES[other], game.quoted());
            return Err((game, format!("{moves}, but it names {name}: {printed}")));
        }
    }
    Ok(())
}

fn states_a_rule(line: &str) -> bool {
    claims_in(line).iter().any(|claim| matches!(claim, Claim::Beats(..)))
}

/// The rule may be in any words, but no two rules have the same ones.
fn expect_the_rule<'a>(games: &[&'a Output]) -> Result<(), Fault<'a>> {
    // These games all differ, so two that print the same have different moves.
    let mut seen = BTreeSet::new();
    for &game in games {
        if !seen.insert((game.is_win(), &game.after)) {
            let rule = reason(game.yours, game.theirs);
            return Err((game, format!("it did not print the rule, \"{rule}\", with `println!`")));
        }
    }
    Ok(())
}

/// To name the winner, a win and a loss must each print something that the other does not.
fn expect_wins_and_losses_to_differ<'a>(games: &[&'a Output]) -> Result<(), Fault<'a>> {
    let patterns = |is_win: bool| -> BTreeMap<String, &'a Output> {
        let alike = games.iter().filter(|game| game.is_win() == is_win);
        alike.map(|&game| (game.pattern(), game)).collect()
    };
    let (wins, losses) = (("win", patterns(true)), ("loss", patterns(false)));
    for ((ending, own), (other, others)) in [(&losses, &wins), (&wins, &losses)] {
        for (pattern, &game) in own {
            if others.keys().any(|text| has_lines_in_order(text, pattern)) {
                let why = format!(
                    "apart from the moves and the rule, a {ending} prints nothing that a {other} \
                     does not. Print who won"
                );
                return Err((game, why));
            }
        }
    }
    Ok(())
}

fn has_lines_in_order(text: &str, wanted: &str) -> bool {
    let mut rest = text.lines();
    wanted.lines().all(|wanted| rest.any(|line| line == wanted))
}
