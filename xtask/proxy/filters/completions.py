"""Makes Tab completion insert only code that compiles.

evcxr offers labels such as `winner(…)`, which JupyterLab would insert with the dots. It also
offers private members. To find those, we ask evcxr to describe each member, as Shift+Tab does.
"""

from __future__ import annotations

import re
from collections import deque

from proxy.chain import Filter
from proxy.messages import Json, Message, own_request

LABELS = "_jupyter_types_experimental"
PLACEHOLDER = re.compile(r" ?[({\[]…[)}\]]$")
AFTER_DOT_OR_PATH = re.compile(r"(\.|::)\s*\w*$")


def is_private(name: str, description: str) -> bool:
    """Whether a member offered by Tab is private, going by its declaration in `description`."""
    head = description.split("\n\n\n")[0]
    declared = re.search(rf"^(pub\S* )?(\w+ )*?((fn|mod|const) {name}\b|{name}: )", head, re.M)
    if not declared or declared[1] == "pub " or re.match(r"ctx\b", head):
        return False
    # A trait's methods are public without `pub`. So outside parlor, a function without `pub` is
    # kept, or methods such as polars' `mean` would be lost.
    could_be_a_traits = not declared[1] and declared[4] in ("fn", "const")
    return not could_be_a_traits or head.startswith("parlor::")


class Review:
    """A completion reply that is held back until evcxr has described each name that it offers."""

    def __init__(self, reply: Message) -> None:
        self.reply = reply
        self.offers: list[Json] = reply.content.get("metadata", {}).get(LABELS, [])
        self.unanswered: dict[str, Json] = {}


class Completions(Filter):
    def __init__(self) -> None:
        self.requests: dict[str, Message] = {}
        self.reviews: deque[Review] = deque()

    def from_front(self, message: Message) -> None:
        if message.kind == "complete_request":
            self.requests[message.id] = message
        self.to_kernel(message)

    def from_kernel(self, message: Message) -> None:
        request = message.parent.get("msg_id", "")
        if message.kind == "complete_reply" and request in self.requests:
            self.review(self.requests.pop(request).code, Review(message))
        elif not message.is_for_us():
            self.to_front(message)
        elif message.kind == "inspect_reply":
            review = next(each for each in self.reviews if request in each.unanswered)
            offer = review.unanswered.pop(request)
            if is_private(name_of(offer), message.content.get("data", {}).get("text/plain", "")):
                review.offers.remove(offer)
            self.deliver()

    def review(self, code: str, review: Review) -> None:
        for offer in review.offers:
            before = code[: offer["start"]]
            offer["text"] = PLACEHOLDER.sub("", offer["text"])
            if AFTER_DOT_OR_PATH.search(before):
                up_to_it = before + name_of(offer) + ("(" if offer["type"] == "function" else "")
                question = own_request("inspect_request", code=up_to_it, cursor_pos=len(up_to_it))
                review.unanswered[question.id] = offer
                self.to_kernel(question)
        self.reviews.append(review)
        self.deliver()

    def deliver(self) -> None:
        while self.reviews and not self.reviews[0].unanswered:
            review = self.reviews.popleft()
            self.to_front(review.reply.but(matches=[offer["text"] for offer in review.offers]))

    def evcxr_restarted(self) -> None:
        self.flush()

    def flush(self) -> None:
        while self.reviews:
            self.to_front(self.reviews.popleft().reply)


def name_of(offer: Json) -> str:
    return re.split(r"\W", offer["text"])[0]
