"""Passes the user's input to evcxr only while a cell is waiting for it, and not after an interrupt.

Otherwise evcxr would keep text typed into an old input box, and use it for the next prompt.
"""

from __future__ import annotations

from proxy.chain import Filter
from proxy.messages import Message

NOT_WAITING = "Nothing is waiting for that answer any more. Run the cell again to be asked anew."


class Prompts(Filter):
    def __init__(self) -> None:
        self.question: Message | None = None
        # The input prompts whose cells were interrupted. Their boxes may still be on the page.
        self.abandoned: list[Message] = []
        self.is_interrupted = False

    def from_front(self, message: Message) -> None:
        if message.kind == "execute_request":
            self.is_interrupted = False
        if message.kind != "input_reply":
            self.to_kernel(message)
        elif self.question and message.is_answer_to(self.question):
            self.question = None
            self.to_kernel(message)
        else:
            note = message.note(NOT_WAITING)
            asked = [question for question in self.abandoned if message.is_answer_to(question)]
            self.to_front(note._replace(parent=asked[-1].parent) if asked else note)

    def evcxr_restarted(self) -> None:
        if self.question:
            self.abandoned.append(self.question)
        self.question = None

    def from_kernel(self, message: Message) -> None:
        if message.kind == "input_request":
            self.question = message
        # If a cell is interrupted at an input prompt, evcxr keeps waiting for the input, so send it
        # an empty line. Do so only once evcxr has killed the cell, which cannot then act on it.
        self.is_interrupted |= message.kind == "interrupt_reply"
        if self.question and self.is_interrupted:
            self.to_kernel(self.question.reply(value=""))
            self.abandoned.append(self.question)
            self.question = None
        self.to_front(message)
