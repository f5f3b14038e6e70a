"""The kernel colours compile errors for a white page. Without colours they suit every theme."""

import re

from filters.filter import Filter, Message, kind

COLOUR = re.compile(r"\x1b\[[\d;]*m")


class ReadableErrors(Filter):
    def takes_from_kernel(self, message: Message) -> bool:
        if kind(message) != "error":
            return False
        content = message["content"]
        content["traceback"] = [COLOUR.sub("", line) for line in content["traceback"]]
        self.line.to_page(message)
        return True
