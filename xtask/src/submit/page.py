"""Exports a notebook as HTML with nbconvert, and makes it need no network, script or other file.

The script runs in the notebook's folder, and reads on stdin a notebook whose Markdown is already
HTML. It writes JSON: the `html`, the files of its `pictures`, `warnings`, and the `texts` that may
hold formulas. In the HTML, a <!--text--> stands for each of those texts, which `page.rs` typesets.
"""

# ruff: noqa: E402
import base64
import html
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

# nbformat would load these optional packages, for checks that no notebook needs. That takes longer
# than making the page, so they are made to look absent.
sys.modules.update(dict.fromkeys(["rfc3987_syntax", "isoduration"], None))  # type: ignore[arg-type]

import nbformat
from bs4 import BeautifulSoup, Comment, Tag
from nbconvert.exporters.html import HTMLExporter
from nbconvert.filters.highlight import Highlight2HTML

PICTURE_TYPES = {
    f".{kind}": f"image/{kind}" for kind in ("png", "apng", "gif", "webp", "avif", "bmp")
}
PICTURE_TYPES |= dict.fromkeys([".jpg", ".jpeg", ".jpe", ".jfif", ".pjpeg", ".pjp"], "image/jpeg")
PICTURE_TYPES |= {".svg": "image/svg+xml", ".ico": "image/x-icon"}
NOT_TYPESET = "pre, code, textarea, math, svg, .jp-InputPrompt, .mathjax_ignore, .tex2jax_ignore"


def parse(markup: str) -> BeautifulSoup:
    # A browser takes </br> for <br>, and Python's parser would drop it.
    return BeautifulSoup(re.sub(r"(?i)</br\s*/?>", "<br/>", markup), "html.parser")


def finish_markdown(rendered: str) -> str:
    """Adds syntax colouring and heading IDs to the HTML of a Markdown cell.

    Parsing also closes any tag that was left open, which would otherwise swallow the cells below.
    """
    soup = parse(rendered)
    for block in soup.select("pre:has(> code[class^='language-'])"):
        language = block.select("code")[0]["class"][0].removeprefix("language-").split(",")[0]
        if language != "mermaid":
            block.replace_with(parse(Highlight2HTML()(block.text, language)))
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        heading.attrs.setdefault("id", heading.text.replace(" ", "-"))
    return str(soup)


def export(notebook: Any) -> str:
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = str(number)
        if cell.cell_type == "code":
            # Drop outputs that hold only metadata, since each would leave a gap on the page.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
        if cell.cell_type == "raw":
            cell.cell_type, cell.source = "markdown", f"<pre>{html.escape(cell.source)}</pre>"
    exporter = HTMLExporter(
        filters={"markdown2html": finish_markdown, "strip_files_prefix": lambda text: text},
        preprocessors=["nbconvert.preprocessors.CoalesceStreamsPreprocessor"],
        exclude_output_stdin=False,
    )
    return exporter.from_notebook_node(notebook, {"metadata": {"name": sys.argv[1]}})[0]


class Page:
    def __init__(self, notebook: Any) -> None:
        self.soup = parse(export(notebook))
        self.texts: list[dict[str, object]] = []
        self.pictures: list[str] = []
        self.warnings: list[str] = []
        # Scripts and styles are removed, as JupyterLab does in a notebook that it does not trust.
        for tag in self.soup.select("script, main :is(style, link, meta, base)"):
            tag.extract()
        for comment in self.soup.find_all(string=lambda text: isinstance(text, Comment)):
            comment.extract()
        by_id = {tag["id"]: tag for tag in self.soup.find_all("div", class_="jp-Cell", id=True)}
        for number, cell in enumerate(notebook.cells, 1):
            if shown := by_id.get(f"cell-id={number}"):
                self.mark_texts(shown, number)
                lost = [*self.embed_pictures(shown, cell), *self.replace_live_parts(shown)]
                self.warnings += [f"Cell {number} {text}" for text in lost]

    def mark_texts(self, shown: Tag, number: int) -> None:
        left_alone = {id(tag) for tag in shown.select(NOT_TYPESET)}
        for text in shown.find_all(string=True):
            may_hold_formula = "$" in text or "\\" in text
            if may_hold_formula and not any(id(parent) in left_alone for parent in text.parents):
                self.texts.append({"cell": number, "text": str(text)})
                text.replace_with(Comment("text"))

    def embed_pictures(self, shown: Tag, cell: Any) -> Iterator[str]:
        for picture in shown.select("img:not([src^='data:'])"):
            address = str(picture.get("src", ""))
            try:
                picture["src"] = self.data_of(address, cell.get("attachments", {}))
            except (OSError, ValueError) as error:
                why = getattr(error, "strerror", error)
                picture.replace_with(f"[picture: {unquote(address)}]")
                yield f'has a picture, "{unquote(address)}", that is left out: {why}.'

    def data_of(self, address: str, attachments: dict[str, dict[str, str]]) -> str:
        parts = urlsplit(address)
        if parts.scheme == "attachment":
            name = address.partition(":")[2]
            for kind, data in (attachments.get(name) or attachments.get(unquote(name), {})).items():
                return f"data:{kind};base64,{data}"
            raise ValueError("it is not in this cell. Paste it again")
        # On Windows, the `C:` of a path looks like the scheme of a URL.
        has_drive = len(parts.scheme) == 1 and bool(Path(address).drive)
        if (parts.scheme or parts.netloc) and not has_drive:
            raise ValueError("it is not a file of the project. Save it beside the notebook")
        file = Path(unquote(address if has_drive else parts.path))
        if file.suffix.lower() not in PICTURE_TYPES:
            raise ValueError("browsers do not show its format. Save it as PNG or JPEG")
        data = base64.b64encode(file.read_bytes()).decode()
        self.pictures.append(str(file))
        return f"data:{PICTURE_TYPES[file.suffix.lower()]};base64,{data}"

    def replace_live_parts(self, shown: Tag) -> Iterator[str]:
        if shown.select(".language-mermaid"):
            yield "has a Mermaid diagram, of which only the source is shown. Add a picture of it."
        for player in shown.select("video, audio, iframe, object, embed"):
            player.replace_with(f"[{player.name}]")
            yield f"has a <{player.name}>, which is left out. Add a picture or a link."
        # Expand collapsed `<details>` sections, since a reader of the PDF cannot click on them.
        for folded in shown.select("details"):
            folded["open"] = ""


if __name__ == "__main__":
    page = Page(nbformat.reads(sys.stdin.read(), as_version=4))
    found = {"texts": page.texts, "pictures": page.pictures, "warnings": page.warnings}
    json.dump({"html": str(page.soup), **found}, sys.stdout)
