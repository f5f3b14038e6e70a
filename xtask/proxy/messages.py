"""Jupyter's messages and their wire format.

https://jupyter-client.readthedocs.io/en/stable/messaging.html describes both. The proxy does not
use jupyter_client for this, because that is slow to import and to parse a flood of printed lines.
"""

from __future__ import annotations

import hmac
import json
import uuid
from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Any, NamedTuple

Json = dict[str, Any]

DELIMITER = b"<IDS|MSG>"
SESSION = str(uuid.uuid4())


class Message(NamedTuple):
    channel: str
    header: Json
    parent: Json
    metadata: Json
    content: Json
    # The ZeroMQ identity of the client that sent the request. evcxr copies it into the reply and
    # into any input request, so that they reach the same client.
    route: Sequence[bytes] = ()

    @property
    def kind(self) -> str:
        return str(self.header["msg_type"])

    @property
    def id(self) -> str:
        return str(self.header["msg_id"])

    @property
    def code(self) -> str:
        return str(self.content.get("code", ""))

    def answers(self, request: Message) -> bool:
        return self.parent.get("msg_id") == request.id

    def is_answer_to(self, question: Message) -> bool:
        """Whether this is the user's answer to an `input_request`.

        Clients differ in the parent header that they give an answer: the prompt, the request of the
        cell that prompted, or none. All three are accepted.
        """
        parents = (None, question.id, question.parent["msg_id"])
        return self.kind == "input_reply" and self.parent.get("msg_id") in parents

    def is_for_us(self) -> bool:
        """Whether this message answers a request that the proxy made, and not a client."""
        return self.parent.get("session") == SESSION

    def is_stream(self, name: str) -> bool:
        return self.kind == "stream" and self.content["name"] == name

    def but(self, **content: object) -> Message:
        """Returns a copy of this message with the given fields of its content replaced."""
        return self._replace(content={**self.content, **content})

    def reply(self, **content: object) -> Message:
        kind = self.kind.replace("_request", "_reply")
        return Message(self.channel, header(kind), self.header, {}, content, self.route)

    def output(self, kind: str, **content: object) -> Message:
        """Makes an output for this request. Outputs are published to all clients."""
        return Message("iopub", header(kind), self.header, {}, content)

    def error(self, name: str, summary: str, text: str) -> Message:
        return self.output("error", ename=name, evalue=summary, traceback=text.splitlines())

    def note(self, text: str, kind: str = "display_data", name: str = "note") -> Message:
        """Makes an output that shows `text` under this cell, marked as a note from the proxy."""
        return self.output(
            kind,
            data={"text/plain": text} if text else {},
            metadata={"parlor": "note"},
            transient={"display_id": f"{name}-{self.id}"},
        )


def header(kind: str) -> Json:
    return {
        "msg_id": str(uuid.uuid4()),
        "msg_type": kind,
        "session": SESSION,
        "username": "kernel",
        "date": datetime.now(timezone.utc).isoformat(),
        "version": "5.3",
    }


def own_request(kind: str, channel: str = "shell", **content: object) -> Message:
    return Message(channel, header(kind), {}, {}, content)


def address(connection: Json, channel: str) -> str:
    joint = connection.get("joint", ":" if connection["transport"] == "tcp" else "-")
    return f"{connection['transport']}://{connection['ip']}{joint}{connection[f'{channel}_port']}"


class Wire:
    """Converts messages to and from ZeroMQ frames, signed with one connection file's key."""

    def __init__(self, connection: Json) -> None:
        self.key = str(connection["key"]).encode()
        self.digest = connection.get("signature_scheme", "hmac-sha256").removeprefix("hmac-")

    def sign(self, parts: list[bytes]) -> bytes:
        if not self.key:
            return b""
        return hmac.digest(self.key, b"".join(parts), self.digest).hex().encode()

    def pack(self, message: Message) -> list[bytes]:
        values = (message.header, message.parent, message.metadata, message.content)
        parts = [json.dumps(value).encode() for value in values]
        return [*message.route, DELIMITER, self.sign(parts), *parts]

    def unpack(self, channel: str, frames: list[bytes]) -> Message:
        """Raises ValueError if the frames are malformed, or not signed with our key."""
        at = frames.index(DELIMITER)
        signature, *parts = frames[at + 1 : at + 6]
        if self.key and not hmac.compare_digest(signature, self.sign(parts)):
            raise ValueError("its signature is wrong")
        own, parent, metadata, content = json.loads(b"[" + b",".join(parts) + b"]")
        if not isinstance(own, dict) or "msg_id" not in own or "msg_type" not in own:
            raise ValueError("its header is incomplete")
        return Message(channel, own, parent or {}, metadata or {}, content or {}, frames[:at])
