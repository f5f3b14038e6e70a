"""The kernel is never stuck: random sequences of a user's actions, through all the filters."""

import random
import time
from collections import Counter, deque

import pytest

import tests.notebooks.driver  # noqa: F401

# isort: split
# These imports come second, because the driver puts the proxy's folder on Python's path.
from proxy.chain import Chain
from proxy.filters import all_filters
from proxy.filters.cell_queue import CANCEL
from proxy.messages import Message, header, own_request

# `asks` uses the library's `ask`. `nags` reads its answers itself, and so cannot be cancelled.
# evcxr stops `loops` when it is interrupted, but `floods` only by being replaced.
CELLS = ["works", "works", "defines", "fails", "panics", "asks", "asks", "nags", "loops", "floods"]
ACTIONS = ["run", "run", "run_all", "answer", "answer", "interrupt", "reload", "settle"]
ENDLESS = ("loops", "floods")


class FakeEvcxr:
    """Behaves as evcxr does. Its messages wait in `outbox`, so that actions can overtake them."""

    def __init__(self):
        self.outbox = deque()
        self.cell = None
        self.is_asking = self.is_killed = False
        self.kills = 0

    def receive(self, message):
        if message.kind == "execute_request":
            assert not self.cell
            self.cell, self.answers_needed = message, 2
            self.work()
        elif message.kind == "input_reply":
            assert self.is_asking
            self.is_asking = False
            self.answers_needed -= 1
            if message.content["value"] == CANCEL and "asks" in self.cell.code:
                self.end("ok", self.cell.output("stream", name="stderr", text="Cancelled.\n"))
            else:
                self.work()
        elif message.kind == "interrupt_request":
            self.is_killed = True
            self.kills += 1
            self.outbox.append(message.reply(status="ok"))
            if self.cell and not self.is_asking and "floods" not in self.cell.code:
                self.work()

    def work(self):
        cell = self.cell
        if self.is_killed:
            self.is_killed = False
            self.end("error", cell.error("Error", "Subprocess terminated", "Subprocess terminated"))
        elif "fails" in cell.code:
            self.end("error", cell.error("Error", "mismatched types", "mismatched types"))
        elif "panics" in cell.code:
            self.end("ok", cell.output("stream", name="stderr", text="It went wrong.\n"))
        elif ("asks" in cell.code or "nags" in cell.code) and self.answers_needed:
            self.is_asking = True
            self.outbox.append(Message("stdin", header("input_request"), cell.header, {}, {}))
        elif not any(word in cell.code for word in ENDLESS):
            self.end("ok", cell.output("execute_result", data={"text/plain": "1"}))

    def end(self, status, output):
        idle = self.cell.output("status", execution_state="idle")
        self.outbox += [output, self.cell.reply(status=status), idle]
        self.cell = None


class Session:
    """A user at a page, the real filters, and a model of which requests are still wanted."""

    def __init__(self, kinds, monkeypatch):
        self.kinds, self.now = kinds, 0.0
        monkeypatch.setattr(time, "monotonic", lambda: self.now)
        self.evcxr, self.must_restart = FakeEvcxr(), False
        self.filters = all_filters(lambda: setattr(self, "must_restart", True))
        self.shown = []
        self.chain = Chain(list(self.filters), self.show, lambda each: self.evcxr.receive(each))
        self.requests, self.replies, self.statuses = {}, Counter(), {}
        # The model: each cell's latest request, and the requests that have to run.
        self.latest, self.must_run = {}, set()
        self.running = self.box = self.question = None

    def request(self, kind, channel="shell", **content):
        request = own_request(kind, channel, **content)
        request.header["session"] = "a page"
        self.requests[request.id] = request
        return request

    def run(self, number):
        kind = self.kinds[number]
        code = "fn defined() {}\ndefined()" if kind == "defines" else f"{kind}()"
        request = self.request("execute_request", code=code)
        request.metadata["cellId"] = f"cell {number}"
        earlier = self.latest.get(f"cell {number}")
        self.must_run = self.must_run - {earlier} | {request.id}
        self.latest[f"cell {number}"] = request.id
        if self.question and self.question.parent["msg_id"] == earlier:
            self.box = self.question = None
            self.must_run -= self.behind_question
        self.chain.from_front(request)

    def run_all(self):
        for number in range(len(self.kinds)):
            self.run(number)

    def answer(self):
        if box := self.box:
            self.box = self.question = None
            self.chain.from_front(own_request("input_reply", value="x")._replace(parent=box.header))

    def interrupt(self):
        self.must_run, self.question = set(), None
        self.chain.from_front(self.request("interrupt_request", "control"))

    def reload(self):
        self.box = None

    def show(self, message):
        self.shown.append(message)
        request = self.requests.get(message.parent.get("msg_id"))
        if not request:
            return
        if message.kind == "status":
            self.statuses.setdefault(request.id, []).append(message.content["execution_state"])
        elif message.kind == "execute_input":
            assert request.id in self.must_run and not self.running
            self.running = request
        elif message.kind == "input_request":
            assert self.latest[request.metadata["cellId"]] == request.id
            self.box = self.question = message
            self.behind_question = set(self.must_run)
        elif message.kind.endswith("_reply"):
            self.replies[request.id] += 1
            status = message.content["status"]
            assert status != "aborted" or request.id not in self.must_run
            if status == "error" and request.id in self.must_run:
                # A wanted cell fails only by a fault of its own.
                assert request.code in ("fails()", "panics()")
                self.must_run = set()
            if request is self.running:
                self.running = None

    def step(self):
        """Delivers evcxr's next message, or else waits for the next alarm. False if neither."""
        if self.must_restart:
            kills, self.evcxr, self.must_restart = self.evcxr.kills, FakeEvcxr(), False
            self.evcxr.kills = kills
            self.chain.evcxr_restarted()
        elif self.evcxr.outbox:
            self.chain.from_kernel(self.evcxr.outbox.popleft())
        elif self.chain.alarms:
            self.now = max(self.now, min(due for due, _ in self.chain.alarms.values()))
            self.chain.ring_alarms()
        else:
            return False
        return True

    def settle(self):
        while self.step():
            pass
        # The chain replaces a filter that raises, so this shows that none has raised.
        assert self.chain.filters == self.filters
        if self.running:
            assert self.question or any(word in self.running.code for word in ENDLESS)
        else:
            assert self.replies == Counter(self.requests.keys())
            assert all(self.statuses[each] == ["busy", "idle"] for each in self.requests)

    def under(self, number, kind):
        request = self.latest[f"cell {number}"]
        own = (each for each in self.shown if each.parent.get("msg_id") == request)
        return [each.content for each in own if each.kind == kind]


@pytest.mark.parametrize("hundred", range(5))
def test_no_sequence_of_actions_leaves_the_kernel_stuck(hundred, monkeypatch):
    for seed in range(100 * hundred, 100 * hundred + 100):
        print("seed", seed)
        rng = random.Random(seed)
        session = Session(rng.choices(CELLS, k=rng.randint(1, 5)), monkeypatch)
        for _ in range(25):
            action = rng.choice(ACTIONS)
            if action == "run":
                session.run(rng.randrange(len(session.kinds)))
            else:
                getattr(session, action)()
            for _ in range(rng.choice([0, 1, 2, 5, 20])):
                session.step()
        session.interrupt()
        session.settle()
        assert not session.running


def test_running_a_cell_again_cancels_its_question_and_keeps_the_variables(monkeypatch):
    session = Session(["works", "asks"], monkeypatch)
    for _ in range(3):
        session.run_all()
        session.settle()
        assert len(session.under(1, "input_request")) == 1
        session.reload()
    assert session.evcxr.kills == 0


def test_after_a_reload_the_rest_of_a_run_all_cannot_drop_the_asking_cell(monkeypatch):
    # The second cell fails, as one does that lacks the first one's variable.
    session = Session(["asks", "fails"], monkeypatch)
    session.run_all()
    session.settle()
    session.reload()
    session.run(0)
    session.settle()
    assert session.box and not session.under(1, "execute_input")


def test_a_cell_behind_a_lost_question_says_so_until_its_turn(monkeypatch):
    session = Session(["asks", "works"], monkeypatch)
    session.run(0)
    session.settle()
    session.run(1)
    assert "waiting for your answer" in str(session.under(1, "display_data"))
    assert not session.under(1, "clear_output")
    session.run(0)
    session.settle()
    assert session.under(1, "clear_output") and session.under(1, "execute_result")


@pytest.mark.parametrize("kind", ENDLESS)
def test_an_interrupt_of_a_cell_that_was_run_twice_is_shown(kind, monkeypatch):
    session = Session([kind], monkeypatch)
    session.run(0)
    session.run(0)
    session.interrupt()
    session.settle()
    assert [error["ename"] for error in session.under(0, "error")] == ["Interrupted"]
