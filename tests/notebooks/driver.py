"""Drives a real Jupyter kernel, for the tests and the benchmarks."""

import json
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "xtask"), str(ROOT / "xtask/src/submit")]

from jupyter_client.manager import KernelManager  # noqa: E402
from proxy.client import START_SECONDS, Answer, Client, Run  # noqa: E402

NOTEBOOKS = ROOT / "notebooks"
CACHE = Path(os.environ.get("PARLOR_CACHE", "")) / "parlor"
LOAD = ':dep parlor = { path = ".." }\nuse parlor::prelude::*;'
CHART = '<img src="data:image/png;base64,'
CELL_TIME_LIMIT = 1200


@dataclass
class Result:
    """The outputs of one cell, sorted by kind."""

    status: str = ""
    stdout: str = ""
    stderr: str = ""
    error: str = ""
    # The proxy's notes under the cell.
    notes: list[str] = field(default_factory=list)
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
        return "" if self.status == "ok" else self.error or self.status

    @classmethod
    def of(cls, run: Run) -> Self:
        result = cls(run.status)
        for output in run.outputs:
            if (name := output.get("name")) in ("stdout", "stderr"):
                setattr(result, name, getattr(result, name) + output["text"])
            elif output["output_type"] == "error":
                result.error += "\n".join(output["traceback"]) + "\n"
            elif output["output_type"] == "execute_result":
                result.data |= output["data"]
            elif output["output_type"] == "display_data":
                result.notes += output["data"].values()
        result.error = result.error.removesuffix("\n")
        return result


def read_notebook(name: str) -> Any:
    return json.loads((NOTEBOOKS / name).read_text(encoding="utf-8"))


def code_cells(name: str) -> list[str]:
    cells = read_notebook(name)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


class ManagerWithSpare(KernelManager):
    """Keeps a spare kernel as `cargo lab` does, but without a JupyterLab."""

    def start_kernel(self, **options: Any) -> None:
        # It is imported only here, because it imports JupyterLab's server, which is slow.
        from src.lab.spare_kernel import SpareProvisioner

        self.provisioner = SpareProvisioner(kernel_spec=self.kernel_spec, parent=self)
        super().start_kernel(**options)

    def spare(self) -> Any:
        return type(self.provisioner).spare.process  # type: ignore[union-attr]

    def shutdown_kernel(self, now: bool = False, restart: bool = False) -> None:
        self.spare().communicate()
        type(self.provisioner).spare = None  # type: ignore[union-attr]
        super().shutdown_kernel(now, restart)


class ClientWithSpare(Client):
    manager_class = ManagerWithSpare


class Kernel:
    def __init__(
        self,
        name: str = "rust",
        folder: Path = NOTEBOOKS,
        env: Mapping[str, str] | None = None,
        specs: Path | None = None,
        with_spare: bool = False,
    ) -> None:
        self.terminal = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self.connection = (ClientWithSpare if with_spare else Client)(
            name,
            str(specs) if specs else None,
            cwd=str(folder),
            env={**os.environ, **(env or {})},
            stderr=self.terminal,
        )
        self.manager, self.client = self.connection.manager, self.connection.channels

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()
        self.terminal.close()

    def restart(self) -> None:
        self.manager.restart_kernel()
        self.client.wait_for_ready(timeout=START_SECONDS)

    def compiled(self) -> list[str]:
        """Returns the crates that this kernel has compiled, as evcxr printed them to its stderr.

        evcxr leaves out names with a hyphen. Compiling one of those still shows, because parlor is
        then compiled too.
        """
        self.terminal.seek(0)
        stderr = self.terminal.read().decode(errors="replace")
        return re.findall(r"Compiling (\w+) v", stderr)

    def build_folder(self) -> Path:
        return Path(self.run(":last_compile_dir").text.strip().strip('"'))

    def leave_parlor_unoptimized(self) -> None:
        """Makes this kernel compile parlor unoptimized, which saves a minute for a copy of it."""
        profile = self.build_folder().parent / ".cargo/config.toml"
        optimized, settings = "parlor = { opt-level = 3", profile.read_text()
        assert optimized in settings
        profile.write_text(settings.replace(optimized, "parlor = { opt-level = 0"))

    def attempt(self, code: str, answer: Callable[[str], str] | None = None) -> Result:
        """Runs a cell. Without `answer`, stdin is not allowed, as under nbconvert."""
        prompts, started = [], time.perf_counter()

        def ask(prompt: str) -> Answer:
            assert answer
            prompts.append(prompt)
            return Answer(answer(prompt))

        result = Result.of(self.connection.run(code, CELL_TIME_LIMIT, ask if answer else None))
        result.prompts, result.seconds = prompts, time.perf_counter() - started
        return result

    def outcome(self, request: str) -> Result:
        """The result of a cell sent with `client.execute`, whose messages are still unread."""
        return Result.of(self.connection.follow(request, CELL_TIME_LIMIT))

    def run(self, code: str, answer: Callable[[str], str] | None = None) -> Result:
        """Like `attempt`, but the cell must succeed."""
        result = self.attempt(code, answer)
        if result.failure:
            raise RuntimeError(f"{code}\nfailed with\n{result.failure}")
        return result
