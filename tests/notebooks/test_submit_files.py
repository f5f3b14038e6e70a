"""The files that `cargo submit` writes. These tests have no kernel, and so skip its check."""

import base64
import json
import os
import re
import struct
import subprocess
import sys
import time
import zlib
from pathlib import Path

import psutil
import pypdf
import pytest
from bs4 import BeautifulSoup

from tests.notebooks.driver import ROOT
from tests.notebooks.handing_in import code, copy_project, markdown, save, stream, zipped

# Markdown, and the text that JupyterLab shows for it, with ∎ for each formula.
TYPESETTING = {
    r"A tie has chance $\frac{1}{5}$.": "A tie has chance ∎.",
    r"$a_1 * b_1$ and $a_2 * b_2 < c$": "∎ and ∎",
    "So\n$$\nx\n- y\n$$\nholds.": "So ∎ holds.",
    "\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}": "∎",
    r"\\(x\\) and \\[y\\], not \(z\)": "∎ and ∎, not (z)",
    "It costs $5.\n\nOr $6.": "It costs $5. Or $6.",
    "From $5 to $6.": "From ∎6.",
    r"From \\$5 to \\$6.": "From $5 to $6.",
    # Markdown takes one backslash away before MathJax looks.
    r"From \$5 to \$6.": "From ∎6.",
    r"Only \$5, or **\$6**.": "Only $5, or $6.",
    "`$a$` and `$b`, $c$": "$a$ and $b, ∎",
    "```\n$a$\n```\n\n    $b$": "$a$ $b$",
    "| a | b |\n|---|---|\n| $|x|$ | $5 |": "a b ∎ $5",
    r"$\text{if $x$}$ @@0@@": "∎ @@0@@",
    '<span class="mathjax_ignore">$a$</span>': "$a$",
}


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


@pytest.fixture
def project(tmp_path):
    copy_project(tmp_path / "parlor")
    return tmp_path / "parlor"


@pytest.fixture
def submit(project, tmp_path):
    """Runs in the copy of the project, with a cache that has Jupyter and nothing else."""
    put(tmp_path / "cache/parlor/setup.lock", b"")
    (tmp_path / "cache/parlor/python").symlink_to(sys.prefix)

    def run(*arguments, browser="none"):
        env = {"CARGO_MANIFEST_DIR": project / "xtask", "PARLOR_CACHE": tmp_path / "cache"}
        command = [Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/xtask"]
        done = subprocess.run(
            [*command, "submit", *arguments],
            cwd=project,
            env=os.environ | env | {"PARLOR_BROWSER": browser},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_a_write_up_arrives_as_it_looked(submit, project, browser_path):
    folder, out = project / "notebooks", project / "hand-in"
    put(folder / "my sketch.png", png(300, 100))
    put(folder / "photos/café.png", png(900, 4000))
    pasted = {"image.png": {"image/png": base64.b64encode(png(400, 100)).decode()}}
    cells = [
        *map(markdown, TYPESETTING),
        markdown("![sketch](my%20sketch.png) ![tall](photos/café.png)"),
        markdown('<img src="attachment:image.png" width="200">', attachments=pasted),
        code("story", stream("stdout", "unbreakable " * 60), stream("stderr", "Compiling a v1\n")),
    ]
    lost = {
        "```mermaid\ngraph LR\n  Rock --> Lizard\n```": "has a Mermaid diagram",
        r"$\nosuch{x}$": r"has a formula, `\nosuch{x}`",
        "![](gone.png)": 'has a picture, "gone.png"',
        "![](attachment:gone.png)": 'has a picture, "attachment:gone.png"',
        "<video></video><script>document.body.remove()</script>": "has a <video>",
        # No font has a code that Unicode has not assigned.
        "Zoë \u0378": "has letters that the PDF shows as boxes: \u0378.",
    }
    save(folder / "report.ipynb", [*cells, *map(markdown, lost)])
    said = submit("report.ipynb", browser=browser_path)
    warned = re.findall(r"Warning for report.ipynb: Cell (\d+) (.*)", said)
    assert len(warned) == len(lost), said
    for number, start in enumerate(lost.values(), len(cells) + 1):
        assert dict(warned)[str(number)].startswith(start), said

    page = BeautifulSoup((out / "report.html").read_bytes(), "html.parser")
    for formula in page.select("math"):
        formula.replace_with("∎")
    shown = [" ".join(cell.text.split()) for cell in page.select(".jp-RenderedMarkdown")]
    assert shown[: len(TYPESETTING)] == list(TYPESETTING.values())
    assert [picture["src"][:15] for picture in page.select("img")] == ["data:image/png;"] * 3
    assert page.select_one("img[width='200']") and not page.select("script, link")
    assert {"notebooks/my sketch.png", "notebooks/photos/café.png"} <= zipped(out).keys()

    pages = pypdf.PdfReader(out / "report.pdf").pages
    # A picture cut by a page break would be on two pages.
    assert sum(len(page.images) for page in pages) == 3
    text = "\n".join(page.extract_text() for page in pages)
    assert text.count("unbreakable") == 60 and "Rock --> Lizard" in text
    assert "frac" not in text and "Compiling" not in text


def test_both_assignments_get_every_file(submit, project, browser_path):
    said = submit(browser=browser_path)
    assert "placeholder" in said and "scripted" in said and "no kernel is set up" in said
    assert "Cell" not in re.sub(".*(placeholder|scripted).*", "", said) and "chart" not in said
    for name in ("rpsls", "trapdoors"):
        saved = (project / f"notebooks/{name}.ipynb").read_bytes()
        assert (project / f"hand-in/{name}.ipynb").read_bytes() == saved
        charts = sum("<img" in json.dumps(cell) for cell in json.loads(saved)["cells"])
        pages = pypdf.PdfReader(project / f"hand-in/{name}.pdf").pages
        assert sum(len(page.images) for page in pages) == charts > 0


def test_the_zip_holds_the_project_and_what_each_notebook_reads(submit, project, tmp_path):
    names = copy_project(project)
    for name in [".cargo/credentials.toml", "docs/grades.md", "src/lib.rs~", "notebooks/c.csv"]:
        put(project / name)
    for link in ["src/link.rs", "notebooks/link.csv"]:
        (project / link).symlink_to(put(tmp_path / "secret.rs"))
    read = [f"notebooks/{name}" for name in ("x.csv", "data/b.csv", "data/run-1.txt")]
    for name in read:
        os.utime(put(project / name), (0, time.mktime((2024, 5, 6, 7, 8, 10, 0, 0, -1))))
    reading = 'f("./x.csv", "data/b.csv", "link.csv", "../.cargo/credentials.toml"); // "c.csv"'
    save(project / "notebooks/rpsls.ipynb", [code(reading), code('format!("data/run-{n}.txt");')])

    said = submit("rpsls.ipynb")
    for name in ["src/link.rs", "notebooks/link.csv", ".cargo/credentials.toml"]:
        assert f"{name} is left out of the zip" in said
    said = submit("trapdoors.ipynb")
    added = {*read, "notebooks/rpsls.ipynb", "notebooks/trapdoors.ipynb"}
    assert set(re.findall(r"(?m)^  (\S+/\S+)$", said)) == added
    entries = zipped(project / "hand-in")
    own = {name for name in names if not name.startswith((".ci/", ".git", "notebooks/"))}
    assert entries.keys() == own | added
    assert entries["notebooks/x.csv"].date_time == (2024, 5, 6, 7, 8, 10)


def test_a_notebook_that_nbconvert_refuses_is_still_handed_in(submit, project):
    save(project / "notebooks/odd.ipynb", [{"cell_type": "markdown"}])
    assert "There is no new HTML or PDF" in submit("odd.ipynb")
    assert "notebooks/odd.ipynb" in zipped(project / "hand-in")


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


def test_only_our_own_files_are_replaced_and_only_by_finished_ones(submit, project, tmp_path):
    out, whole = project / "hand-in", b"%PDF first half, second half %%EOF\n"
    older = save(tmp_path / "older/work.ipynb", [markdown("older")])
    theirs = [put(out / "work.ipynb"), put(out / "work.pdf"), put(out / "work.html/inside")]

    stays_on = stand_in_browser(tmp_path / "chrome", "write(); time.sleep(600)")
    assert "work-2.ipynb, and work-2.pdf" in submit(older, browser=stays_on)
    assert (out / "work-2.pdf").read_bytes() == whole
    assert not [
        child
        for child in psutil.process_iter(["cmdline"])
        if str(stays_on) in (child.info["cmdline"] or [])
    ]

    crashes = stand_in_browser(tmp_path / "broken", "write([b'%PDF half']); sys.exit(1)")
    assert "there is no PDF" in submit(older, browser=crashes)
    assert (out / "work-2.pdf").read_bytes() == whole

    (out / "work-2.pdf").unlink()
    relaunches = stand_in_browser(tmp_path / "edge", "os.fork() or (time.sleep(1), write())")
    submit(older, browser=relaunches)
    assert (out / "work-2.pdf").read_bytes() == whole
    assert all(file.read_bytes() == b"private" for file in theirs)
    ours = {"work-2.ipynb", "work-2.html", "work-2.pdf", "parlor.zip", ".parlor.json"}
    assert {file.name for file in out.iterdir()} == ours | {"work.ipynb", "work.pdf", "work.html"}
