// This file is no module of xtask: `library.rs` appends it to a copy of the library's `lib.rs`.

/// Prints the fields of each part that `package.rs` reads, with a NUL after each. The student's
/// code runs only in child processes, whose output is discarded, so it cannot print a verdict.
fn main() {
    ASSIGNMENT.run_part_if_child();
    let checklist = ASSIGNMENT.check_in_processes();
    for ([name, status, detail], needs) in checklist.rows().into_iter().zip(ASSIGNMENT.needs()) {
        let (_game, name) = name.split_once("::").unwrap_or_default();
        for field in [name, status, detail, &needs.join(" ")] {
            std::print!("{}\0", field.replace('\0', " "));
        }
    }
}
