"""What students write in a notebook, for the tests of the page and the PDF."""

# Markdown that the page must show as JupyterLab does.
AS_IN_JUPYTERLAB = [
    r"A tie has $\frac{1}{5}$, and $\bar{x} = \hat{p} + \vec{v} + \tilde{n} + \overline{X}$.",
    r"$a_1 * b_1$ and $a_2 * b_2 < c$",
    "So\n$$\nx\n- y\n$$\nholds.",
    "\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}",
    r"\\(x\\) and \\[y\\], not \(z\)",
    "It costs $5.\n\nOr $6.",
    "From $5 to $6.",
    "Side by side, $a$$b$ & <b>$c$</b> < 1",
    r"From \\$5 to \\$6.",
    r"From \$5 to \$6.",
    r"Only \$5, or **\$6**.",
    "`$a$` and `$b`, $c$",
    "```\n$a$\n```\n\n    $b$",
    r"$\text{if $x$}$ @@0@@",
    '<span class="mathjax_ignore">$a$</span>',
    # Lines in formulas.
    r"$$a = 1 \\ b = 2 \\ c = 3$$",
    r"Inline, $a = 1 \\ b = 2$.",
    "$$\na = 1 \\\\\\\nb = 2\n$$",
    "$$\\begin{aligned}\na &= 1 \\\\\\\nb &= 2\n\\end{aligned}$$",
    # Tables.
    "| a | b |\n|---|---|\n| $|x|$ | $5 |",
    "| move | wins | ties |\n|:--|--:|:-:|\n| a cell short | 1 |\n| whole | 2 | 3 |",
    "| move | wins |\n|---|---|\n| no closing pipe | 1\n| whole | 2 |\n| a cell over | 3 | 4 |",
    "Right under text:\nmove | wins\n--|--\n`a\\|b` | 1",
    "1. Four spaces in:\n\n    | a | b |\n    |---|---|\n    | 1 | 2 |\n2. Next",
    "1. Three spaces in:\n   | a | b |\n   |---|---|\n   | 1 | 2 |\n2. Next",
    "1. Two spaces in:\n  | a | b |\n  |---|---|\n  | 1 | 2 |\n2. Next",
    "- Not indented:\n| a | b |\n|---|---|\n| 1 | 2 |",
    # The rest of GitHub's rules.
    "Name: Ann</br>Course: CS 1</BR >Term: 1<br/>Typed as `</br>`",
    "- [x] done\n- [ ] to do\n  1. nested\n  2. list",
    "~~gone~~, ~gone~, ~20% to ~30%, snake_case_name, a note[^1] and a hard  \nbreak",
    "See https://example.org/a_b_c, www.example.org, lib.rs and [the end](#The-end).",
    "### The end\n> A *quoted*\nline\n\n```rust\nlet ok = 1 < 2 && true;\n```",
]


def table(names, *rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [names, ["---"] * len(names), *rows])


def matrix(rows, columns, entry):
    lines = (" & ".join(entry(i, j) for j in range(columns)) for i in range(rows))
    return "$$P = \\begin{bmatrix}" + " \\\\\n".join(lines) + "\\end{bmatrix}$$"


def worked_sum(result):
    terms = (f"({count}-628.2)^2/628.2" for count in (621, 640, 618, 633, 629))
    return rf"\chi^2 = {' + '.join(terms)} = {result}"


def transition(row, column):
    return "0.777" if row == column == 20 else "0.167" if 0 < column - row <= 6 else "0"


LETTERS = [chr(letter) for letter in range(ord("a"), ord("z") + 1)]
TABLE_ENTRIES = [f"{90_000 + column}" for column in range(26)]

# Markdown that is too wide for the paper, and the words at its far end.
TOO_WIDE = {
    f"So ${worked_sum('0.4201')}$, which is small.": ["0.4201"],
    f"$${worked_sum('0.4202')}$$": ["0.4202"],
    f"$$\\begin{{aligned}} {worked_sum('0.4203')} \\end{{aligned}}$$": ["0.4203"],
    matrix(21, 21, transition): ["0.777"],
    table(LETTERS, TABLE_ENTRIES, ["1"] * 26): TABLE_ENTRIES,
    f"1. In a list:\n\n   {'long' * 60}0.4204": ["0.4204"],
    f'<div style="white-space: nowrap">{"Kept on one line. " * 10}0.4205</div>': ["0.4205"],
    '<div style="height: 2em; overflow: auto">A<br>box<br>that<br>scrolls<br>0.4206</div>': [
        "0.4206"
    ],
}
