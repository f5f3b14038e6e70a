"""Made-up students' work, for the tests of `cargo mark` and for timing it.

    python -m tests.notebooks.made_up_class submissions.zip 120

writes a Canvas download in which no two students have the same code.
"""

import io
import json
import random
import re
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAMES = ["rpsls", "trapdoors"]
SOLUTION = {
    file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
    for file in ROOT.glob("src/*/game/**/*.rs")
}
PARTS = [
    f"rpsls::{name}" for name in ["winner", "winner_code", "random_move", "play_game", "self_play"]
]
PARTS += [
    f"trapdoors::{name}"
    for name in [
        "ask_names",
        "roll_die",
        "take_turn",
        "place_catapults",
        "set_up",
        "play_game",
        "play",
    ]
]
MISTAKES = [
    ("rpsls::random_move", "return Move::Rock;"),
    ("rpsls::self_play", "let round = rounds_so_far;"),
    ("rpsls::winner", "if first == second {"),
    ("rpsls::play_game", "todo!();"),
    ("trapdoors::roll_die", "return rng.below(sides);"),
    ("trapdoors::take_turn", "let left = board.goal() - from - roll;"),
    ("trapdoors::set_up", "todo!();"),
    ("trapdoors::ask_names", 'let names: Vec<String> = "Ann";'),
]
PLAY = "src/rpsls/game/play.rs"


def begin(files, part, code):
    """The files, with this code at the start of a part's body."""
    game, name = part.split("::")
    head = re.compile(rf"^pub fn {name}\([^{{]*\{{", re.M)
    (path,) = [path for path in files if f"/{game}/" in path and head.search(files[path])]
    return files | {path: head.sub(lambda found: found[0] + code, files[path])}


def in_spanish_and_swapped(files):
    play = files[PLAY].replace("You win:", "Pierdes:").replace("The computer wins:", "Ganas:")
    return files | {PLAY: play}


def zipped(files, folder="parlor/", separator="/"):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr((folder + path).replace("/", separator), text)
    return contents.getvalue()


def notebook(game, name="Ada", conclusion="Luck explains it.", cell=None):
    """The project's saved notebook with a student's name and conclusion, and one more code cell."""
    saved = json.loads((ROOT / f"notebooks/{game}.ipynb").read_text(encoding="utf-8"))
    first, last = saved["cells"][0], saved["cells"][-1]
    first["source"] = "".join(first["source"]).replace("your name here", name)
    first["source"] = first["source"].replace("your course here", "CS 101")
    if conclusion:
        last["source"] = f"## My conclusion\n\n{conclusion}"
    if cell:
        saved["cells"].insert(2, {"cell_type": "code", "metadata": {}, "source": cell})
    return json.dumps(saved)


def xtask_program(cargo):
    """Builds xtask and returns its path, for a test that must set cargo's variables itself."""
    messages = cargo("build", "--quiet", "--package=xtask", "--message-format=json")[1]
    return re.findall(r'"executable":"(.*?)"', messages)[-1]


def download(students):
    """A class in which every graded function differs, and a game has a mistake one time in four."""
    chance, files = random.Random(2026), {}
    for number in range(students):
        name, code = f"student{number:03}", SOLUTION
        for part in PARTS:
            code = begin(code, part, f"\n    let _own = {chance.randrange(10**6)};")
        for game in GAMES:
            if chance.random() < 0.25:
                code = begin(code, *chance.choice([it for it in MISTAKES if game in it[0]]))
        if number % 10 == 3:
            code = in_spanish_and_swapped(code)
        start = f"{name}{'_LATE' if number % 10 == 7 else ''}_{1000 + number}"
        files[f"{start}_{90000 + 3 * number}_parlor.zip"] = zipped(code)
        for upload, game in enumerate(GAMES, 90001 + 3 * number):
            words = f"The bars are **nearly** level, as I expected ({number}). " * 6
            own = notebook(game, name.title(), words if number % 10 != 5 else None)
            files[f"{start}_{upload}_{game}.ipynb"] = with_own_charts(own, number)
    return files


def with_own_charts(notebook_text, number):
    """Changes the last bytes of each PNG, so that a browser must decode every student's charts."""
    saved = json.loads(notebook_text)
    for output in (each for cell in saved["cells"] for each in cell.get("outputs", [])):
        if png := "".join(output.get("data", {}).get("image/png", "")).strip():
            output["data"]["image/png"] = png[:-4] + f"{number:04}"
    return json.dumps(saved)


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(zipped(download(int(sys.argv[2])), folder=""))
