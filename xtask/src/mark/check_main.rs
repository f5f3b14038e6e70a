// This file is not a module of xtask. `library.rs` appends it to a copy of the library's `lib.rs`,
// to make the program that checks a student's code.

/// Prints the result of checking each graded function, as NUL-terminated fields for `package.rs` to
/// read. The student's code runs only in child processes, whose output is discarded, so it cannot
/// print a false result.
fn main() {
    ASSIGNMENT.run_part_if_child();
    let checklist = ASSIGNMENT.check_in_processes();
    for (index, [name, status, detail]) in checklist.rows().into_iter().enumerate() {
        let (needs, review) = (ASSIGNMENT.needs()[index].join(" "), checklist.reviews()[index]);
        let doubt = review.doubt.as_deref().unwrap_or_default();
        let examples = review.examples.iter().map(|it| format!("{}\n{}\t", it.caption, it.screen));
        let (_game, name) = name.split_once("::").unwrap_or_default();
        for field in [name, status, detail, &needs, doubt, &examples.collect::<String>()] {
            std::print!("{}\0", field.replace('\0', " "));
        }
    }
}
