"""Stops Run All at a cell that fails.

evcxr runs every cell that it has been sent, so it is sent one at a time. Other filters may change a
cell, run it again or refuse it, so this one reports to the front end what runs, and numbers it.
"""

from __future__ import annotations

from collections import deque

from proxy.chain import Filter
from proxy.messages import Json, Message


class RunAll(Filter):
    def __init__(self) -> None:
        self.waiting: deque[Message] = deque()
        self.running: Message | None = None
        # The cells of the latest Run All. A cell that is sent twice begins another.
        self.latest_run: set[str] = set()
        # The requests with which those other runs begin.
        self.run_starts: set[str] = set()
        self.count = 0
        self.first_error: Json = {}

    def from_front(self, message: Message) -> None:
        if message.kind == "execute_request":
            self.enqueue(message)
            self.run_next()
        else:
            self.to_kernel(message)

    def enqueue(self, cell: Message) -> None:
        if not self.running:
            self.latest_run.clear()
        if cell_id(cell) in self.latest_run:
            self.latest_run.clear()
            self.run_starts.add(cell.id)
        self.latest_run.add(cell_id(cell))
        self.waiting.append(cell)

    def run_next(self) -> None:
        if self.running or not self.waiting:
            return
        self.running = cell = self.waiting.popleft()
        self.count += 1
        self.first_error = {}
        self.to_front(cell.output("status", execution_state="busy"))
        self.to_front(cell.output("execute_input", code=cell.code, execution_count=self.count))
        self.to_kernel(cell)

    def from_kernel(self, message: Message) -> None:
        if message.parent.get("msg_type") != "execute_request":
            self.to_front(message)
        elif message.kind == "execute_reply" and self.running:
            self.finish(self.running, message.content["status"])
        elif message.kind == "execute_result":
            self.to_front(message.but(execution_count=self.count))
        elif message.kind not in ("status", "execute_input"):
            if message.kind == "error":
                self.first_error = self.first_error or message.content
            self.to_front(message)

    def finish(self, cell: Message, status: str) -> None:
        details: Json = {"user_expressions": {}, "payload": []}
        if status == "error":
            details = {"ename": "Error", "evalue": "", "traceback": [], **self.first_error}
        self.to_front(cell.reply(status=status, execution_count=self.count, **details))
        self.to_front(cell.output("status", execution_state="idle"))
        self.running = None
        if status == "error" and cell.content.get("stop_on_error", True):
            self.abort_after(cell)
        self.run_next()

    def abort_after(self, failed: Message) -> None:
        # If the failed cell was sent again, the front end shows only that later attempt. The run
        # that has it must go on, or no error would be seen.
        is_sent_again = any(cell_id(cell) == cell_id(failed) for cell in self.waiting)
        while self.waiting and not (is_sent_again and self.waiting[0].id in self.run_starts):
            aborted = self.waiting.popleft()
            self.to_front(aborted.output("status", execution_state="busy"))
            self.to_front(aborted.reply(status="aborted"))
            self.to_front(aborted.output("status", execution_state="idle"))

    def flush(self) -> None:
        while self.waiting:
            self.to_kernel(self.waiting.popleft())


def cell_id(request: Message) -> str:
    """JupyterLab and VS Code say which cell a request is for. With others, its code must do."""
    return str(request.metadata.get("cellId", request.code))
