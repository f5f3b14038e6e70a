//! What a student is told to do about a fault.

pub const RUN_ALL: &str = "Choose Run > Restart Kernel and Run All Cells, then save.";
pub const MEND: &str = "Mend or delete the cell, run it again, then save.";
pub const ANSWER: &str = "Answer in the box under it until it ends, let the other cells finish, \
    then save. If there is no box, run the cell and those below it.";
