//! The `check` command.

use parlor::{Checklist, rpsls, trapdoors};

use crate::Result;
use crate::arguments::Arguments;
use crate::output::{json_object, json_string, print};

pub fn run(arguments: &Arguments) -> Result {
    let checklists = match &arguments.moves[..] {
        [] => vec![rpsls::check(), trapdoors::check()],
        [game] if game == "rpsls" => vec![rpsls::check()],
        [game] if game == "trapdoors" => vec![trapdoors::check()],
        words => {
            let typed = words.join(" ");
            return Err(format!("`check` takes rpsls or trapdoors, not \"{typed}\".").into());
        }
    };
    let printed = if arguments.has("json") {
        print(json(&checklists))
    } else {
        print(checklists.iter().map(Checklist::to_string).collect::<Vec<_>>().join("\n\n"))
    };
    // The status tells the verdict, even if the reader has stopped reading.
    if !checklists.iter().all(Checklist::all_passed) {
        return Err("Not every part passes yet.".into());
    }
    printed
}

fn json(checklists: &[Checklist]) -> String {
    let mut parts = Vec::new();
    for row in checklists.iter().flat_map(Checklist::rows) {
        let [name, status, detail] = row.map(json_string);
        parts.push(json_object(&[("name", &name), ("status", &status), ("detail", &detail)]));
    }
    json_object(&[("parts", &format!("[{}]", parts.join(", ")))])
}
