"""Refuses a cell that uses a variable from before a struct or an enum in `src/` was changed.

evcxr notices if a variable's own type is redefined, but not if a type inside that one is. It would
then read the old bytes by the new layout, and show nonsense.
"""

from __future__ import annotations

from pathlib import Path

from proxy.chain import CellFilter
from proxy.messages import Message
from proxy.record import code, sources


class ChangedTypes(CellFilter):
    def __init__(self) -> None:
        # The path of each crate that a cell has loaded with evcxr's `:dep` command, by crate name.
        self.crates: dict[str, str] = {}
        # For each notebook variable, how the library's structs and enums were defined when it was
        # set.
        self.variables: dict[str, dict[tuple[Path, str], str]] = {}

    def begin(self, cell: Message) -> None:
        self.crates |= sources.crates(cell.code)
        self.types: dict[tuple[Path, str], str] = {}
        for path in self.crates.values():
            self.types |= sources.types(Path(path))
        for variable in sorted(code.names_used(cell.code) & self.variables.keys()):
            for (file, name), definition in self.variables[variable].items():
                if self.types.get((file, name), definition) != definition:
                    self.refuse(
                        cell,
                        f"The type `{name}` has changed since `{variable}` was set, so this cell "
                        "was not run.\nChoose Run ▸ Restart Kernel and Run All Cells.",
                    )
                    return
        self.to_kernel(cell)

    def end(self, cell: Message, reply: Message) -> None:
        if reply.content["status"] == "ok":
            self.variables |= dict.fromkeys(code.variables_set(cell.code), self.types)
        self.to_front(reply)
