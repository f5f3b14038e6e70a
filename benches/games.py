"""Times Parlor's simulations beside Python, NumPy and Numba, and prints the table."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numba

from benches import peers
from tests.notebooks.driver import LOAD, ROOT, Kernel

THREADS = 2
ROUNDS = 7
MILLION = 1_000_000
# The exact means: a job that is far from its own did not play the same game.
MEANS = {"rpsls": 1.25, "trapdoors": 52.154}
# The mean random words for a game. A word opens four RPSLS games for one player, or holds 12 rolls.
WORDS = {"rpsls": 0.516, "trapdoors": 5.30}

Job = Callable[[int], tuple[float, float]]


def build() -> dict[str, str]:
    command = ["cargo", "build", "--release", "--bins", "--benches", "--message-format=json"]
    lines = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    built = [json.loads(line) for line in lines.splitlines()]
    programs = [item for item in built if item.get("executable")]
    return {
        item["target"]["name"]: item["executable"]
        for item in programs
        if item["target"]["name"] == "rates" or not item["profile"]["test"]
    }


def in_python(play: Callable[[int], float]) -> Job:
    def job(games: int) -> tuple[float, float]:
        started = time.perf_counter()
        mean = play(games)
        return time.perf_counter() - started, mean

    return job


def in_rust(
    program: subprocess.Popen[str], name: str, threads: int, games: int
) -> tuple[float, float]:
    assert program.stdin and program.stdout
    print(name, games, threads, file=program.stdin, flush=True)
    seconds, mean = program.stdout.readline().split()
    return float(seconds), float(mean)


def in_cell(kernel: Kernel, game: str, games: int) -> tuple[float, float]:
    simulation, mean = {
        "rpsls": (f"({games}, seed)", f"rounds() as f64 / {games}.0"),
        "trapdoors": (f"(&classic, {games}, seed)", "mean_turns()"),
    }[game]
    printed = kernel.run(
        f"""{{
            let (seed, started) = (Seed::fresh(), std::time::Instant::now());
            let tally = {game}::Simulation::new{simulation}.threads({THREADS}).quiet().tally()?;
            println!("{{}} {{}}", started.elapsed().as_secs_f64(), tally.{mean});
        }};"""
    ).stdout.split()
    return float(printed[0]), float(printed[1])


def measure(jobs: dict[tuple[str, str], tuple[Job, int]]) -> dict[tuple[str, str], float]:
    """Each job's best rate, in millions a second. The jobs take turns, to share any noise."""
    rates = dict.fromkeys(jobs, 0.0)
    for round_ in range(ROUNDS):
        print(f"Round {round_ + 1} of {ROUNDS}", file=sys.stderr)
        for (game, name), (job, games) in jobs.items():
            seconds, mean = job(games)
            if game in MEANS and abs(mean / MEANS[game] - 1) > 0.02:
                sys.exit(f"{game}, {name}: a mean of {mean} is not this game's.")
            rates[game, name] = max(rates[game, name], games / seconds / MILLION)
    return rates


def peak_megabytes(parlor: str, game: str, games: str) -> float:
    """Read from /proc while it runs: a child's resource usage would count this process's size."""
    command = [parlor, game, "simulate", "--games", games, "--seed", "1", "--json"]
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as program:
        while program.poll() is None:
            with open(f"/proc/{program.pid}/status") as status:
                peaks = [int(line.split()[1]) for line in status if line.startswith("VmHWM")]
            peak = max([peak, *peaks])
            time.sleep(0.001)
    return peak / 1024


def three_digits(rate: float) -> str:
    return f"{float(f'{rate:.3g}'):,g}"


def report(rates: dict[tuple[str, str], float]) -> None:
    print("\n| million games a second | RPSLS | T&C |\n|---|--:|--:|")
    for name in dict.fromkeys(name for game, name in rates if game in MEANS):
        cells = [three_digits(rates[game, name]) if (game, name) in rates else "" for game in MEANS]
        print(f"| {name} | {' | '.join(cells)} |")

    print("\n| ratio | RPSLS | T&C |\n|---|--:|--:|")
    for ours, theirs in [
        ("tally, 2 threads", "Numba, 2 threads"),
        ("tally, 2 threads", "NumPy"),
        ("tally, 2 threads", "NumPy, tuned"),
        ("tally, 1 thread", "NumPy"),
        ("DataFrame, 2 threads", "NumPy with pandas"),
        ("DataFrame, 1 thread", "NumPy with pandas"),
        ("tally, 2 threads", "tally, 1 thread"),
        ("tally, 2 threads", "tally in a cell, 2 threads"),
    ]:
        ratios = [
            f"{rates[game, ours] / rates[game, theirs]:.2f}×" if (game, theirs) in rates else ""
            for game in MEANS
        ]
        print(f"| {ours} against {theirs} | {' | '.join(ratios)} |")
    words = rates["generator", "words"]
    gaps = [f"{words / WORDS[game] / rates[game, 'tally, 1 thread']:.1f}×" for game in MEANS]
    print(f"| the generator alone against tally, 1 thread | {' | '.join(gaps)} |")
    print(f"\nThe generator alone gives {words:.0f} million words a second on one thread.")


def main() -> None:
    numba.set_num_threads(min(THREADS, os.cpu_count() or 1))
    programs = build()
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(
            [programs["rates"], "--bench"], stdin=pipe, stdout=pipe, text=True
        ) as rust,
        Kernel() as kernel,
    ):
        kernel.run(LOAD)
        kernel.run("let classic = Setup::new(&Board::classic(), Rules::new())?;")
        jobs: dict[tuple[str, str], tuple[Job, int]] = {}
        # RPSLS games are shorter, so more of them fill a second.
        for game, scale in [("rpsls", 20), ("trapdoors", 1)]:
            many = 20 * MILLION * scale
            contenders: list[tuple[str, Job, int]] = [
                ("tally, 2 threads", partial(in_rust, rust, f"{game}_tally", THREADS), many),
                ("tally in a cell, 2 threads", partial(in_cell, kernel, game), many),
                ("tally, 1 thread", partial(in_rust, rust, f"{game}_tally", 1), many),
                ("Numba, 2 threads", in_python(getattr(peers, f"numba_{game}")), many // 10),
                ("NumPy", in_python(getattr(peers, f"numpy_{game}")), MILLION),
                ("Python", in_python(getattr(peers, f"python_{game}")), 10_000 * scale),
                ("DataFrame, 2 threads", partial(in_rust, rust, f"{game}_frame", THREADS), MILLION),
                ("DataFrame, 1 thread", partial(in_rust, rust, f"{game}_frame", 1), MILLION),
                ("NumPy with pandas", in_python(getattr(peers, f"pandas_{game}")), MILLION),
            ]
            jobs |= {(game, name): (job, games) for name, job, games in contenders}
        jobs["rpsls", "NumPy, tuned"] = (in_python(peers.tuned_numpy_rpsls), 50 * MILLION)
        jobs["generator", "words"] = (partial(in_rust, rust, "words", 1), 500 * MILLION)
        report(measure(jobs))
    if sys.platform == "linux":
        print("\n| peak memory of `parlor … simulate`, MB | RPSLS | T&C |\n|---|--:|--:|")
        for size in ("10_000_000", "1_000_000_000"):
            peaks = [f"{peak_megabytes(programs['parlor'], game, size):.1f}" for game in MEANS]
            print(f"| {int(size):,} games | {' | '.join(peaks)} |")


if __name__ == "__main__":
    main()
