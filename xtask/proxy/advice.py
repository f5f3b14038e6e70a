"""Beginners' mistakes, and the advice for each.

Add advice here only if its patterns prove what the mistake is. A wrong guess is worse than none.
"""

from typing import NamedTuple


class Row(NamedTuple):
    """One piece of advice, with the conditions that a cell and its error must all meet."""

    # A regular expression that the error must match. If empty, the advice is for a cell that
    # succeeded.
    error: str
    advice: str
    # A pattern that the cell's code must contain, outside its comments and literals.
    code: str = ""
    # Limits advice about a variable that the compiler cannot find: "function" if it applies only
    # when the variable is used inside a `fn`, "statement" if only outside. Empty for no limit.
    used_in: str = ""


OLD_RAND = r"\b(thread_rng|gen_range|gen_bool)\b|reserved keyword `gen`"
RAND_TRAIT = Row(
    r"(no method named|which provides) `random(_range|_bool)?`",
    "These methods come from `use rand::RngExt;`, where older tutorials have `rand::Rng`.",
)
FULL_DISK = Row(
    r"Disk quota exceeded|No space left on device|not enough space on the disk",
    "Your disk or your quota is full. Delete files that you do not need, then restart the kernel.",
)
UNKNOWN = "(unlinked crate|module or crate|unresolved import|undeclared type|cannot find type) "

# The advice for a cell's compile errors and run-time errors. The first row that applies is used.
ADVICE = [
    Row(
        "",
        "A notebook does not call `main` for you. Add the line `main()` below it.",
        code=r"(?s)\A(?!.*(?<!fn )\bmain\s*\().*\bfn main\s*\(",
    ),
    Row(
        "",
        "The test was not run, since a notebook skips whatever is marked as a test. Take off "
        "`#[test]` and `#[cfg(test)]`, and call the function.",
        code=r"#\s*\[\s*(test|cfg\s*\(\s*test\s*\))\s*\]",
    ),
    Row(
        r"expected .*found `:`",
        "Move the `:dep` line to the very top of its cell, with nothing in front of it. Only "
        "there is it a command for the kernel, and further down it is read as Rust.",
        code=r"(?m)^\s*:dep\b",
    ),
    Row(
        r"failed to load manifest for dependency `parlor`[\s\S]*\(os error [23]\)",
        "The `path` must lead from this notebook's folder to the project's, which has Cargo.toml. "
        'Move the notebook into `notebooks/`, where that is `".."`, and open it there.',
    ),
    FULL_DISK,
    Row(
        r"has no `stdin\(\)`",
        'Use `ask`, which shows a box to type in: `let line = ask("Your move?")?;`.',
    ),
    Row(
        OLD_RAND,
        "rand has new names: `rng()` for `thread_rng()`, and `random`, `random_range` and "
        "`random_bool` for `gen`, `gen_range` and `gen_bool`. After `use parlor::rand;`, write "
        "`rand::rng().random_range(1..=5)`.",
    ),
    RAND_TRAIT,
    Row(
        r"can't find crate for `rand`|the name `rand` is defined multiple times",
        "Take out `extern crate rand;`. Here `use parlor::rand;` does its job.",
        code=r"\bextern\s+crate\b",
    ),
    Row(UNKNOWN + "`rand`", "Parlor brings rand along. Run `use parlor::rand;` first."),
    Row(
        UNKNOWN + "`(rpsls|trapdoors|parlor|Seed)`",
        "Run the notebook's first cell, with `:dep parlor`. A restart of the kernel forgets it.",
    ),
    Row(
        r"duplicate definitions with name|conflicting implementations of trait",
        "Either the cell has it twice, perhaps once by `#[derive]`, or an `impl` block from an "
        "earlier run is still in force. Keep it in its type's cell, right below the `struct` or "
        "`enum`, where a new run replaces both. Then restart the kernel to be rid of the old one.",
        code=r"\bimpl\b",
    ),
    Row(
        r"terminated with status: .*(SIGSEGV|SIGBUS|SIGILL|0xc00000fd)",
        "That is most likely a stack overflow: a function that calls itself without end, or a "
        "huge array. All variables are gone, so fix it and choose Run ▸ Run All Cells.",
    ),
    Row(
        r"Subprocess terminated",
        "The cell ended the process that it ran in, as `std::process::exit` or a lack of memory "
        "does. All variables are gone, so fix it and choose Run ▸ Run All Cells.",
    ),
    Row(
        r"cannot find value `(Rock|Paper|Scissors|Spock|Lizard)`",
        "A move is written with its type in front, as in `Move::Rock`.",
    ),
    Row(
        r"cannot find value `",
        "A function cannot see the notebook's variables, so pass it the value as a parameter.",
        used_in="function",
    ),
    Row(
        r"cannot find value `|expected value, found macro",
        "If the spelling is right, run the cell that makes the variable. An interrupt, a restart "
        "or a failure of that cell loses it. So does a move such as `let copy = results;`, so "
        "write `let copy = results.clone();`.",
        used_in="statement",
    ),
    Row(
        r"unused `[\w:]*Result` that must be used",
        "The cell was not run, since this call can fail and nothing would show it. Put `?` before "
        "its semicolon, or `.unwrap()` in a function that returns no `Result`.",
    ),
    Row(
        r'ColumnNotFound|(?m:^)not found: (unable to find column )?"',
        "Check the spelling against the columns (docs/how-to.md#get-some-games).",
    ),
    Row(
        r"no method named `save` found for [\w ]+ `[\w:& ]*DataFrame`",
        'Make a table of the DataFrame, and save that: `table(&frame).save("games.csv")?`.',
    ),
    Row(
        r"cannot find function `col`|no method named `lazy`",
        "polars' expressions need its `lazy` feature. "
        "Turn it on (docs/how-to.md#use-polars-expressions-or-read-a-csv-file).",
    ),
    Row(
        r"`Chunk(Quantile|Var)` which provides|no method named `(median|std)` found for .*Chunked",
        "Use `table(&results).describe()?`, or "
        "import their traits (docs/how-to.md#get-the-mean-median-and-spread).",
    ),
    Row(
        r"binary operation `[<>=!]+` cannot be applied to type `.*(Column|Series|ChunkedArray)",
        'Columns compare with methods, after their type: `rows.column("turns")?.u32()?.gt(5)`.',
    ),
    Row(
        r"expected `&Column`, found (integer|floating)",
        "Say the column's type first: `.u32()?.gt(5)`.",
    ),
    Row(
        r"expected `&(?!Result)[\w:]+`, found `&Result<|the trait bound `Result<[\w:]*DataFrame",
        "The line that made the variable lacks a `?` before its semicolon.",
    ),
    Row(
        r"expected `&ChunkedArray<BooleanType>`",
        "Put joined conditions in brackets: `rows.filter(&(&long & &first_won))?`.",
    ),
    Row(
        r"Couldn't automatically determine type",
        "Write the type: `let mean: Option<f64> = …`. If the value comes from something new in "
        "`src/`, restart the kernel. If every `let` fails, your Rust is too new for the kernel "
        "(docs/troubleshooting.md#go-back-to-a-tested-rust).",
    ),
    Row(
        r"contains a reference with a non-static lifetime|borrowed for `'static`",
        "A variable that outlives its cell cannot borrow from another. Add `.to_owned()`, as in "
        "`line.trim().to_owned()`, or wrap the lines in `{ }`.",
    ),
]

# The advice for compile errors in a file of src/. Other errors in src/ get none, since rustc's own
# help is enough.
ADVICE_IN_SRC = [
    Row(
        OLD_RAND,
        "rand has new names: `rng()` for `thread_rng()`, and `random`, `random_range` and "
        "`random_bool` for `gen`, `gen_range` and `gen_bool`. Put `use rand::RngExt;` at the top "
        "of the file, and call them on the function's generator: `rng.random_range(1..=5)`.",
    ),
    RAND_TRAIT,
    FULL_DISK,
    Row(UNKNOWN + "`parlor`", "Inside `src/`, write `crate::` where a notebook has `parlor::`."),
]
