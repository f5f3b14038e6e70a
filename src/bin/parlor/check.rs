//! The `check` command.

use parlor::{Checklist, rpsls, trapdoors};

use crate::Result;
use crate::arguments::Arguments;
use crate::output::{json_object, json_string, print};

pub fn run(arguments: &Arguments) -> Result {
    let assignments = match &arguments.words[..] {
        [] => vec![rpsls::ASSIGNMENT, trapdoors::ASSIGNMENT],
        [game] if game == "rpsls" => vec![rpsls::ASSIGNMENT],
        [game] if game == "trapdoors" => vec![trapdoors::ASSIGNMENT],
        words => refuse!("`check` takes rpsls or trapdoors, not \"{}\".", words.join(" ")),
    };
    for assignment in &assignments {
        assignment.run_part_if_child();
    }
    let checklists: Vec<_> = assignments.iter().map(|it| it.check_in_processes()).collect();
    let printed = if arguments.has("json") {
        print(json(&checklists))
    } else {
        print(checklists.iter().map(Checklist::to_string).collect::<Vec<_>>().join("\n\n"))
    };
    // Report a failed check before any printing error. `main` treats a closed pipe as success,
    // which would hide the failure from the exit status.
    if !checklists.iter().all(Checklist::all_passed) {
        refuse!("Not every part passes yet.");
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
