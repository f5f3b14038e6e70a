"""Plays the learner, Greenberg and Iocaine Powder against the 43 RoShamBo competition bots."""

import argparse
import ctypes
import json
import math
import os
import statistics
import subprocess
import sys
from pathlib import Path

import pyspiel

ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 1000
MOVES = ["rock", "paper", "scissors"]
GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})")
BOTS: list[str] = sorted(pyspiel.roshambo_bot_names())
# The learner's settings were chosen against every second bot.
GROUPS = {"all 43": BOTS, "tuned on (22)": BOTS[::2], "held out (21)": BOTS[1::2]}
RIVALS = {"Greenberg": "greenberg", "Iocaine Powder": "iocainebot"}

Scores = dict[str, list[int]]


def build() -> str:
    """The development profile optimises parlor, and a move does not depend on the profile."""
    command = ["cargo", "build", "--workspace", "--bin", "parlor", "--message-format=json"]
    lines = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    return str(next(filter(None, (json.loads(x).get("executable") for x in lines.splitlines()))))


def points(first: int, second: int) -> int:
    return (0, 1, -1)[(first - second) % 3]


def learner_match(parlor: str, name: str, seed: int) -> int:
    command = [parlor, "rpsls", "bot", "learner", "--moves", "3", "--seed", str(seed)]
    bot, state, score = pyspiel.make_roshambo_bot(1, name, ROUNDS), GAME.new_initial_state(), 0
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as learner:
        assert learner.stdin and learner.stdout
        for _ in range(ROUNDS):
            ours, theirs = MOVES.index(learner.stdout.readline().strip()), bot.step(state)
            print(MOVES[theirs], file=learner.stdin)
            state.apply_actions([ours, theirs])
            score += points(ours, theirs)
    return score


def rival_match(rival: str, name: str) -> int:
    bots = [pyspiel.make_roshambo_bot(seat, x, ROUNDS) for seat, x in enumerate([rival, name])]
    state, score = GAME.new_initial_state(), 0
    for _ in range(ROUNDS):
        moves = [bot.step(state) for bot in bots]
        state.apply_actions(moves)
        score += points(*moves)
    return score


def summary(scores: Scores, bots: list[str]) -> str:
    """The mean over the bots, with about 95% of its chance error."""
    variance = sum(statistics.variance(scores[x]) / len(scores[x]) for x in bots)
    mean = statistics.mean(statistics.mean(scores[x]) for x in bots)
    return f"{mean:.1f} ± {1.96 * math.sqrt(variance) / len(bots):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser("cargo xtask bench roshambo", description=__doc__)
    parser.add_argument("--matches", type=int, default=20, help="against each bot (default 20)")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.matches < 10 or options.seed < 0:
        parser.error("--matches must be 10 or more for the errors to hold, and --seed 0 or more")
    parlor = build()
    if os.name == "posix":
        # The bots draw from the C library's generator.
        ctypes.CDLL(None).srandom(options.seed)

    results: dict[str, Scores] = {"learner": {}, **{rival: {} for rival in RIVALS}}
    for index, name in enumerate(BOTS):
        print(f"Playing {name} ({index + 1} of {len(BOTS)})", file=sys.stderr)
        first = options.seed + index * options.matches
        seeds = range(first, first + options.matches)
        results["learner"][name] = [learner_match(parlor, name, seed) for seed in seeds]
        for rival, bot in RIVALS.items():
            results[rival][name] = [rival_match(bot, name) for _ in seeds]

    print(f"\nMean wins minus losses in {options.matches} matches of {ROUNDS} throws a bot\n")
    print(f"| against | {' | '.join(results)} |\n|---|{'---:|' * len(results)}")
    for label, bots in ({name: [name] for name in BOTS} | GROUPS).items():
        print(f"| {label} | {' | '.join(summary(scores, bots) for scores in results.values())} |")
    worst = min(BOTS, key=lambda name: sum(results["learner"][name]))
    print(f"\nThe learner does worst against {worst}: {summary(results['learner'], [worst])}")


if __name__ == "__main__":
    main()
