"""Runs a few test cells in the kernel, and exits with the cause if one does not work.

With `--one-polars`, it also checks that all cells share one copy of polars. No cell plays a game,
because a student's functions may be blank or half written.
"""

import contextlib
import sys

from proxy.client import Client, Run, Trouble

LOAD = ':dep parlor = { path = "." }\nuse parlor::prelude::*;'
# This cell and `LOOK_UP` test whether cells share one copy of polars. `schema` makes a DataFrame
# cache hashes of its column names, which only the same copy of polars can use. The `Box` hides the
# DataFrame from the rustc wrapper, which might otherwise drop that cache.
FRAME = """
let mut rolls = df!("turn" => [1, 2, 3], "player" => [1, 2, 1], "roll" => [1, 2, 2])?;
let mut boxed: Box<dyn std::any::Any> = {
    let other = df!("turn" => [1], "player" => [1], "roll" => [1])?;
    other.schema();
    Box::new(other)
};
"""
LOOK_UP = """
std::mem::swap(&mut rolls, boxed.downcast_mut().unwrap());
for name in ["turn", "player", "roll"] { rolls.column(name)?; };
"""
# Test that the kernel survives a panic. Students' unwritten functions panic, and on Windows a panic
# can keep later cells from being linked.
PANIC = 'panic!("on trial");'
CHART = 'histogram(&rolls, "roll")?'
SECONDS_A_CELL = 600


def fail(cell: str, run: Run) -> None:
    said = (output.get("text", "") + output.get("evalue", "") for output in run.outputs)
    sys.exit("\n".join(filter(None, said)) or f"`{cell}` did not show what it should.")


def main() -> None:
    look_up = [LOOK_UP] if "--one-polars" in sys.argv else []
    with contextlib.closing(Client()) as client:
        for cell in [LOAD, FRAME, *look_up, PANIC, CHART]:
            run = client.run(cell, SECONDS_A_CELL)
            if cell == PANIC:
                has_worked = "on trial" in str(run.outputs)
            elif cell == CHART:
                has_worked = any("image/png" in output.get("data", {}) for output in run.outputs)
            else:
                has_worked = run.status == "ok"
            if not has_worked:
                fail(cell, run)


if __name__ == "__main__":
    try:
        main()
    except Trouble as trouble:
        sys.exit(f"A cell {trouble}.")
    except RuntimeError as error:
        sys.exit(str(error))
