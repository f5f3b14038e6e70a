//! evcxr may give what a cell printed last to a later cell. That is no fault.

use crate::submit::outcome::Outcome;

type Stream = (fn(&Outcome) -> &str, fn(&mut Outcome) -> &mut String);

const STREAMS: [Stream; 2] = [
    (|outcome| &outcome.stdout, |outcome| &mut outcome.stdout),
    (|outcome| &outcome.stderr, |outcome| &mut outcome.stderr),
];

/// Gives the saved cell at `index` the lines that are its own, as far as its fresh `runs` tell.
pub fn put_back(saved: &mut [Outcome], runs: &[Vec<Outcome>], index: usize) {
    for (read, edit) in STREAMS {
        let (fresh, own) = (read(&runs[index][0]), read(&saved[index]).to_owned());
        if let Some(extra) = own.strip_suffix(fresh) {
            // Lines from a cell that varies cannot be recognized, only counted.
            let missing = |above: usize| {
                let counts = runs[above].iter().map(|run| read(run).lines().count());
                lines_missing(read(&saved[above]).lines().count(), &counts.collect::<Vec<_>>())
            };
            let room = index.checked_sub(1).map_or(0, missing);
            if extra.ends_with('\n') && extra.lines().count() <= room {
                *edit(&mut saved[index]) = fresh.into();
            }
        } else if let Some(late) = fresh.strip_prefix(&own)
            && let Some(next) = saved.get_mut(index + 1)
            && let Some(rest) = read(next).strip_prefix(late)
        {
            *edit(next) = rest.into();
            *edit(&mut saved[index]) = fresh.into();
        }
    }
}

/// A bare kernel holds back what `print!` left without an end of line, until a cell prints again.
pub fn put_back_open_line(saved: &mut [Outcome], fresh: &Outcome) {
    let [own, later @ ..] = saved else { return };
    let open = fresh.stdout.strip_prefix(&own.stdout).and_then(|rest| rest.strip_suffix('\n'));
    let Some(open) = open.filter(|open| !open.contains('\n')) else { return };
    if let Some(next) = later.iter_mut().find(|outcome| !outcome.stdout.is_empty()) {
        let Some(rest) = next.stdout.strip_prefix(open) else { return };
        next.stdout = rest.into();
    }
    own.stdout = fresh.stdout.clone();
}

/// How many lines a saved cell may lack: any number, if the fresh runs differ in length.
fn lines_missing(saved: usize, fresh: &[usize]) -> usize {
    if fresh.iter().all(|&count| count == fresh[0]) {
        fresh[0].saturating_sub(saved)
    } else {
        usize::MAX
    }
}
