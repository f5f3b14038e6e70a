"""The kernel takes any answer for its next question, even one typed in a box long left behind."""

from filters.filter import Filter, Message, kind, own_id, parent_id

# The question that each kernel waits at. It outlives the page that was asked.
waiting_kernels: dict[str, str] = {}


class Prompts(Filter):
    def takes_from_kernel(self, message: Message) -> bool:
        if kind(message) == "input_request":
            waiting_kernels[self.line.kernel_id] = own_id(message)
        return False

    def takes_from_page(self, message: Message) -> bool:
        if kind(message) != "input_reply":
            return False
        question = waiting_kernels.get(self.line.kernel_id)
        if question is None or parent_id(message) not in (question, None):
            return True
        del waiting_kernels[self.line.kernel_id]
        return False
