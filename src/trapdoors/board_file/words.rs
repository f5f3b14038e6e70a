//! What the words and numbers in a board file's cells mean.

const FROM: &str = "from start source src origin begin entry starts";
const TO: &str = "to end destination dest dst target exit finish ends";
const SPACE: &str = "space square position pos cell tile field";
/// These leave a name's meaning alone, as in "leads to" and "End no.".
const FILLER: &str = "number no jump jumps leads goes go at on";
/// The words for a trapdoor, then for a catapult, with those for their froms and their tos.
const KINDS: [[&str; 3]; 2] = [
    ["trapdoor snake chute slide", "head heads top tops", "tail tails bottom bottoms"],
    ["catapult ladder", "bottom bottoms foot feet", "top tops"],
];

/// Whether a jump leads up, where that is said.
pub type Kind = Option<bool>;
/// The places of a jump's from and to among some names, and the kind that they give it.
pub type Pair = ([usize; 2], Kind);

pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn is_padding(word: &str) -> bool {
    word.is_empty() || is_in(SPACE, word) || is_in(FILLER, word)
}

/// "Snakes and ladders" names no one kind.
pub fn kind_in(name: &str) -> Kind {
    let name = name.to_lowercase();
    let [down, up] = KINDS.map(|[list, ..]| list.split(' ').any(|word| name.contains(word)));
    (down != up).then_some(up)
}

/// The number that a cell is meant as, legal or not: "16", "16.0", "16,0" and "1.6e1" alike.
pub fn number(cell: &str) -> Option<f64> {
    let text = cell.replace(',', ".").replace('−', "-");
    let is_digits = text.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit());
    text.parse().ok().filter(|_| is_digits)
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric())
}

/// One letter for what a cell is, by which rows are judged: a `N`umber, other text with `D`igits
/// first or `d`igits later, a `K`ind, a `F`rom, a `T`o, a `S`pace, the `G`oal, or other `w`ords.
pub fn mark(cell: &str, kind: Kind) -> char {
    if let Some(at) = words(cell).position(|word| word.starts_with(char::is_numeric)) {
        return if at > 0 { 'd' } else { number(cell).map_or('D', |_| 'N') };
    }
    // Joined up and without its kind, "From space", "snakes_from" and "snakeFrom" are all one.
    let letters = String::from_iter(words(cell)).to_lowercase();
    let [kinds, from, to] = kind_in(cell).or(kind).map_or(["#"; 3], |up| KINDS[usize::from(up)]);
    let rest = kinds.split(' ').fold(letters.clone(), |rest, kind| rest.replace(kind, ""));
    let pads = |text: &str| is_padding(text) || (text == "s" && rest != letters);
    let cuts = |list: &'static str| list.split(' ').filter_map(|word| rest.split_once(word));
    let is = |list| cuts(list).any(|(before, after)| pads(before) && pads(after));
    match rest.as_str() {
        "" | "s" if rest != letters => 'K',
        _ if is(FROM) || is(from) => 'F',
        _ if is(TO) || is(to) => 'T',
        _ if is(SPACE) => 'S',
        _ if cell.trim_end_matches([':', '=', ' ']).eq_ignore_ascii_case("goal") => 'G',
        _ => 'w',
    }
}

/// Matches each from, or failing that each space, with a to of its own kind. Empty if in doubt.
pub fn pairs(names: &[&str], kind: Kind) -> Vec<Pair> {
    let known: Vec<_> = names.iter().map(|name| (mark(name, kind), kind_in(name))).collect();
    let all = |name| Vec::from_iter((0..names.len()).filter(|&at| known[at] == name));
    let is_bare = all(('F', None)).is_empty() && !all(('T', None)).is_empty();
    let mut pairs: Vec<Pair> = Vec::new();
    for from in [(if is_bare { 'S' } else { 'F' }, None), ('F', Some(false)), ('F', Some(true))] {
        let (froms, tos) = (all(from), all(('T', from.1)));
        if froms.len() == tos.len() {
            pairs.extend(froms.into_iter().zip(tos).map(|ends| (ends.into(), from.1)));
        } else if !matches!(pairs[..], [(_, None)]) {
            return Vec::new();
        }
    }
    // Names that are half known, such as "pit start", may hold the jumps or more of them.
    let is_plain = matches!(pairs[..], [(_, None)]);
    let is_unknown = |at: &usize| "wd".contains(known[*at].0) || is_plain && known[*at].1.is_some();
    let unknown = (0..names.len()).filter(is_unknown).flat_map(|at| words(names[at]));
    let hints = |side| unknown.clone().any(|word| mark(word, None) == side);
    if hints('F') && (is_bare || hints('T')) { Vec::new() } else { pairs }
}
