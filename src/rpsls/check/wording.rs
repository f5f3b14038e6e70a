//! Checks that a student's game prints the rule and the winner truthfully, in any wording or
//! language.

use std::collections::{BTreeMap, BTreeSet};

use super::assignment::{NAMES, code, reason};
use super::claims::{Claim, Side, claims_in, moves_in};
use crate::base::hook::Case;
use crate::grading::trial::fail;
use crate::text::one_line;

/// A printed line counts as revealing the computer's move early if this many games print it before
/// the person chooses, and the computer plays the same move in all of them.
const GAMES_THAT_SHOW_A_LEAK: usize = 25;
/// The most games whose output is analysed. Every win's text is compared with every loss's, which
/// would be slow if all 2,000 games printed different text.
const MOST_GAMES_TO_READ: usize = 300;

/// One game's output. A move is its index in [`NAMES`].
#[derive(Default)]
pub(super) struct Output {
    pub(super) yours: usize,
    pub(super) theirs: usize,
    /// How many input prompts the game showed before the one at which the person typed the last
    /// move.
    pub(super) earlier_questions: usize,
    /// The text that the game printed after the person typed the last move.
    pub(super) after: String,
    pub(super) case: Case,
}

/// A tied round, and the lines that the game printed between the person's tied move and next move.
pub(super) struct Tie<'a> {
    /// The move that both chose.
    pub(super) both: usize,
    pub(super) lines: Vec<&'a str>,
    pub(super) game: &'a Output,
}

/// A game whose output is wrong, and the message that says what is wrong.
type Fault<'a> = (&'a Output, String);

/// Fails if the text that the games print is false or incomplete. If the check cannot tell whether
/// the text is true, it returns a note that asks the teacher to read it.
pub(super) fn judge<'a>(
    games: &'a [Output],
    ties: &[Tie<'a>],
) -> Result<Option<String>, Fault<'a>> {
    expect_no_leak(games)?;
    // Most games have the same moves and output as many others, so only distinct ones are analysed.
    let mut seen = BTreeSet::new();
    let mut different: Vec<&Output> = games.iter().collect();
    different.retain(|game| seen.insert((game.yours, game.theirs, &game.after)));
    different.truncate(MOST_GAMES_TO_READ);

    let has_scoreboard = different.iter().all(|game| game.says_that_both_win());
    for &game in &different {
        let played = [game.yours, game.theirs];
        expect_true_claims(played, game.after.lines(), has_scoreboard)
            .map_err(|why| (game, why))?;
    }
    for Tie { both, lines, game } in ties.iter().take(MOST_GAMES_TO_READ) {
        expect_true_claims([*both; 2], lines.iter().copied(), has_scoreboard)
            .map_err(|why| (*game, why))?;
    }
    expect_the_moves_played(&different)?;
    expect_the_rule(&different)?;
    expect_wins_and_losses_to_differ(&different)?;
    Ok(doubt_about_the_winner(&different, has_scoreboard).or_else(|| doubt_about_moves(&different)))
}

/// Fails if a line makes a false claim about a round. The person's move comes first in `played`.
fn expect_true_claims<'a>(
    played: [usize; 2],
    lines: impl Iterator<Item = &'a str>,
    has_scoreboard: bool,
) -> Result<(), String> {
    let [yours, theirs] = played;
    let (winner, result) = match code(yours, theirs) {
        0 => (None, "nobody wins"),
        1 => (Some(Side::Person), "the person wins"),
        _ => (Some(Side::Computer), "the computer wins"),
    };
    let is_true = |claim: &Claim| match *claim {
        Claim::Won(side) => has_scoreboard || winner == Some(side),
        Claim::Lost(side) => winner.is_some_and(|winner| winner != side),
        Claim::Tied => winner.is_none(),
        Claim::Chose(side, choice) => choice == if side == Side::Person { yours } else { theirs },
        Claim::Beats(one, other) => {
            code(one, other) == 1 || !played.contains(&one) || !played.contains(&other)
        }
        Claim::Meet => true,
    };
    for line in lines {
        if !claims_in(line).iter().all(is_true) {
            let (moves, reason) = (moves_in_words(yours, theirs), reason(yours, theirs));
            let line = one_line(line.trim(), 120);
            fail!("{moves}, so {result} ({reason}), but it printed \"{line}\"");
        }
    }
    Ok(())
}

fn moves_in_words(yours: usize, theirs: usize) -> String {
    format!("the person chose {} and the computer {}", NAMES[yours], NAMES[theirs])
}

/// Returns a note for the teacher that quotes the output of one win and one loss, or `None` if
/// every game announces its winner in words that the check understands.
fn doubt_about_the_winner(games: &[&Output], has_scoreboard: bool) -> Option<String> {
    let names_the_winner = |claim: &Claim| match claim {
        Claim::Won(_) => !has_scoreboard,
        claim => matches!(claim, Claim::Lost(_)),
    };
    if games.iter().all(|game| game.claims().iter().any(names_the_winner)) {
        return None;
    }
    let example = |is_win| Some(games.iter().find(|game| game.is_win() == is_win)?.quoted());
    let (win, loss) = (example(true)?, example(false)?);
    Some(format!(
        "the check cannot tell who it says won: one win prints {win}, and one loss {loss}"
    ))
}

/// Returns a note for the teacher if a student's game prints a phrase that the check cannot parse,
/// such as "You threw down rock", since it might name the wrong player. A phrase counts as being
/// about a move if only games with that move print it.
fn doubt_about_moves(games: &[&Output]) -> Option<String> {
    let says_who_chose =
        |game: &Output| game.claims().iter().any(|it| matches!(it, Claim::Chose(..)));
    let game = games.iter().find(|game| !says_who_chose(game))?;
    let tells_a_move = |clause: &str| {
        let alike: Vec<_> = games.iter().filter(|other| other.after.contains(clause)).collect();
        alike.iter().all(|other| other.yours == game.yours)
            || alike.iter().all(|other| other.theirs == game.theirs)
    };
    let mut clauses = game.after.split(['.', '!', '?', ',', ':', ';', '\n']).map(str::trim);
    let unread = clauses.find(|it| tells_a_move(it) && claims_in(it).is_empty())?;
    let (unread, moves) = (one_line(unread, 120), game.moves());
    Some(format!("the check cannot tell whether \"{unread}\" is true when {moves}"))
}

impl Output {
    pub(super) fn is_win(&self) -> bool {
        code(self.yours, self.theirs) == 1
    }

    fn quoted(&self) -> String {
        let words: Vec<_> = self.after.split_whitespace().collect();
        format!("\"{}\"", one_line(&words.join(" "), 180))
    }

    pub(super) fn moves(&self) -> String {
        moves_in_words(self.yours, self.theirs)
    }

    fn claims(&self) -> Vec<Claim> {
        self.after.lines().flat_map(claims_in).collect()
    }

    /// Whether `text` names both of the moves on which this game ended.
    fn is_named_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        [self.yours, self.theirs].iter().all(|&it| text.contains(&NAMES[it].to_lowercase()))
    }

    /// Whether the output says both "You win" and "Computer wins". If every game's does, those
    /// phrases are labels on a scoreboard, and do not announce the winner.
    fn says_that_both_win(&self) -> bool {
        let claims = self.claims();
        claims.contains(&Claim::Won(Side::Person)) && claims.contains(&Claim::Won(Side::Computer))
    }

    /// Returns the text that the game printed after the last move, with the deciding rule and the
    /// moves' names replaced by placeholders, so that different games' texts can be compared.
    fn pattern(&self) -> String {
        // A rule such as "paper covers rock" gets a single placeholder. With one for each move,
        // their order would make wins differ from losses, even if the game never says who won.
        (self.after.to_lowercase())
            .replace(&reason(self.yours, self.theirs).to_lowercase(), "RULE")
            .replace(&NAMES[self.yours].to_lowercase(), "YOURS")
            .replace(&NAMES[self.theirs].to_lowercase(), "THEIRS")
    }
}

/// Fails if the game prints a line that reveals the computer's move before the person has chosen.
fn expect_no_leak(games: &[Output]) -> Result<(), Fault<'_>> {
    // Examine only the games that had no tie, which are those with the fewest input prompts. Their
    // output cannot mention a move from an earlier round.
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

/// Fails if the output names a move that was not played: either in place of a played move, or one
/// that varies at random from game to game.
fn expect_the_moves_played<'a>(games: &[&'a Output]) -> Result<(), Fault<'a>> {
    let mut named_so_far: BTreeMap<_, (BTreeSet<usize>, BTreeSet<_>)> = BTreeMap::new();
    // A line that every game prints, such as a list of the rules, says nothing about one game's
    // moves, so it is ignored.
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
        // A common bug is to print a new random move instead of the one played. Over many games
        // with the same two moves, such output names each of the other three moves.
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

/// Fails if games that ended on different moves print the same text, since that text cannot be
/// stating the deciding rule.
fn expect_the_rule<'a>(games: &[&'a Output]) -> Result<(), Fault<'a>> {
    // The caller removed duplicate games, so two that print the same text had different moves.
    let mut seen = BTreeSet::new();
    for &game in games {
        if !seen.insert((game.is_win(), &game.after)) {
            let rule = reason(game.yours, game.theirs);
            return Err((game, format!("it did not print the rule, \"{rule}\"")));
        }
    }
    Ok(())
}

/// Fails unless a win and a loss each print something that the other does not. Otherwise the output
/// cannot be saying who won.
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
