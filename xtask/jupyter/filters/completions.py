"""Completions that compile.

The kernel offers labels such as `winner(…)`, which JupyterLab would insert as they are. It also
offers private members. Only its description of a member tells those apart, so each is asked about.
"""

import re
from collections import deque
from dataclasses import dataclass, field

from filters.filter import Filter, Line, Message, kind, own_id, parent_id

LABELS = "_jupyter_types_experimental"
PLACEHOLDER = re.compile(r" ?[({\[]…[)}\]]$")
AFTER_DOT_OR_PATH = re.compile(r"(\.|::)\s*\w*$")


def is_private(name: str, description: str) -> bool:
    """A description begins with the member's path and its declaration."""
    head = description.split("\n\n\n")[0]
    declared = re.search(rf"^(pub\S* )?(\w+ )*?((fn|mod|const) {name}\b|{name}: )", head, re.M)
    if not declared or declared[1] == "pub " or re.match(r"ctx\b", head):
        return False
    # A trait's items lack `pub` too. Those of other crates, such as polars' `mean`, must stay.
    could_be_a_traits = not declared[1] and declared[4] in ("fn", "const")
    return not could_be_a_traits or head.startswith("parlor::")


@dataclass
class Review:
    """A reply that waits until its offers have been asked about."""

    reply: Message
    unanswered: dict[str, Message] = field(default_factory=dict)


class Completions(Filter):
    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.requests: dict[str | None, Message] = {}
        self.reviews: deque[Review] = deque()

    def takes_from_page(self, message: Message) -> bool:
        if kind(message) == "complete_request":
            self.requests[own_id(message)] = message["content"]
        return False

    def takes_from_kernel(self, message: Message) -> bool:
        if kind(message) == "complete_reply" and parent_id(message) in self.requests:
            self.review(self.requests.pop(parent_id(message)), message)
            return True
        review = next((r for r in self.reviews if parent_id(message) in r.unanswered), None)
        if review is None:
            return False
        if kind(message) == "inspect_reply":
            offer = review.unanswered.pop(str(parent_id(message)))
            description = message["content"].get("data", {}).get("text/plain", "")
            if is_private(name_of(offer), description):
                review.reply["content"]["metadata"][LABELS].remove(offer)
            self.deliver()
        return True

    def review(self, request: Message, reply: Message) -> None:
        review, code = Review(reply), request["code"]
        for offer in reply["content"].get("metadata", {}).get(LABELS, []):
            before = code[: offer["start"]]
            offer["text"] = PLACEHOLDER.sub("", offer["text"])
            if AFTER_DOT_OR_PATH.search(before):
                up_to_it = before + name_of(offer) + ("(" if offer["type"] == "function" else "")
                probe = {"code": up_to_it, "cursor_pos": len(up_to_it)}
                question = self.line.compose("shell", "inspect_request", probe, None)
                review.unanswered[own_id(question)] = offer
                self.line.to_kernel(question)
        self.reviews.append(review)
        self.deliver()

    def deliver(self) -> None:
        while self.reviews and not self.reviews[0].unanswered:
            reply = self.reviews.popleft().reply
            if offers := reply["content"].get("metadata", {}).get(LABELS):
                reply["content"]["matches"] = [offer["text"] for offer in offers]
            self.line.to_page(reply)

    def let_go(self) -> None:
        while self.reviews:
            self.line.to_page(self.reviews.popleft().reply)


def name_of(offer: Message) -> str:
    return re.split(r"\W", offer["text"])[0]
