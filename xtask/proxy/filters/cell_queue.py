"""Sends cells to evcxr one at a time, and drops the requests to run a cell that are obsolete.

1. If the user runs a cell twice, the front end shows only the second run. So the first run is
   dropped if it is still queued. If it has started and prompts the user for input, it is cancelled,
   and the cells that were queued behind that prompt are dropped too.
2. When the user interrupts the kernel, or the latest run of a cell fails, all queued cells are
   dropped.

Other filters may change a cell, run it again or refuse it. So it is this filter, and not evcxr,
that tells the front end which cell is running and what its number is.
"""

from __future__ import annotations

from collections import deque

from proxy.chain import Filter
from proxy.messages import Json, Message, own_request

# A special answer to an input prompt. It makes the library's `ask` function end the cell, without
# losing the notebook's variables. See src/base/console/ask.rs.
CANCEL = "\x18"
BEHIND_A_QUESTION = (
    "Another cell is waiting for your answer. If its box is gone, run that cell again,\n"
    "or choose Kernel ▸ Interrupt Kernel."
)


class Running:
    """The request that evcxr is working on."""

    def __init__(self, request: Message) -> None:
        self.request = request
        self.shows_errors_under = request
        self.first_error: Json = {}
        # The input prompt to which the cell is awaiting an answer, if any.
        self.question: Message | None = None
        # The requests that were queued when this cell prompted for input, as in a Run All.
        self.behind_question: list[Message] = []
        self.was_cancelled = False


class CellQueue(Filter):
    def __init__(self) -> None:
        # The requests to run cells, in order. A request that will not be run, as after an
        # interrupt, stays here until its turn, so that the replies keep their order.
        self.queued: deque[Message] = deque()
        # The latest request to run each cell, by the cell's ID. Any other request is not run.
        self.wanted: dict[str, Message] = {}
        # The IDs of the queued requests whose cells show the note "Another cell is waiting for your
        # answer".
        self.with_a_note: set[str] = set()
        self.running: Running | None = None
        self.count = 0

    def is_wanted(self, request: Message) -> bool:
        return self.wanted.get(cell_id(request)) is request

    def from_front(self, message: Message) -> None:
        if message.kind == "execute_request":
            self.enqueue(message)
            return
        running = self.running
        if message.kind == "interrupt_request":
            self.interrupt(message)
        elif running and running.question and message.is_answer_to(running.question):
            running.question = None
        self.to_kernel(message)

    def enqueue(self, request: Message) -> None:
        self.wanted[cell_id(request)] = request
        self.queued.append(request)
        running = self.running
        if not running:
            self.run_next()
        elif running.question and self.is_wanted(running.request):
            self.with_a_note.add(request.id)
            self.to_front(request.note(BEHIND_A_QUESTION))
        elif running.question:
            # The user has rerun the cell that is waiting for input, so drop the cells queued behind
            # its first run. They would fail without its variables, and so abort the rerun.
            for waiting in filter(self.is_wanted, running.behind_question):
                del self.wanted[cell_id(waiting)]
            self.cancel(running, running.question)

    def interrupt(self, request: Message) -> None:
        """Aborts the queued cells. The running cell is stopped by another filter, `Interrupts`."""
        if running := self.running:
            running.question = None
            # If the user has run this cell again, the front end shows only the later request's
            # output, so the "Interrupted" error must be sent under that request.
            running.shows_errors_under = self.wanted.get(
                cell_id(running.request), running.shows_errors_under
            )
        self.wanted.clear()
        self.reply_at_once(request, "ok")

    def cancel(self, running: Running, question: Message) -> None:
        """Cancels the input prompt of an obsolete run. Interrupts the run if it prompts again."""
        if running.was_cancelled:
            self.to_kernel(own_request("interrupt_request", channel="control"))
        else:
            self.to_kernel(question.reply(value=CANCEL))
        running.question, running.was_cancelled = None, True

    def run_next(self) -> None:
        while self.queued and not self.running:
            request = self.queued.popleft()
            if request.id in self.with_a_note:
                self.with_a_note.remove(request.id)
                self.to_front(request.output("clear_output", wait=False))
            if self.is_wanted(request):
                self.start(request)
            else:
                self.reply_at_once(request, "aborted")

    def start(self, request: Message) -> None:
        self.running = Running(request)
        self.count += 1
        self.to_front(request.output("status", execution_state="busy"))
        self.to_front(
            request.output("execute_input", code=request.code, execution_count=self.count)
        )
        self.to_kernel(request)

    def reply_at_once(self, request: Message, status: str) -> None:
        """Replies without evcxr, between the `busy` and `idle` statuses that Jupyter requires."""
        self.to_front(request.output("status", execution_state="busy"))
        self.to_front(request.reply(status=status))
        self.to_front(request.output("status", execution_state="idle"))

    def from_kernel(self, message: Message) -> None:
        is_from_a_cell = message.parent.get("msg_type") == "execute_request"
        if is_from_a_cell and message.kind in ("status", "execute_input"):
            return
        running = self.running
        if not running or not message.answers(running.request):
            self.to_front(message)
        elif message.kind == "execute_reply":
            self.finish(running, message.content["status"])
        elif message.kind == "execute_result":
            self.to_front(message.but(execution_count=self.count))
        elif message.kind == "error":
            running.first_error = running.first_error or message.content
            self.to_front(message._replace(parent=running.shows_errors_under.header))
        elif message.kind != "input_request":
            self.to_front(message)
        elif self.is_wanted(running.request):
            running.question, running.behind_question = message, list(self.queued)
            self.to_front(message)
        else:
            self.cancel(running, message)

    def finish(self, running: Running, status: str) -> None:
        request = running.request
        details: Json = {"user_expressions": {}, "payload": []}
        if status == "error":
            details = {"ename": "Error", "evalue": "", "traceback": [], **running.first_error}
            if self.is_wanted(request) and request.content.get("stop_on_error", True):
                self.wanted.clear()
        self.to_front(request.reply(status=status, execution_count=self.count, **details))
        self.to_front(request.output("status", execution_state="idle"))
        self.running = None
        self.run_next()

    def flush(self) -> None:
        while self.queued:
            self.to_kernel(self.queued.popleft())


def cell_id(request: Message) -> str:
    """Returns the ID of a request's cell, or the request's own ID if the front end gave none."""
    return str(request.metadata.get("cellId", request.id))
