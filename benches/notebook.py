"""Times rpsls.ipynb on our kernel, and the same work in Python.

Arguments add rows: `lazy` for polars' feature, `bare` for our kernel without its proxy, and one run
each of `plain`, our kernel without its speed-ups, and `stock`, which takes a quarter of an hour.
"""

import json
import operator
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

import psutil  # type: ignore[import-untyped]

from tests.notebooks.driver import ROOT, Kernel, ManagerWithSpare, code_cells

RUNS = 3
# The seconds for which each kernel is left alone before it is restarted or first used.
PAUSE = 15
RUST = code_cells("rpsls.ipynb")
LAZY = [RUST[0].replace('".."', '"..", features = ["lazy"]'), *RUST[1:]]

# The same work as the notebook, cell for cell. Without stdin, its game stops before a round is
# played, so that cell has no counterpart here. Nor has the check.
PYTHON = [
    "import inspect, math, random\nimport matplotlib.pyplot as plt\n"
    "from IPython.display import Code\n"
    "from benches.peers import MOVES, WINNERS, python_rpsls, rpsls_frame",
    "plt.plot([0, 2, 4, 1, 3, 0], 'o-');",
    "Code(inspect.getsource(python_rpsls), language='python')",
    "WINNERS[3, 0]",
    "for a, b in [('lizard', 'spock'), ('Rock', 'Paper'), ('ROCK', 'ROCK')]:\n"
    "    print(a, b, WINNERS[MOVES.index(a.lower()), MOVES.index(b.lower())])",
    "Code(inspect.getsource(python_rpsls), language='python')",
    "print(*random.choices(MOVES, k=10))",
    "Code(inspect.getsource(rpsls_frame), language='python')",
    "print(rpsls_frame(1).rule[0])",
    "seed, games = 2026, 1000",
    "results = rpsls_frame(games, seed)\n"
    "plt.bar_label(plt.bar(MOVES, results[MOVES].sum()));  # plot_moves",
    "counts = [*results.winner.value_counts().sort_index(), results.initial_tie.sum()]\n"
    "plt.bar_label(plt.bar(['1', '2', 'tie'], counts));  # plot_outcomes",
    "results.winner.mask(results.initial_tie, 0).value_counts()",
    "results",
    # The two tests' p-values, by the formulas for four degrees of freedom and for a fair coin.
    "moves = results[MOVES].sum()\n"
    "half = ((moves - moves.mean()) ** 2 / moves.mean()).sum() / 2\n"
    "tail = sum(math.comb(games, wins) for wins in range(min(counts[:2]) + 1)) / 2**games\n"
    "print(math.exp(-half) * (1 + half), min(1, 2 * tail))",
]


def seed_cells(cells: list[str]) -> list[str]:
    """Returns the cells from the parameters to the second histogram."""
    first = next(index for index, cell in enumerate(cells) if "2026" in cell)
    last = next(index for index, cell in enumerate(cells) if "plot_outcomes" in cell)
    return cells[first : last + 1]


def measure(start: Callable[[], Kernel], cells: list[str]) -> list[float]:
    started = time.perf_counter()
    with start() as kernel:
        start_up = time.perf_counter() - started
        times = [kernel.run(cell).seconds for cell in cells]
        loops = [
            sum(kernel.run(cell.replace("2026", str(seed))).seconds for cell in seed_cells(cells))
            for seed in range(3)
        ]
    # evcxr loads rust-analyzer for the first variable. Python has no such cell.
    first_let = next(
        (seconds for cell, seconds in zip(cells, times, strict=True) if "let " in cell), 0.0
    )
    return [start_up + sum(times), median(loops), start_up, times[0], first_let, median(times)]


def run_all(kernel: Kernel, cells: list[str]) -> float:
    return sum(kernel.run(cell).seconds for cell in cells)


def measure_with_pauses(kernel: Kernel, cells: list[str]) -> list[float]:
    """Opens a notebook, pauses, runs it, pauses, and then restarts the kernel and runs it again."""
    time.sleep(PAUSE)
    first_run = run_all(kernel, cells)
    time.sleep(PAUSE)
    started = time.perf_counter()
    kernel.restart()
    restart = time.perf_counter() - started
    second_run = run_all(kernel, cells)
    return [restart + second_run, restart, second_run, first_run]


def megabytes(process_id: int) -> float:
    """The memory that ending this process and its children would free."""
    process = psutil.Process(process_id)
    family = [process, *process.children(recursive=True)]
    return float(sum(each.memory_full_info().uss for each in family) / 1e6)


def compare_with_pauses() -> None:
    ours, python, memory = [], [], []
    for _ in range(RUNS):
        with Kernel(with_spare=True) as kernel:
            ours.append(measure_with_pauses(kernel, RUST))
            time.sleep(PAUSE)
            assert isinstance(kernel.manager, ManagerWithSpare)
            memory.append(megabytes(kernel.manager.spare().pid))
        with Kernel("python3", folder=ROOT) as kernel:
            python.append(measure_with_pauses(kernel, PYTHON))
    print(f"\nAs under `cargo lab`, after a pause of {PAUSE} s. Seconds, as medians of {RUNS}:\n")
    print("| kernel | Restart & Run All | its restart | its cells | first Run All after opening |")
    print("|---|--:|--:|--:|--:|")
    row("ours", map(median, zip(*ours, strict=True)))
    row("Python", map(median, zip(*python, strict=True)))
    for number, pair in enumerate(zip(ours, python, strict=True), 1):
        row(f"ours against Python, run {number}", map(operator.truediv, *pair), "×")
    print(f"\nThe spare kernel takes {median(memory):.0f} MB.", flush=True)


def row(label: str, figures: Iterable[float], unit: str = "") -> None:
    print(f"| {label} | " + " | ".join(f"{figure:.2f}{unit}" for figure in figures) + " |")


def time_an_edit() -> float:
    """Times from saving a change in a copy of the crate until a cell shows its result."""
    with tempfile.TemporaryDirectory() as scratch, Kernel(folder=Path(scratch)) as kernel:
        for part in ("src", "boards", "benches", "xtask"):
            shutil.copytree(ROOT / part, Path(scratch, part))
        shutil.copy(ROOT / "Cargo.toml", scratch)
        kernel.run(RUST[0].replace('".."', '"."'))
        rules = Path(scratch, "src/rpsls/game/rules.rs")
        original, times = rules.read_text(), []
        for verb in ["zaps", "hugs", "melts"]:
            rules.write_text(original.replace("vaporizes", verb))
            result = kernel.run("rpsls::winner(Move::Spock, Move::Rock)")
            assert verb in result.text
            times.append(result.seconds)
    return median(times)


def stock_kernel(scratch: Path, start_up_file: str) -> Kernel:
    program = os.environ["PARLOR_STOCK_KERNEL"]
    spec = {"argv": [program, "--control_file", "{connection_file}"], "display_name": "Stock"}
    (scratch / "stock").mkdir(exist_ok=True)
    (scratch / "stock/kernel.json").write_text(json.dumps(spec))
    (scratch / "init.evcxr").write_text(start_up_file)
    private = dict.fromkeys(["EVCXR_CONFIG_DIR", "JUPYTER_PATH", "XDG_CACHE_HOME"], str(scratch))
    return Kernel("stock", env=private, specs=scratch)


def main() -> None:
    contenders: dict[str, tuple[Callable[[], Kernel], list[str]]] = {
        "ours": (Kernel, RUST),
        "Python": (lambda: Kernel("python3", folder=ROOT), PYTHON),
    }
    compare_with_pauses()
    print(f"\nFrom a cold start, without a pause or a spare. Seconds, as medians of {RUNS}:\n")
    print("| kernel | start and Run All | new seed | start | first cell | first `let` | a cell |")
    print("|---|--:|--:|--:|--:|--:|--:|", flush=True)
    if "lazy" in sys.argv:
        row("ours with `lazy`, first run", measure(Kernel, LAZY))
        contenders["ours with `lazy`"] = (Kernel, LAZY)
    if "bare" in sys.argv:
        contenders["ours, bare"] = (lambda: Kernel(env={"PARLOR_BARE": "1"}), RUST)
    # The contenders take turns, so that a busy moment on the machine slows all of them alike.
    runs = [[measure(*contender) for contender in contenders.values()] for _ in range(RUNS)]
    medians = {
        label: [median(figures) for figures in zip(*own_runs, strict=True)]
        for label, own_runs in zip(contenders, zip(*runs, strict=True), strict=True)
    }
    for label, figures in medians.items():
        row(label, figures)
    if "plain" in sys.argv:
        row("ours, plain", measure(lambda: Kernel(env={"PARLOR_PLAIN": "1"}), RUST))
    if "stock" in sys.argv:
        with tempfile.TemporaryDirectory() as scratch:
            row("stock", measure(lambda: stock_kernel(Path(scratch), ""), RUST))
            for run in ("first run", "later runs"):
                figures = measure(lambda: stock_kernel(Path(scratch), ":cache 2000"), RUST)
                row(f"stock with `:cache`, {run}", figures)
    print("\n| against Python | start and Run All | new seed |\n|---|--:|--:|")
    for number, (ours, python, *_) in enumerate(runs, 1):
        row(f"run {number}", [ours[0] / python[0], ours[1] / python[1]], "×")
    print(f"\nFrom an edit in src/ to its result: {time_an_edit():.1f} s.")


if __name__ == "__main__":
    main()
