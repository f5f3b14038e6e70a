//! Which name is the from and which the to, in a header or among the keys of a record.

use super::words::{Kind, Role};

/// Where a jump's two ends are among some names, and the kind that the names give it.
#[derive(Clone, Copy)]
pub struct Columns {
    pub from: usize,
    pub to: usize,
    pub kind: Option<Kind>,
}

/// Matches each from with a to of its own kind, in their order. Gives nothing if in doubt.
pub fn pair_up(names: &[&str], around: Option<Kind>) -> Vec<Columns> {
    let roles: Vec<_> = names.iter().map(|name| Role::within(name, around)).collect();
    let places = |role| (0..roles.len()).filter(|&at| roles[at] == role).collect::<Vec<_>>();
    let lacks_a_from = roles.contains(&Role::To(None)) && !roles.contains(&Role::From(None));

    let mut found = Vec::new();
    for kind in [None, Some(Kind::Trapdoor), Some(Kind::Catapult)] {
        let from = if kind.is_none() && lacks_a_from { Role::Space } else { Role::From(kind) };
        let (froms, tos) = (places(from), places(Role::To(kind)));
        if froms.len() == tos.len() {
            found.extend(froms.into_iter().zip(tos).map(|(from, to)| Columns { from, to, kind }));
        } else if !is_plain(&found) {
            return Vec::new();
        }
    }

    // Names that are half known, such as "pit start" and "pit end", may hold jumps as well.
    let (mut hints_at_from, mut hints_at_to) = (false, false);
    for (name, role) in names.iter().zip(roles) {
        let has_a_kind = matches!(role, Role::From(Some(_)) | Role::To(Some(_)));
        if role == Role::Other || (has_a_kind && is_plain(&found)) {
            for word in name.split(|c: char| !c.is_alphanumeric()) {
                hints_at_from |= matches!(Role::of(word), Role::From(_));
                hints_at_to |= matches!(Role::of(word), Role::To(_));
            }
        }
    }
    if hints_at_from && (hints_at_to || lacks_a_from) { Vec::new() } else { found }
}

/// One from and one to, of no kind. Beside them a lone "Ladder start" is just another column.
pub fn is_plain(columns: &[Columns]) -> bool {
    matches!(columns, [Columns { kind: None, .. }])
}
