"""The same games in plain Python, NumPy and Numba, written as their users would write them.

Every function plays every game. Trapdoors & Catapults is for two players on the classic board.
"""

import csv
import random
from collections import Counter
from pathlib import Path

import numba
import numpy as np
import numpy.typing as npt
import pandas as pd

Ints = npt.NDArray[np.int64]

GOAL = 100
LONGEST = 2000
# NumPy is quickest on arrays that stay in the cache.
BLOCK = 1 << 16
MOVES = ["rock", "paper", "scissors", "spock", "lizard"]


def classic_board() -> list[int]:
    leads_to = list(range(GOAL + 1))
    with (Path(__file__).parent.parent / "boards/classic.csv").open() as file:
        for row in csv.DictReader(file):
            if row["from"] != "goal":
                leads_to[int(row["from"])] = int(row["to"])
    return leads_to


LEADS_TO = classic_board()
BOARD = np.array(LEADS_TO, np.int8)
# In the order of MOVES, a move beats those one and three places before it.
WINNER = [[0 if a == b else 1 if (a - b) % 5 in (1, 3) else 2 for b in range(5)] for a in range(5)]
WINNERS = np.array(WINNER, np.int8)


def python_trapdoors(games: int) -> float:
    lengths: Counter[int] = Counter()
    for _ in range(games):
        spaces, turn = [0, 0], 0
        while True:
            seat = turn % 2
            turn += 1
            landed = spaces[seat] + random.randint(1, 6)
            if landed <= GOAL:
                spaces[seat] = LEADS_TO[landed]
            if spaces[seat] == GOAL:
                break
        lengths[turn] += 1
    return sum(turns * times for turns, times in lengths.items()) / games


def python_rpsls(games: int) -> float:
    moves, wins, initial_ties = [0] * 5, [0, 0, 0], 0
    for _ in range(games):
        winner, rounds = 0, 0
        while not winner:
            first = random.randrange(5)
            winner = WINNER[first][random.randrange(5)]
            moves[first] += 1
            rounds += 1
        wins[winner] += 1
        initial_ties += rounds > 1
    return sum(moves) / games


def numpy_trapdoors(games: int) -> float:
    rng = np.random.default_rng()
    lengths = np.zeros(LONGEST, np.int64)
    for start in range(0, games, BLOCK):
        mover = np.zeros(min(BLOCK, games - start), np.int8)
        waiter, turn = mover.copy(), 0
        while mover.size:
            turn += 1
            landed = mover + rng.integers(1, 7, mover.size, np.int8)
            mover = BOARD.take(np.where(landed > GOAL, mover, landed))
            goes_on = mover != GOAL
            mover, waiter = waiter[goes_on], mover[goes_on]
            lengths[turn] += goes_on.size - mover.size
    return float(lengths @ np.arange(LONGEST)) / games


def numpy_rpsls(games: int) -> float:
    """Whole arrays with an entry for each game, as NumPy is taught."""
    rng = np.random.default_rng()
    moves, wins, ties = np.zeros(5, np.int64), np.zeros(3, np.int64), []
    playing = games
    while playing:
        first, second = rng.integers(0, 5, (2, playing))
        moves += np.bincount(first, minlength=5)
        outcomes = np.bincount(WINNERS[first, second], minlength=3)
        wins += outcomes
        playing = int(outcomes[0])
        ties.append(playing)
    return float(moves.sum()) / games


def tuned_numpy_rpsls(games: int) -> float:
    """Bytes in blocks that fit the cache, and one count of the 25 pairs."""
    rng = np.random.default_rng()
    pairs, initial_ties = np.zeros(25, np.int64), 0
    for start in range(0, games, BLOCK):
        playing, is_first = min(BLOCK, games - start), True
        while playing:
            first, second = rng.integers(0, 5, (2, playing), np.int8)
            seen = np.bincount(5 * first + second, minlength=25)
            pairs += seen
            playing = int(seen[WINNERS.ravel() == 0].sum())
            initial_ties += playing * is_first
            is_first = False
    return float(pairs.sum()) / games


@numba.njit(parallel=True)
def numba_lengths(games: int, threads: int) -> Ints:
    lengths = np.zeros((threads, LONGEST), np.int64)
    for thread in numba.prange(threads):
        for _ in range(games // threads):
            mover, waiter, turn = 0, 0, 0
            while waiter != GOAL:
                turn += 1
                landed = mover + np.random.randint(1, 7)
                mover, waiter = waiter, BOARD[landed] if landed <= GOAL else mover
            lengths[thread, turn] += 1
    return lengths


def numba_trapdoors(games: int) -> float:
    lengths = numba_lengths(games, numba.get_num_threads()).sum(axis=0)
    return float(lengths @ np.arange(LONGEST)) / games


@numba.njit(parallel=True)
def numba_counts(games: int, threads: int) -> Ints:
    # Five moves, initial ties and two players' wins, padded to keep the threads' rows apart.
    counts = np.zeros((threads, 64), np.int64)
    for thread in numba.prange(threads):
        for _ in range(games // threads):
            winner, rounds = 0, 0
            while winner == 0:
                first = np.random.randint(0, 5)
                winner = WINNERS[first, np.random.randint(0, 5)]
                counts[thread, first] += 1
                rounds += 1
            counts[thread, 5] += rounds > 1
            counts[thread, 5 + winner] += 1
    return counts


def numba_rpsls(games: int) -> float:
    return float(numba_counts(games, numba.get_num_threads())[:, :5].sum()) / games


def rpsls_frame(games: int, seed: int | None = None) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    chosen = np.zeros((5, games), np.int8)
    last = np.zeros(games, np.int8)
    playing = np.arange(games)
    while playing.size:
        first, second = rng.integers(0, 5, (2, playing.size), np.int8)
        chosen[first, playing] += 1
        last[playing] = 5 * first + second
        playing = playing[first == second]
    rounds = chosen.sum(axis=0, dtype=np.int8)
    pairs = [f"{a} against {b}" for a in MOVES for b in MOVES]
    columns = {
        "seed": seed or 0,
        "game": np.arange(1, games + 1),
        "winner": WINNERS.ravel().take(last),
        "rounds": rounds,
        "initial_tie": rounds > 1,
        "rule": pd.Categorical.from_codes(last, pd.Index(pairs)),
    }
    return pd.DataFrame(columns | dict(zip(MOVES, chosen, strict=True)))


def pandas_rpsls(games: int) -> float:
    return float(rpsls_frame(games)["rounds"].mean())


def trapdoors_block(games: int, rng: np.random.Generator) -> npt.NDArray[np.int16]:
    """Each game's turns, trapdoors, catapults and lost rolls."""
    done = np.zeros((4, games), np.int16)
    playing = np.arange(games)
    mover, waiter = np.zeros((2, games), np.int8)
    down, up, lost = np.zeros((3, games), np.int16)
    turn = 0
    while playing.size:
        turn += 1
        landed = mover + rng.integers(1, 7, playing.size, np.int8)
        is_lost = landed > GOAL
        landed = np.where(is_lost, mover, landed)
        mover, waiter = waiter, BOARD.take(landed)
        down += waiter < landed
        up += waiter > landed
        lost += is_lost
        ends = waiter == GOAL
        if ends.any():
            done[0, playing[ends]] = turn
            done[1:, playing[ends]] = down[ends], up[ends], lost[ends]
            on = np.flatnonzero(~ends)
            playing, mover, waiter = playing[on], mover[on], waiter[on]
            down, up, lost = down[on], up[on], lost[on]
    return done


def pandas_trapdoors(games: int) -> float:
    rng = np.random.default_rng()
    blocks = [trapdoors_block(min(BLOCK, games - start), rng) for start in range(0, games, BLOCK)]
    frame = pd.DataFrame(np.hstack(blocks).T, columns=["turns", "trapdoors", "catapults", "lost"])
    frame = frame.assign(seed=0, game=frame.index + 1, players=2, winner=2 - frame["turns"] % 2)
    return float(frame["turns"].mean())
