"""The files that `cargo submit` writes. These tests need no kernel."""

import base64
import glob
import json
import os
import re
import resource
import signal
import struct
import subprocess
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil
import pypdf
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.notebooks.driver import ROOT
from tests.notebooks.handing_in import code, copy_project, markdown, save, stream, value, zipped
from tests.notebooks.lab_driver import open_notebook, serving
from tests.notebooks.write_ups import AS_IN_JUPYTERLAB, TOO_WIDE, matrix

# What a reader can tell apart in each text cell: its words, its blocks and emphasis, and the line
# breaks in each formula.
OUTLINES = """cells => cells.map(cell => {
    const breaks = math => math.querySelectorAll("br, [linebreak=newline], mtr + mtr").length;
    const outline = node => {
        if (node.nodeType === Node.TEXT_NODE) return node.data;
        if (!node.matches || node.matches(".jp-InternalAnchorLink")) return "";
        if (node.matches("mjx-container, .formula")) return `∎${breaks(node)}`;
        if (node.matches("pre")) return ` <pre>${node.textContent.trim()}</pre> `;
        const inside = [...node.childNodes].map(outline).join("");
        if (node.matches("div, span, tbody, thead")) return inside;
        return ` <${node.localName} ${node.align ?? ""}> ${inside} </> `;
    };
    return outline(cell).replace(/\\s+/g, " ").trim();
})"""

# Markdown that cannot be shown well, and how its warning begins.
LOST = {
    "```mermaid\ngraph LR\n  Rock --> Lizard\n```": "has a Mermaid diagram",
    r"$\nosuch{x}$": r"has a formula, `\nosuch{x}`",
    "![](gone.png)": 'has a picture, "gone.png"',
    "![](attachment:gone.png)": 'has a picture, "attachment:gone.png"',
    "<video></video><script>document.body.remove()</script>": "has a <video>",
    # No font has a code that Unicode has not assigned.
    "Zoë \u0378": "has letters that the PDF shows as boxes: \u0378.",
    matrix(2, 60, lambda row, column: f"0.{row + 5}{column:02}"): "has something so large",
    '<p style="margin-left: -9999px">Far away</p>': "has something that reaches past the edge",
}

LONG_LINE = "begins" + " 123456789" * 11 + " end"
BOX = r"$$\begin{array}{|c|c|} \hline a & b \\ \hline c & d \\ \hline \end{array}$$"

LONG_NAMES = [f"mean_turns_of_player_{number:02}" for number in range(16)]


def png(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = b"".join(bytes([0, *[200 * row // height] * width]) for row in range(height))
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def put(path, contents=b"private"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)
    return path


class Project:
    """A copy of the project, with a cache that has Jupyter and nothing else."""

    def __init__(self, scratch):
        self.root, self.cache = scratch / "parlor", scratch / "cache"
        self.notebooks, self.out = self.root / "notebooks", self.root / "hand-in"
        self.files = copy_project(self.root)
        put(self.cache / "parlor/setup.lock", b"")
        (self.cache / "parlor/python").symlink_to(sys.prefix)

    def start(self, *arguments, browser="none", **options):
        env = {"CARGO_MANIFEST_DIR": self.root / "xtask", "PARLOR_CACHE": self.cache}
        env = os.environ | env | {"PARLOR_BROWSER": browser}
        xtask = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/xtask"
        return subprocess.Popen(
            [xtask, "submit", *arguments],
            cwd=self.root,
            env={name: value for name, value in env.items() if value is not None},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **options,
        )

    def submit(self, *arguments, status=0, **options):
        with self.start(*arguments, **options) as task:
            said = task.communicate()[0]
        assert task.returncode == status, said
        return said


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def wide_output():
    """As `table(…)` shows a frame."""
    names = "".join(f'<th style="text-align:right">{name}</th>' for name in LONG_NAMES)
    row = "".join(f'<td style="text-align:right">{number}.5</td>' for number in range(16))
    table = f'<table style="margin-left:0"><thead><tr>{names}</tr></thead><tr>{row}</tr></table>'
    return value({"text/html": f'<div class="mathjax_ignore"><p>1 row</p>{table}</div>'})


@pytest.fixture(scope="module")
def report(tmp_path_factory, browser_path):
    """One run that prints a notebook with every case."""
    project = Project(tmp_path_factory.mktemp("report"))
    put(project.notebooks / "my sketch.png", png(300, 100))
    put(project.notebooks / "photos/café.png", png(900, 4000))
    put(project.notebooks / "saved.jfif", png(30, 10))
    by_full_path = put(project.root / "drawings/plan.png", png(40, 10))
    pasted = {"image.png": {"image/png": base64.b64encode(png(400, 100)).decode()}}
    note = {"output_type": "display_data", "metadata": {"parlor": "note"}, "data": {}}
    cells = [
        *map(markdown, LOST),
        markdown("![sketch](my%20sketch.png) ![tall](photos/café.png)"),
        markdown('<img src="attachment:image.png" width="200">', attachments=pasted),
        markdown(f"![](saved.jfif) ![]({by_full_path}) [how](../docs/how-to.md) [end](#The-end)"),
        markdown(BOX),
        code("columns", stream("stdout", LONG_LINE + "\n")),
        code("story", note, stream("stdout", "unbreakable " * 60)),
        code("let recorded = 1;", note | {"metadata": {"parlor_record": {}}}),
        code("let plain = 1;"),
        code("table(&wide)", wide_output()),
        *map(markdown, [*TOO_WIDE, *AS_IN_JUPYTERLAB, "Plain words."]),
    ]
    save(project.notebooks / "report.ipynb", cells)
    project.said = project.submit("report", browser=browser_path)
    return project


def words_on_paper(pdf):
    """Each piece of text that begins on a page, with its size in points."""
    found = []
    for page in pypdf.PdfReader(pdf).pages:

        def note(text, placed, within, _font, size, width=page.mediabox.width):
            if 0 < placed[4] + placed[0] * within[4] < width:
                found.append((text.strip(), size * abs(placed[0] * within[0])))

        page.extract_text(visitor_text=note)
    return found


def test_what_cannot_be_shown_has_its_cell_named(report):
    warned = re.findall(r"Warning for report.ipynb: Cell (\d+) (.*)", report.said)
    assert len(warned) == len(LOST), report.said
    for number, start in enumerate(LOST.values(), 1):
        assert dict(warned)[str(number)].startswith(start), report.said


def test_pictures_and_long_lines_arrive_whole(report):
    page = BeautifulSoup((report.out / "report.html").read_bytes(), "html.parser")
    assert [picture["src"][:15] for picture in page.select("img")] == [
        *["data:image/png;"] * 3,
        "data:image/jpeg",
        "data:image/png;",
    ]
    assert page.select_one("img[width='200']") and not page.select("script, link")
    assert page.select_one("h3#The-end") and page.select_one(".jp-RenderedMarkdown .highlight .kd")
    pictures = {"notebooks/my sketch.png", "notebooks/photos/café.png", "drawings/plan.png"}
    assert pictures <= zipped(report.out).keys() and "left out of the zip" not in report.said

    pages = pypdf.PdfReader(report.out / "report.pdf").pages
    # A picture cut by a page break would be on two pages.
    assert sum(len(page.images) for page in pages) == 5
    text = "\n".join(page.extract_text() for page in pages)
    assert text.count("unbreakable") == 60 and "Rock --> Lizard" in text and "frac" not in text
    assert len(LONG_LINE) == 120 and LONG_LINE in text
    links = [note.get_object() for page in pages for note in page.get("/Annots", [])]
    assert any("/Dest" in link for link in links) and "file:" not in str(links)


def test_on_screen_a_long_line_keeps_its_columns_and_an_array_is_a_closed_box(report, page):
    page.goto((report.out / "report.html").as_uri())
    assert page.locator("pre", has_text=LONG_LINE).bounding_box()["height"] < 24
    box = page.locator("mtable", has_text="abcd")
    expect(box).to_have_css("border-bottom-style", "solid")
    assert box.locator("mtd").all_text_contents() == list("abcd")


@pytest.mark.parametrize("media", ["screen", "print"])
def test_a_record_leaves_no_gap(report, page, media):
    page.goto((report.out / "report.html").as_uri())
    page.emulate_media(media=media)
    recorded, plain = (
        page.locator(".jp-Cell", has_text=f"let {name}") for name in ("recorded", "plain")
    )
    assert recorded.bounding_box()["height"] == pytest.approx(plain.bounding_box()["height"])


def test_what_is_too_wide_is_fitted_alone(report):
    words = words_on_paper(report.out / "report.pdf")
    readable = " ".join(text for text, size in words if size >= 5)
    for end in [*LONG_NAMES, *(end for ends in TOO_WIDE.values() for end in ends)]:
        assert end in readable
    assert any("0.659" in text for text, _ in words), "what is tiny is still whole"
    # JupyterLab's 14 pixels at the page's zoom, as in a notebook with nothing wide.
    assert dict(words)["Plain words."] == pytest.approx(14 * 0.8 * 0.75, rel=0.01)


def test_markdown_reads_as_in_jupyterlab(report, page, tmp_path):
    save(tmp_path / "work/text.ipynb", list(map(markdown, AS_IN_JUPYTERLAB)))
    root = f"--ServerApp.root_dir={tmp_path / 'work'}"
    no_kernel = "--LabApp.notebook_starts_kernel=False"
    with serving(
        [sys.executable, "-m", "jupyterlab", "--allow-root", root, no_kernel], tmp_path, {}
    ) as lab:
        open_notebook(page, lab, "text.ipynb")
        cells = page.locator(".jp-RenderedMarkdown")
        expect(cells.last).to_contain_text("The end")
        expect(cells.filter(has_text="a cell short")).to_be_attached()
        expect(cells.filter(has_text="aligned")).to_have_count(0)
        theirs = cells.evaluate_all(OUTLINES)
    page.goto((report.out / "report.html").as_uri())
    ours = cells.evaluate_all(OUTLINES)[-len(AS_IN_JUPYTERLAB) - 1 : -1]
    assert ours == theirs

    letter, bar = (part.bounding_box() for part in page.locator("mover").first.locator("*").all())
    assert letter["y"] - (bar["y"] + bar["height"]) >= 1


def test_both_assignments_get_every_file(project, browser_path):
    """If this finds them out of date, run `cargo xtask refresh`."""
    # As git checks them out on Windows.
    for file in [*project.root.glob("src/**/*.rs"), *project.root.glob("boards/*")]:
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    said = project.submit(browser=browser_path)
    assert said.count("has no words of your own") == 2 and "check's table" not in said
    assert "passes 5 of 5 parts of rpsls" in said and "passes 7 of 7 parts of trapdoors" in said
    assert "placeholder" in said and "scripted" in said and "could not be checked" not in said
    assert "Cell" not in re.sub(".*(placeholder|scripted).*", "", said) and "chart" not in said
    for name in ("rpsls", "trapdoors"):
        saved = (project.notebooks / f"{name}.ipynb").read_bytes()
        assert (project.out / f"{name}.ipynb").read_bytes() == saved
        charts = sum("<img" in json.dumps(cell) for cell in json.loads(saved)["cells"])
        pages = pypdf.PdfReader(project.out / f"{name}.pdf").pages
        assert sum(len(page.images) for page in pages) == charts > 0

    # The zip holds both games' code, so handing in one can outdate the other's notebook.
    assert "handed in before" not in project.submit("trapdoors")
    with (project.root / "src/rpsls/game/rules.rs").open("a") as rules:
        rules.write("fn more() {}")
    assert "rpsls.ipynb, which was handed in before" in project.submit("trapdoors")


def test_no_zip_passes_through_the_folder_that_all_users_share(project, tmp_path, monkeypatch):
    shared, seen = tmp_path / "shared", set()
    shared.mkdir()
    monkeypatch.setenv("TMPDIR", str(shared))
    with ThreadPoolExecutor() as pool:
        said = pool.submit(project.submit, "rpsls")
        while not wait([said], timeout=0.01).done:
            seen.update(glob.glob("**/*.zip", root_dir=shared, recursive=True, include_hidden=True))
    assert "passes 5 of 5" in said.result() and not seen


def test_the_zip_holds_the_project_and_what_each_notebook_reads(project, tmp_path):
    root = project.root
    for name in [".cargo/credentials.toml", "docs/grades.md", "src/lib.rs~", "notebooks/c.csv"]:
        put(root / name)
    for link in ["src/link.rs", "notebooks/link.csv"]:
        (root / link).symlink_to(put(tmp_path / "secret.rs"))
    read = [f"notebooks/{name}" for name in ("x.csv", "data/b.csv", "data/run-1.txt")]
    for name in read:
        os.utime(put(root / name), (0, time.mktime((2024, 5, 6, 7, 8, 10, 0, 0, -1))))
    reading = 'f("./x.csv", "data/b.csv", "link.csv", "../.cargo/credentials.toml"); // "c.csv"'
    save(
        root / "notebooks/rpsls.ipynb", [code(reading), code('f(r#"data/run-1.txt"#, "{n}.csv");')]
    )

    said = project.submit("rpsls")
    for name in ["src/link.rs", "notebooks/link.csv", ".cargo/credentials.toml"]:
        assert f"{name} is left out of the zip" in said

    # Even a notebook that nbconvert refuses is handed in.
    save(root / "notebooks/odd.ipynb", [{"cell_type": "markdown"}])
    said = project.submit("odd.ipynb")
    assert "There is no new HTML or PDF" in said
    added = {*read, "notebooks/rpsls.ipynb", "notebooks/odd.ipynb"}
    assert set(re.findall(r"(?m)^  (\S+/\S+)$", said)) == added
    entries = zipped(project.out)
    own = {name for name in project.files if not name.startswith((".ci/", ".github", "notebooks/"))}
    assert entries.keys() == own | added
    assert entries["notebooks/x.csv"].date_time == (2024, 5, 6, 7, 8, 10)


def stand_in_browser(path, steps):
    """A program that runs `steps`, in which `write()` prints a PDF in two halves."""
    program = f"""#!{sys.executable}
import os, sys, time
pdf = next(a for a in sys.argv if a.startswith("--print-to-pdf=")).split("=", 1)[1]
def write(halves=(b"%PDF first half, ", b"second half %%EOF\\n")):
    for half in halves:
        with open(pdf, "ab") as file:
            file.write(half)
        time.sleep(0.3)
{steps}
"""
    put(path, program.encode()).chmod(0o755)
    return path


def running(program):
    processes = psutil.process_iter(["cmdline"])
    return [each for each in processes if str(program) in (each.info["cmdline"] or [])]


def test_if_one_browser_cannot_print_the_next_is_tried(project, tmp_path, monkeypatch):
    stand_in_browser(tmp_path / "bin/chromium", "sys.exit(1)")
    stand_in_browser(tmp_path / "bin/chromium-browser", "write()")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    said = project.submit(save(project.notebooks / "a.ipynb", [markdown("a")]), browser=None)
    assert "no PDF" not in said and b"second half" in (project.out / "a.pdf").read_bytes()


def test_a_full_disk_is_named_as_the_cause(project, tmp_path):
    work = save(project.notebooks / "a.ipynb", [markdown("a")])
    crashes = stand_in_browser(tmp_path / "browser", "sys.exit(1)")
    # First the browser runs out of room, and then the zip.
    for browser, room, cause in [
        (crashes, 5_000_000, "Could not write in"),
        ("none", 400_000, ".zip"),
    ]:
        said = project.submit(work, browser=browser, preexec_fn=limit_files(room), status=1)
        assert cause in said and "File too large" in said, said
        assert "Traceback" not in said and "PDF" not in said and not list(project.out.iterdir())


def limit_files(size):
    """For `preexec_fn`. Writing a larger file then fails, as it would on a full disk."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


def test_a_second_hand_in_waits_for_the_first_and_keeps_its_files(project, tmp_path):
    printing, go_on = tmp_path / "printing", tmp_path / "go on"
    steps = (
        f"open('{printing}', 'w')\nwhile not os.path.exists('{go_on}'): time.sleep(0.1)\nwrite()"
    )
    slow = stand_in_browser(tmp_path / "slow", steps)
    one, two = (save(project.notebooks / f"{name}.ipynb", [markdown(name)]) for name in "ab")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(project.submit, one, browser=slow)
        try:
            while not (printing.exists() or first.done()):
                time.sleep(0.1)
            second = project.start(two)
            has_waited = any("Waiting for another hand-in" in line for line in second.stdout)
        finally:
            go_on.touch()
        first.result()
    second.communicate()
    assert has_waited and second.returncode == 0
    assert {"notebooks/a.ipynb", "notebooks/b.ipynb"} <= zipped(project.out).keys()
    assert "-2" not in project.submit(one, two).replace(str(project.out), "")


def test_only_our_own_files_are_replaced_and_only_all_together(project, tmp_path):
    out, whole = project.out, b"%PDF first half, second half %%EOF\n"
    work = save(tmp_path / "work/work.ipynb", [markdown("older")])
    theirs = [put(out / "work.ipynb"), put(out / "work.pdf"), put(out / "work.html/inside")]
    theirs.append(put(out / "parlor-run-my-notes/inside"))
    # nbconvert takes seconds to start, and what the page shows does not matter here.
    page = '{"html": "<head></head>" + "words " * 50_000, "pictures": []}'
    put(
        project.root / "xtask/src/submit/page.py",
        f"import json; print(json.dumps({page}))".encode(),
    )

    def contents():
        return {file.name: file.is_file() and file.read_bytes() for file in out.iterdir()}

    stays_on = stand_in_browser(tmp_path / "chrome", "write(); time.sleep(600)")
    assert "work-2.ipynb, and work-2.pdf" in project.submit(work, browser=stays_on)
    assert not running(stays_on)
    before = contents()
    assert before["work-2.pdf"] == whole

    # Ctrl+C while the new version is printed.
    save(work, [markdown("newer")])
    press = f"os.killpg(os.getpgid(os.getppid()), {signal.SIGINT:d})"
    stubborn = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"
    presses = stand_in_browser(
        tmp_path / "slow", f"{stubborn}; os.fork() and {press}; time.sleep(60)"
    )
    project.submit(work, browser=presses, start_new_session=True, status=-signal.SIGINT)
    assert not psutil.wait_procs(running(presses), timeout=20)[1]
    assert contents().items() > before.items()

    # The disk has room for the notebook, but not for its page.
    said = project.submit(work, preexec_fn=limit_files(100_000), status=1)
    assert "No file was replaced" in said and contents() == before

    crashes = stand_in_browser(tmp_path / "broken", "write([b'%PDF half']); sys.exit(1)")
    said = project.submit(work, browser=crashes)
    assert "there is no PDF" in said and "work-2.pdf showed an earlier version" in said
    assert b"newer" in contents()["work-2.ipynb"] and "work-2.pdf" not in contents()

    relaunches = stand_in_browser(tmp_path / "edge", "os.fork() or (time.sleep(0.5), write())")
    project.submit(work, browser=relaunches)
    assert contents()["work-2.pdf"] == whole and contents().keys() == before.keys()
    assert all(file.read_bytes() == b"private" for file in theirs)
    ours = {"work-2.ipynb", "work-2.html", "work-2.pdf", "parlor.zip", ".parlor.json"}
    assert before.keys() == ours | {"work.ipynb", "work.pdf", "work.html", "parlor-run-my-notes"}
