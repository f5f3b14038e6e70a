//! Parses the text that a student's game prints, to find its claims: who won, and who chose what.
//!
//! A correct game must never fail its check because of its wording, so an ambiguous sentence counts
//! as making no claim.

use super::assignment::{NAMES, is_verb};

/// Words that make the rest of a printed sentence uncertain, as in "if you win", so that it is
/// ignored. Text is split at apostrophes: "t", "ll" and "d" end "didn't", "you'll" and "you'd".
const HEDGES: &str = "if when whenever unless whether until till hope hoping wish may might maybe \
                      perhaps would could should will ll d let next last previous times \
                      almost nearly think thinks thought say not never nor t instead try \
                      otherwise remember tip hint fact neither both";
/// Words that are dropped when a student's printed output is parsed, so that "the computer has just
/// won" reads as "computer won".
const FILLERS: &str = "the a an has have ve just";
const COMPUTER: &str = "computer cpu pc bot ai machine opponent robot comp";
const WINS: &str = "win wins won";
const LOSES: &str = "lose loses lost loose looses";
const BEATS: &str = "beat beats defeat defeats defeated";
/// Words that may follow "you win" or "you lose" in a sentence that announces the result.
/// Punctuation or a move's name may follow too.
const AFTER_A_RESULT: &str = "this that it game round match with by because as since again \
                              against to and";
/// Words that act like a number: "Computer wins: none" is a score, and does not announce a winner.
const VALUES: &str = "no none false zero";
const CHOOSES: &str = "chose choose chooses chosen picked picks pick played plays play took takes \
                       threw throws selected selects drew draws went move choice selection";
const LINKS: &str = "is with for : = - >";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    /// Player 1.
    Person,
    Computer,
}

/// A statement about a round, found in a game's printed text. A move is its index in [`NAMES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Claim {
    Won(Side),
    Lost(Side),
    Tied,
    Chose(Side, usize),
    /// The printed text says that the first move beats the second.
    Beats(usize, usize),
    /// The printed text names two moves, as in "rock vs paper", without saying who chose which.
    Meet,
}

pub(super) fn claims_in(line: &str) -> Vec<Claim> {
    let mut claims = Vec::new();
    for sentence in plain_sentences(line) {
        let words: Vec<&str> = sentence.iter().map(String::as_str).collect();
        for start in 0..words.len() {
            claims.extend(claim_at(&words[..start], &words[start..]));
        }
    }
    claims
}

/// Returns the moves that a printed line names, except in a question or after a word such as "if".
pub(super) fn moves_in(line: &str) -> Vec<usize> {
    plain_sentences(line).concat().iter().filter_map(|word| move_named(word)).collect()
}

/// Returns the claim, such as "you win", at the start of `words`, if there is one. `before` is the
/// earlier part of the sentence.
fn claim_at(before: &[&str], words: &[&str]) -> Option<Claim> {
    let previous = before.last().copied().unwrap_or(",");
    let begins_clause = !is_word(previous) || is_in("and but while so", previous);
    if let Some(first) = move_named(words[0]) {
        return match words[1..] {
            [verb, "to", second, ..] if is_in(LOSES, verb) => {
                Some(Claim::Beats(move_named(second)?, first))
            }
            [verb, second, ..] if is_in(BEATS, verb) || is_verb(verb) => {
                Some(Claim::Beats(first, move_named(second)?))
            }
            ["vs" | "versus" | "against", second, ..] => move_named(second).map(|_| Claim::Meet),
            _ => None,
        };
    }
    if let ["winner", "is", ":", rest @ ..] | ["winner", "is" | ":", rest @ ..] = words {
        let (side, rest) = subject(rest, true)?;
        let is_whole = rest.first().is_none_or(|next| !is_word(next));
        return is_whole.then_some(Claim::Won(side));
    }
    if let ["it" | "that", "is", "tie" | "draw", rest @ ..] = words {
        return ends_a_result(rest).then_some(Claim::Tied);
    }
    if before.is_empty() && matches!(words, ["tie", "!" | "."]) {
        return Some(Claim::Tied);
    }
    // In "Sorry, computer, you lose", "you" is not the person.
    let is_to_computer = matches!(before, [.., name, ","] if is_in(COMPUTER, name));
    if is_to_computer || is_number(previous) || is_in("against vs versus games rounds", previous) {
        return None;
    }
    let (side, rest) = subject(words, begins_clause)?;
    match rest {
        [verb, rest @ ..] if is_in(WINS, verb) && ends_a_result(rest) => Some(Claim::Won(side)),
        [verb, rest @ ..] if is_in(LOSES, verb) && ends_a_result(rest) => Some(Claim::Lost(side)),
        ["is", "winner", rest @ ..] if ends_a_result(rest) => Some(Claim::Won(side)),
        ["is", "loser", rest @ ..] if ends_a_result(rest) => Some(Claim::Lost(side)),
        [verb, rest @ ..] if is_in(BEATS, verb) => subject(rest, true).map(|_| Claim::Won(side)),
        [verb, rest @ ..] | ["is", verb, rest @ ..] if is_in(CHOOSES, verb) => {
            let start = rest.iter().position(|word| !is_in(LINKS, word))?;
            Some(Claim::Chose(side, single_move(&rest[start..])?))
        }
        // "Computer: rock" states the computer's move, but "Computer: rock crushes lizard" is only
        // a remark by the computer.
        [":", rest @ ..] if begins_clause && rest.get(1).is_none_or(|it| !is_word(it)) => {
            Some(Claim::Chose(side, single_move(rest)?))
        }
        _ => None,
    }
}

/// Returns the move named at the start of `words`, unless it begins a list of moves, as in the
/// title "Rock, Paper, Scissors".
fn single_move(words: &[&str]) -> Option<usize> {
    let rest = words.get(2..).unwrap_or_default();
    let is_list = rest.first().is_some_and(|next| move_named(next).is_some());
    // Two moves in a row are not always a list: in "You chose rock, rock crushes lizard", the
    // second "rock" begins a new statement.
    move_named(words.first()?).filter(|_| !is_list || claim_at(&[], rest).is_some())
}

/// Returns the player (person or computer) named at the start of `words`, and the remaining words.
/// "I" is not recognized, since it could mean either player.
fn subject<'a>(words: &'a [&'a str], begins_clause: bool) -> Option<(Side, &'a [&'a str])> {
    match words {
        ["player", "1" | "one", rest @ ..] | ["player1" | "you", rest @ ..] => {
            Some((Side::Person, rest))
        }
        ["player", "2" | "two", rest @ ..] | ["player2", rest @ ..] => Some((Side::Computer, rest)),
        ["your", "move" | "choice" | "pick", ..] => Some((Side::Person, &words[1..])),
        // "Player" means the person only at the start of a clause: "the other player" does not.
        ["player" | "user" | "human", rest @ ..] if begins_clause => Some((Side::Person, rest)),
        [name, rest @ ..] if is_in(COMPUTER, name) => Some((Side::Computer, rest)),
        _ => None,
    }
}

/// Whether "you win", followed by the words in `rest`, announces the game's result. It does not in
/// "you win some" or "you won: 0".
fn ends_a_result(rest: &[&str]) -> bool {
    let next_word = rest.iter().find(|word| is_word(word));
    if next_word.is_some_and(|word| is_number(word) || is_in(VALUES, word)) {
        return false;
    }
    let may_follow =
        |next: &&str| !is_word(next) || is_in(AFTER_A_RESULT, next) || move_named(next).is_some();
    rest.first().is_none_or(may_follow)
}

/// Splits a printed line into sentences, and each sentence into words and punctuation marks.
/// Questions are dropped, and a sentence is cut off after a word of doubt, such as "if".
fn plain_sentences(line: &str) -> Vec<Vec<String>> {
    let mut sentences = Vec::new();
    for sentence in without_colours(line).to_lowercase().split_inclusive(['.', '!', '?']) {
        let mut spaced = String::new();
        for letter in sentence.chars() {
            match letter {
                '\'' | '’' | '*' | '"' => spaced.push(' '),
                _ if letter.is_alphanumeric() => spaced.push(letter),
                _ => spaced.extend([' ', letter, ' ']),
            }
        }
        let mut words = Vec::new();
        for word in spaced.split_whitespace() {
            if is_in(HEDGES, word) {
                // The sentence is cut off after a word such as "if", not before it, so that "you
                // win if" is not read as "you win".
                words.push(word.into());
                break;
            } else if is_in("are re was were s", word) {
                words.push("is".into());
            } else if !is_in(FILLERS, word) {
                words.push(word.into());
            }
        }
        if !sentence.ends_with('?') {
            sentences.push(words);
        }
    }
    sentences
}

/// Removes a terminal's colour codes, which run from an escape character to a letter.
fn without_colours(line: &str) -> String {
    let mut pieces = line.split('\u{1b}');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        plain += piece.split_once(char::is_alphabetic).map_or("", |(_, text)| text);
    }
    plain
}

fn move_named(word: &str) -> Option<usize> {
    NAMES.iter().position(|name| name.eq_ignore_ascii_case(word))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

fn is_word(word: &str) -> bool {
    word.starts_with(char::is_alphanumeric)
}

fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::{Claim::*, Side::*, claims_in};

    #[test]
    fn plain_claims_are_found() {
        for (claim, lines) in [
            (Won(Person), "You win!|YOU WON|\u{1b}[1;32mYou've won the game\u{1b}[0m|Player wins"),
            (
                Won(Person),
                "Congrats you win 🎉|Winner: Player 1|You're the winner!|You beat the CPU",
            ),
            (Won(Computer), "The computer wins.|Player 2 wins|The winner is: the computer!"),
            (Lost(Person), "Oh no, you lost|You lose, better luck next time|*** You lose ***"),
            (Tied, "It's a tie!|Tie.|Oh, that was a draw"),
            (Chose(Person, 0), "You chose rock.|Your move: Rock|You: rock|You went with rock"),
            (Chose(Computer, 3), "Computer's choice was Spock|The computer has picked: SPOCK"),
            (Beats(0, 1), "rock covers paper|Rock beats paper!|Paper loses to rock"),
        ] {
            for line in lines.split('|') {
                assert_eq!(claims_in(line), [claim], "{line}");
            }
        }
    }

    #[test]
    fn other_words_make_no_claim() {
        let lines = "Did you win?|If you win, you get a point|You win if you are lucky|I win|\
                     You win some, you lose some|Maybe next time you win|You almost won|You rock!|\
                     You didn't win|Computer wins: 0|You won 0 games|You won: false|You won't win|\
                     0 computer wins|The other player wins|Your move against the computer wins|\
                     You should have picked paper|You were defeated|Bad luck for you: paper|\
                     Computer: paper is best|You lose nothing|Can you beat the computer?|\
                     You have played Rock, Paper, Scissors|Player / Computer: paper / lizard|\
                     Sorry, computer, you lose!|It's not a tie|No tie!|Tie: 0|It was a tie 2 times";
        for line in lines.split('|') {
            assert_eq!(claims_in(line), [], "{line}");
        }
    }
}
