"""Times rpsls.ipynb on our kernel and on stock kernels, and the same work in Python.

With the argument `lazy`, times what polars' `lazy` feature costs on our kernel.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tests.notebooks.driver import ROOT, Kernel, code_cells

RUST = code_cells("rpsls.ipynb")
LAZY = [RUST[0].replace('".."', '"..", features = ["lazy"]'), *RUST[1:]]

PYTHON = [
    "import matplotlib.pyplot as plt\nfrom benches.peers import MOVES, WINNERS, rpsls_frame, pd",
    "plt.plot([0, 2, 4, 1, 3, 0], 'o-');",
    "pd.DataFrame(WINNERS, index=MOVES, columns=MOVES)",
    "seed, games = 2026, 1000",
    "results = rpsls_frame(games, seed)\nresults",
    "plt.bar_label(plt.bar(MOVES, results[MOVES].sum()));  # plot_moves",
    "counts = [*results.winner.value_counts().sort_index(), results.initial_tie.sum()]\n"
    "plt.bar_label(plt.bar(['1', '2', 'tie'], counts));  # plot_outcomes",
    "results.winner.mask(results.initial_tie, 0).value_counts()",
    "results[results.initial_tie]",
    "results.groupby('rule').size()",
    "plt.bar(MOVES, results[MOVES].sum(), yerr=28);",
    "plt.bar(['1', '2', 'tie'], counts, yerr=31);",
]


def seed_cells(cells: list[str]) -> list[str]:
    """From the parameters to the second histogram."""
    first = next(index for index, cell in enumerate(cells) if "2026" in cell)
    last = next(index for index, cell in enumerate(cells) if "plot_outcomes" in cell)
    return cells[first : last + 1]


def measure(label: str, start: Callable[[], Kernel], cells: list[str]) -> None:
    started = time.perf_counter()
    with start() as kernel:
        start_up = time.perf_counter() - started
        times = [kernel.run(cell).seconds for cell in cells]
        loops = [
            sum(kernel.run(cell.replace("2026", str(seed))).seconds for cell in seed_cells(cells))
            for seed in range(3)
        ]
    first_let = times[cells.index(seed_cells(cells)[0])]
    typical = sorted(times)[len(times) // 2]
    figures = [start_up + sum(times), sorted(loops)[1], start_up, times[0], first_let, typical]
    print(f"| {label} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |", flush=True)


def stock_kernel(scratch: Path, start_up_file: str) -> Kernel:
    program = os.environ["PARLOR_STOCK_KERNEL"]
    spec = {"argv": [program, "--control_file", "{connection_file}"], "display_name": "Stock"}
    (scratch / "stock").mkdir(exist_ok=True)
    (scratch / "stock/kernel.json").write_text(json.dumps(spec))
    (scratch / "init.evcxr").write_text(start_up_file)
    private = dict.fromkeys(["EVCXR_CONFIG_DIR", "JUPYTER_PATH", "XDG_CACHE_HOME"], str(scratch))
    return Kernel("stock", env=private, specs=scratch)


def main() -> None:
    print("\nSeconds:\n")
    print("| kernel | Restart & Run All | new seed | start | first cell | first `let` | a cell |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    measure("ours", Kernel, RUST)
    if sys.argv[1:] == ["lazy"]:
        measure("ours with `lazy`, first run", Kernel, LAZY)
        measure("ours with `lazy`, later runs", Kernel, LAZY)
        return
    measure("Python", lambda: Kernel("python3", folder=ROOT), PYTHON)
    with tempfile.TemporaryDirectory() as scratch:
        measure("stock", lambda: stock_kernel(Path(scratch), ""), RUST)
        for run in ("first run", "later runs"):
            label = f"stock with `:cache`, {run}"
            measure(label, lambda: stock_kernel(Path(scratch), ":cache 2000"), RUST)


if __name__ == "__main__":
    main()
