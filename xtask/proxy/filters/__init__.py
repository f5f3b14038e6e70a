"""The filters that the proxy applies to the messages between the front end and evcxr."""

from __future__ import annotations

from proxy.chain import Filter, Work
from proxy.filters.cell_queue import CellQueue
from proxy.filters.changed_types import ChangedTypes
from proxy.filters.compile_errors import CompileErrors
from proxy.filters.completions import Completions
from proxy.filters.definitions import Definitions
from proxy.filters.ending import Ending
from proxy.filters.failures import Failures
from proxy.filters.hints import Hints
from proxy.filters.interrupts import Interrupts
from proxy.filters.lines import Lines
from proxy.filters.partial_lines import PartialLines
from proxy.filters.progress import Progress
from proxy.filters.prompts import Prompts
from proxy.filters.record import Record
from proxy.filters.standard_input import StandardInput
from proxy.filters.warnings import Warnings


def all_filters(restart_evcxr: Work) -> list[Filter]:
    """Requests pass through the filters in this order, and evcxr's output in the reverse order."""
    return [
        Completions(),
        CellQueue(),
        Record(),
        Hints(),
        StandardInput(),
        ChangedTypes(),
        Definitions(),
        Interrupts(restart_evcxr),
        Lines(),
        Progress(),
        Failures(),
        CompileErrors(),
        PartialLines(),
        Warnings(),
        Ending(),
        Prompts(),
    ]
