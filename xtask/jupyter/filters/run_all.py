"""Stops Run All at a cell that fails.

The kernel runs every cell that it has been sent, so it is sent one at a time. It also calls a cell
"ok" that a panic or a `?` cut short. Such a cell has written to stderr and given no result, so a
cell that has no result of its own is made to give one as its last step.
"""

from collections import deque
from dataclasses import dataclass

from filters.filter import Filter, Line, Message, kind, own_id, parent_id
from pygments.lexers.rust import RustLexer  # type: ignore[import-untyped]
from pygments.token import Comment, Punctuation, String  # type: ignore[import-untyped]

END = "application/x-parlor-end"
LAST_STEP = f'\nprintln!("EVCXR_BEGIN_CONTENT {END}\\nEVCXR_END_CONTENT");'
# A cell's outputs travel apart from its reply, and can be behind it by this many seconds.
STRAGGLERS = 0.1


def ends_in_statement(code: str) -> bool:
    """False where brackets are left open, so that the error shows only the student's own code."""
    rust = "\n".join(line for line in code.splitlines() if not line.startswith((":", "!")))
    tokens = [
        (sort, text)
        for sort, text in RustLexer().get_tokens(rust)
        if text.strip() and sort not in Comment and sort not in String.Doc
    ]
    marks = "".join(text for sort, text in tokens if sort in Punctuation)
    is_closed = all(marks.count(left) == marks.count(right) for left, right in ("()", "{}"))
    return is_closed and tokens[-1:] == [(Punctuation, ";")]


@dataclass
class Running:
    request: Message
    complained: bool = False
    reached_end: bool = False
    reply: Message | None = None


class RunAll(Filter):
    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.waiting: deque[Message] = deque()
        self.running: Running | None = None

    def takes_from_page(self, message: Message) -> bool:
        if kind(message) != "execute_request":
            return False
        if ends_in_statement(message["content"]["code"]):
            message["content"]["code"] += LAST_STEP
        self.waiting.append(message)
        self.send_next()
        return True

    def send_next(self) -> None:
        if self.running is None and self.waiting:
            self.running = Running(self.waiting.popleft())
            self.line.to_kernel(self.running.request)

    def takes_from_kernel(self, message: Message) -> bool:
        cell, content = self.running, message["content"]
        if kind(message) == "execute_result" and content["data"].pop(END, None) is not None:
            if content["data"]:
                self.line.to_page(message)
            if cell:
                cell.reached_end = True
            return True
        if cell is None or parent_id(message) != own_id(cell.request):
            return False
        if kind(message) == "execute_result":
            cell.reached_end = True
        elif kind(message) == "stream" and content["name"] == "stderr":
            cell.complained = True
        elif kind(message) == "execute_reply":
            cell.reply = message
            self.line.later(0 if cell.reached_end else STRAGGLERS, lambda: self.finish(cell))
            return True
        return False

    def finish(self, cell: Running) -> None:
        if cell is not self.running or cell.reply is None:
            return
        content = cell.reply["content"]
        if cell.complained and not cell.reached_end:
            content["status"] = "error"
        if content["status"] == "error":
            content |= {"ename": "Error", "evalue": "", "traceback": []}
        self.line.to_page(cell.reply)
        self.running = None
        if content["status"] == "error" and cell.request["content"].get("stop_on_error", True):
            while self.waiting:
                self.call_off(self.waiting.popleft())
        self.send_next()

    def call_off(self, request: Message) -> None:
        for channel, name, content in [
            ("shell", "execute_reply", {"status": "aborted"}),
            ("iopub", "status", {"execution_state": "idle"}),
        ]:
            self.line.to_page(self.line.compose(channel, name, content, request))

    def let_go(self) -> None:
        if self.running and self.running.reply:
            self.line.to_page(self.running.reply)
        while self.waiting:
            self.line.to_kernel(self.waiting.popleft())
