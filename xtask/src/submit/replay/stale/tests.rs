use std::cell::RefCell;

use serde_json::json;

use super::*;

/// A notebook of cells that are given as their source and their saved lines, with spaces between.
fn notebook(cells: &[(&str, &str)]) -> Notebook {
    let printing = |text: &str| json!([{"name": "stdout", "text": text.replace(' ', "\n")}]);
    Notebook::of(&cells.iter().map(|&(code, saved)| (code, printing(saved))).collect::<Vec<_>>())
}

/// A toy kernel prints a cell's words, but for these: `throw` silently takes the next of `throws`,
/// `thrown` shows that, `countdown` prints that many lines, `risk` fails if it is 0, `value` is a
/// value, and `quiet` does nothing.
fn toy(source: &str, thrown: &mut u8, throws: &mut impl Iterator<Item = u8>) -> Outcome {
    let mut outcome = Outcome::default();
    for word in source.split(' ') {
        match word {
            "throw" => *thrown = throws.next().unwrap(),
            "thrown" => outcome.stdout += &format!("{thrown}\n"),
            "countdown" => outcome.stdout += &"tick\n".repeat(usize::from(*thrown)),
            "risk" if *thrown == 0 => {
                outcome.failure = Some("failed".into());
                break;
            }
            "value" => outcome.shown = Some(("5".into(), None)),
            "quiet" | "risk" => {}
            word => outcome.stdout += &format!("{word}\n"),
        }
    }
    outcome
}

/// The fault, and how many pairs of kernels were started.
fn judge(notebook: &Notebook, throws: impl Iterator<Item = u8>) -> (Option<String>, usize) {
    let (throws, starts) = (&RefCell::new(throws), RefCell::new(0));
    let start = || {
        *starts.borrow_mut() += 1;
        let mut kernels = [0; 2];
        Ok(move |cell: Cell| {
            let run = |thrown| toy(&cell.source(), thrown, &mut *throws.borrow_mut());
            Ok(kernels.each_mut().map(run))
        })
    };
    (first(notebook, start, |_| ()).unwrap(), starts.take())
}

fn check(cells: &[(&str, &str)]) -> Option<String> {
    judge(&notebook(cells), 0..).0
}

#[test]
fn what_varies_is_excused_with_all_that_depends_on_it_at_no_extra_cost() {
    let honest = notebook(&[("throw", ""), ("a", "a"), ("thrown", "99")]);
    assert_eq!(judge(&honest, 0..), (None, 1));
}

#[test]
fn the_first_steady_difference_is_named() {
    let fault = check(&[("throw thrown", "99"), ("a b", "a c"), ("d", "e")]).unwrap();
    let start = "Cell 2 (`a b`) is out of date: it shows \"c\" where a fresh run gives \"b\".";
    assert_eq!(fault, format!("{start} {RUN_ALL}"));
    let fault = check(&[("risk", "")]).unwrap();
    assert_eq!(fault, format!("Cell 1 (`risk`) failed when run in a fresh kernel. {MEND}"));
}

#[test]
fn varying_excuses_neither_an_emptied_cell_nor_its_steady_value() {
    assert!(check(&[("throw thrown", "")]).unwrap().contains("it shows nothing"));
    assert!(check(&[("throw thrown value", "99")]).is_some());
}

#[test]
fn a_failure_in_some_kernels_excuses_nothing() {
    assert!(check(&[("throw risk 25", "125")]).unwrap().contains("gives \"25\""));
    assert_eq!(check(&[("throw risk 25", "25")]), None);
    let nearly_always = [0, 0, 1].into_iter().chain(std::iter::repeat(0));
    let (fault, _) = judge(&notebook(&[("throw risk 25", "125")]), nearly_always);
    assert!(fault.unwrap().contains("gives \"25\""));
}

#[test]
fn cells_below_an_excused_suspect_are_still_judged() {
    let throws = || [1, 1, 1, 1, 2, 3].into_iter().chain(4..);
    let mut cells = [("throw", ""), ("thrown", "6"), ("a", "a")];
    assert_eq!(judge(&notebook(&cells), throws()), (None, 3));
    cells[2].1 = "b";
    assert!(judge(&notebook(&cells), throws()).0.unwrap().starts_with("Cell 3"));
}

#[test]
fn a_fair_coin_far_above_is_refused_once_in_1024() {
    for last in [("thrown", "1"), ("risk", ""), ("countdown", "tick")] {
        let mut cells = vec![("throw", "")];
        cells.extend([("quiet", ""); 5]);
        cells.push(last);
        let honest = notebook(&cells);
        // Heads was saved. These are all the ways in which ten throws begin with some tails.
        let is_refused = |&tails: &usize| {
            let throws = std::iter::repeat_n(0, tails).chain(std::iter::repeat(1));
            judge(&honest, throws).0.is_some()
        };
        assert_eq!((0..=10).filter(is_refused).collect::<Vec<_>>(), [10]);
    }
}

#[test]
fn twelve_fair_coins_are_refused_less_than_once_in_200() {
    const NOTEBOOKS: usize = 2000;
    let mut state = 2026_u64;
    let mut coin = std::iter::repeat_with(|| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 63) as u8
    });
    let honest = notebook(&[("throw thrown", "1"); 12]);
    let refused = (0..NOTEBOOKS).filter(|_| judge(&honest, &mut coin).0.is_some()).count();
    assert!(refused < NOTEBOOKS / 200, "{refused}");
}

#[test]
fn lines_that_were_saved_with_the_next_cell_are_no_fault() {
    assert_eq!(check(&[("a b c", "a"), ("d", "b c d")]), None);
    assert_eq!(check(&[("a throw thrown", "a"), ("d", "99 d")]), None);
    assert_eq!(check(&[("a throw countdown", "a tick"), ("d", "tick tick d")]), None);
    assert!(check(&[("a b c", "a"), ("d", "d")]).is_some());
    assert!(check(&[("a", "a"), ("d", "b d")]).is_some());
}

#[test]
fn an_open_line_that_a_bare_kernel_held_back_is_no_fault() {
    assert_eq!(check(&[("print!(", ""), ("quiet", ""), ("b", "print!(b")]), None);
    assert_eq!(check(&[("a print!(", "a")]), None);
    assert!(check(&[("print!(", ""), ("b", "b")]).is_some());
    assert!(check(&[("a", ""), ("b", "ab")]).is_some());
}

#[test]
fn a_cell_that_varies_excuses_no_change_below_it() {
    for below in [("25", "125"), ("25", "1 25"), ("quiet", "25")] {
        assert!(check(&[("throw thrown", "99"), below]).unwrap().starts_with("Cell 2"));
    }
    assert!(check(&[("a throw countdown", "a"), ("25", "125")]).is_some());
}
