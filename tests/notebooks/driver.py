"""Drives a real Jupyter kernel, for the tests and the benchmarks."""

import json
import os
import queue
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = ROOT / "notebooks"
CACHE = Path(os.environ.get("PARLOR_CACHE", "")) / "parlor"
LOAD = ':dep parlor = { path = ".." }\nuse parlor::prelude::*;'
# Gives each cell a copy of polars of its own, as a stock kernel does, and ours outside Linux.
LINK_AS_STOCK = ":build_env RUSTC_WRAPPER="
CHART = '<img src="data:image/png;base64,'
CELL_TIME_LIMIT = 1200
# evcxr can report a cell as done a moment before its last lines arrive.
LATE_OUTPUT_WAIT = 0.02


@dataclass
class Result:
    """What one cell did."""

    stdout: str = ""
    stderr: str = ""
    error: str = ""
    data: dict[str, str] = field(default_factory=dict)
    prompts: list[str] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def text(self) -> str:
        return self.stdout + self.data.get("text/plain", "")

    @property
    def chart(self) -> str:
        """The chart's PNG in base64, or nothing."""
        return self.data.get("text/html", "").partition(CHART)[2].partition('"')[0]

    @property
    def failure(self) -> str:
        """The kernel reports a panic or a `?` error only on stderr, beside cargo's notices."""
        lines = self.stderr.splitlines()
        return self.error + "\n".join(x for x in lines if not x.lstrip().startswith("Compiling "))

    def add(self, kind: str, content: dict[str, Any]) -> None:
        if kind == "stream":
            setattr(self, content["name"], getattr(self, content["name"]) + content["text"])
        elif kind == "error":
            self.error += "\n".join(content["traceback"])
        elif kind in ("execute_result", "display_data"):
            self.data |= content["data"]


def read_notebook(name: str) -> Any:
    return json.loads((NOTEBOOKS / name).read_text(encoding="utf-8"))


def code_cells(name: str) -> list[str]:
    cells = read_notebook(name)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


class Kernel:
    def __init__(
        self,
        name: str = "rust",
        folder: Path = NOTEBOOKS,
        env: Mapping[str, str] | None = None,
        specs: Path | None = None,
    ) -> None:
        finder = KernelSpecManager(kernel_dirs=[str(specs)]) if specs else KernelSpecManager()
        self.manager = KernelManager(kernel_name=name, kernel_spec_manager=finder)
        self.terminal = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self.manager.start_kernel(
            cwd=str(folder),
            env={**os.environ, **(env or {})},
            stdout=subprocess.DEVNULL,
            stderr=self.terminal,
        )
        self.client = self.manager.blocking_client()
        self.client.start_channels()
        self.client.wait_for_ready(timeout=300)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)
        self.terminal.close()

    def compiled(self) -> list[str]:
        """The crates that cells have had compiled. evcxr tells the terminal, never a cell.

        It leaves out names with a hyphen, but parlor is compiled again after any of them.
        """
        self.terminal.seek(0)
        said = self.terminal.read().decode(errors="replace")
        return re.findall(r"Compiling (\w+) v", said)

    def attempt(self, code: str, answer: Callable[[str], str] | None = None) -> Result:
        """Runs a cell. Without `answer`, stdin is not allowed, as under nbconvert."""
        result, started = Result(), time.perf_counter()

        def on_prompt(message: dict[str, Any]) -> None:
            assert answer
            result.prompts.append(message["content"]["prompt"])
            self.client.input(answer(result.prompts[-1]))

        self.client.execute_interactive(
            code,
            allow_stdin=answer is not None,
            timeout=CELL_TIME_LIMIT,
            output_hook=lambda message: result.add(message["msg_type"], message["content"]),
            stdin_hook=on_prompt,
        )
        result.seconds = time.perf_counter() - started
        try:
            while message := self.client.get_iopub_msg(timeout=LATE_OUTPUT_WAIT):
                result.add(message["msg_type"], message["content"])
        except queue.Empty:
            pass
        return result

    def run(self, code: str, answer: Callable[[str], str] | None = None) -> Result:
        """Like `attempt`, but the cell must succeed."""
        result = self.attempt(code, answer)
        if result.failure:
            raise RuntimeError(f"{code}\nfailed with\n{result.failure}")
        return result
