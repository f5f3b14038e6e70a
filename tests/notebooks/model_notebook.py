"""A model of a student's notebook and kernel, which knows whether the saved outputs are true.

Each statement has real Rust text, which the real record filter reads, and a meaning, which the
model works out in place of evcxr. Every run also draws a number, which stands for a typed answer or
a fresh seed. Files are real, and lie in the current directory.
"""

import itertools
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tests.notebooks import driver  # noqa: F401  (it puts the proxy on the path)

# isort: split
from proxy.chain import Chain
from proxy.filters.ending import CUT_SHORT
from proxy.filters.record import Record
from proxy.messages import own_request

VARIABLES, FUNCTIONS, FILES = ["a", "b", "c"], ["f", "g", "h"], ["x.csv", "y.csv"]
LIBRARY = Path("mine/src/lib.rs")
RUN_NUMBERS = itertools.count()


class CompileError(Exception):
    pass


class Panic(Exception):
    pass


@dataclass(frozen=True)
class Code:
    """A statement or an expression. `meaning` is given a `State`, and returns the value."""

    text: str
    meaning: Callable
    # For a function or a type, its name. `meaning` is then evaluated by each cell that uses it.
    item: str = ""


@dataclass
class State:
    # Each variable's value, whether it is `mut`, and whether it has the notebook's own type.
    variables: dict = field(default_factory=dict)
    items: dict = field(default_factory=dict)
    # The number of the run that last set each name.
    setters: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    run: int = 0
    draw: int = 0
    # The runs whose names the running cell has used, and the files that it has read and written.
    used: set = field(default_factory=set)
    read: dict = field(default_factory=dict)
    written: set = field(default_factory=set)

    def get(self, name):
        if name not in self.variables and name not in self.items:
            raise CompileError
        self.used.add((name, self.setters[name]))
        return self.items[name].meaning(self) if name in self.items else self.variables[name][0]

    def let(self, name, value, is_mut=False, is_own_type=False):
        self.variables[name], self.setters[name] = (value, is_mut, is_own_type), self.run
        return value

    def change(self, name, by):
        value = hash((self.get(name), by))
        if not self.variables[name][1]:
            raise CompileError
        return self.let(name, value, *self.variables[name][1:])

    def show(self, name):
        """Printing a value of the notebook's own type calls its `impl Display`."""
        return self.get(name), self.variables[name][2] and self.get("Own")

    def read_file(self, name):
        if name not in self.written:
            self.read[name] = self.files[name]
        return self.files[name]

    def write_file(self, name, value):
        self.files[name] = str(hash(value))
        self.written.add(name)

    def execute(self, statements, draw):
        self.run, self.draw = next(RUN_NUMBERS), draw
        self.used, self.read, self.written = set(), {}, set()
        for item in (each for each in statements if each.item):
            self.items[item.item], self.setters[item.item] = item, self.run
        values = [each.meaning(self) for each in statements if not each.item]
        return values and [LIBRARY.read_text(), *values]

    def copy(self):
        return State(*map(dict, [self.variables, self.items, self.setters, self.files]))


def expression(random, variables, functions):
    name, file, number = random.choice(VARIABLES), random.choice(FILES), random.randrange(99)
    choices = [
        Code(f"{number}", lambda _: number),
        Code("luck()", lambda state: state.draw),
        Code(f'Board::read("{file}")?', lambda state: state.read_file(file)),
        # These names are local, and so mean nothing to other cells.
        Code(f"all().map(|{name}| {name} + 1)", lambda _: 1),
        Code(f"{{ let {name} = 2; for {name} in 0..{name} {{ go({name}) }} }}", lambda _: 2),
        Code(f"match all() {{ Some({name}) => {name}, None => 3 }}", lambda _: 3),
    ]
    for used in random.sample(variables, min(len(variables), 2)):
        choices += [
            Code(used, lambda state, used=used: state.get(used)),
            Code(f'format!("{{{used}}}")', lambda state, used=used: state.show(used)),
            Code(f"{{ let {used} = {used}; {used} }}", lambda state, used=used: state.get(used)),
            Code(f"go(|{used}| 1, {used})", lambda state, used=used: state.get(used)),
        ]
    for used in functions:
        choices += [Code(f"{used}()", lambda state, used=used: state.get(used))] * 2
    return random.choice(choices)


def panic(state, name):
    state.change(name, "before the panic")
    raise Panic


def statement(random, above):
    """A statement that is likely to compile in the state that the cells `above` leave."""
    variables, functions = (
        list(above.variables),
        [name for name in FUNCTIONS if name in above.items],
    )
    name, file, function = map(random.choice, [VARIABLES, FILES, FUNCTIONS])
    value = expression(random, variables, functions)
    # A function only calls those before it in the alphabet, so that none calls itself.
    body = expression(random, [], [other for other in functions if other < function])
    of, is_mut = value.meaning, random.random() < 0.4
    let = f"let mut {name}" if is_mut else f"let {name}"
    own_type = f"struct Own(u64);\nimpl Display for Own {{ fn fmt(&self) {{ {body.text} }} }}"
    choices = [
        *[Code(f"{let} = {value.text};", lambda state: state.let(name, of(state), is_mut))] * 4,
        *[Code(f"show({value.text});", of)] * 3,
        *[Code(f"fn {function}() -> u64 {{ {body.text} }}", body.meaning, function)] * 2,
        Code(own_type, body.meaning, "Own"),
        Code(f'({value.text}).save("{file}")?;', lambda state: state.write_file(file, of(state))),
        Code(f'append("{file}");', lambda state: state.write_file(file, state.read_file(file))),
    ]
    if "Own" in above.items:
        make = lambda state: state.let(name, state.get("Own"), is_own_type=True)  # noqa: E731
        choices += [Code(f"let {name} = Own(1);", make)] * 2
    for held in (each for each in variables if above.variables[each][1]):
        change = lambda state, held=held: state.change(held, of(state))  # noqa: E731
        choices += [Code(f"{held}.push({value.text});", change)] * 3
    return random.choice(choices)


@dataclass
class Cell:
    statements: list
    outputs: list = field(default_factory=list)
    # The kernel's state after the saved run, and what that run showed.
    after: State | None = None
    shown: list | None = None

    @property
    def source(self):
        return "\n".join(each.text for each in self.statements)


class Notebook:
    def __init__(self, random):
        self.random = random
        self.cells = [Cell([Code(':dep mine = { path = "mine" }', None, "dependency")])]
        for name in FILES:
            Path(name).write_text("at first")
        for _ in range(7):
            self.cells.append(Cell(self.new_code(len(self.cells))))
        self.restart()

    def restart(self):
        self.state, self.sent = State(), []
        self.chain = Chain([Record()], self.sent.append, lambda _: None)

    def from_the_top(self, cells):
        """The state after a Run All of these cells, or None if one of them fails."""
        state = State(files=files_on_disk())
        try:
            for cell in cells:
                state.execute(cell.statements, 0)
        except (CompileError, Panic):
            return None
        return state

    def new_code(self, index):
        above = self.from_the_top(self.cells[:index]) or State()
        return [statement(self.random, above) for _ in range(self.random.choice([1, 1, 2]))]

    def run(self, cells):
        """As in JupyterLab, all the cells are cleared, and the first that fails ends the run."""
        for cell in cells:
            cell.outputs, cell.after, cell.shown = [], None, None
        all(self.run_one(cell) for cell in cells)

    def run_one(self, cell):
        request = own_request("execute_request", code=cell.source)
        self.chain.from_front(request)
        state, reply = self.state.copy(), {"status": "ok"}
        state.files = files_on_disk()
        try:
            if "dependency" not in state.items and cell is not self.cells[0]:
                raise CompileError
            cell.shown = state.execute(cell.statements, self.random.randrange(2))
        except CompileError:
            reply = {"status": "error"}
        except Panic:
            reply = {"status": "error", CUT_SHORT: True}
        if reply != {"status": "error"}:
            self.state = cell.after = state
            for name in state.written:
                write(Path(name), state.files[name])
        self.chain.from_kernel(request.reply(**reply))
        cell.outputs = [self.sent[-2].content]
        return reply["status"] == "ok"

    def act(self):
        """Does one thing that a student might do."""
        random, cells = self.random, self.cells
        at = random.randrange(1, len(cells))
        actions = "run run run below below edit add delete move restart file library panic"
        match random.choice(actions.split()):
            case "run":
                self.run([cells[at]])
            case "below":
                self.run(cells[at:])
            case "edit":
                cells[at].statements = self.new_code(at)
            case "add":
                cells.insert(at, Cell(self.new_code(at)))
                self.run([cells[at]])
            case "delete":
                del cells[at]
            case "move":
                cells.insert(random.randrange(1, len(cells)), cells.pop(at))
            case "restart":
                self.restart()
                self.run(cells[: random.randrange(2)])
            case "file":
                write(Path(random.choice(FILES)), f"edited {random.randrange(3)}")
            case "library":
                LIBRARY.write_text(f"const RULE: u8 = {random.randrange(2)};")
            case "panic":
                name = random.choice(VARIABLES)
                self.run([Cell([Code(f"{name}.push(1); panic!();", lambda s: panic(s, name))])])

    def json(self):
        cells = [
            {"cell_type": "code", "source": cell.source, "outputs": cell.outputs}
            | {"execution_count": 1 if cell.outputs else None}
            for cell in self.cells
        ]
        return {"cells": cells}

    def has_failure(self):
        return any(cell.outputs and cell.shown is None for cell in self.cells)

    def untrue_cells(self):
        """The numbers of the cells whose saved output a Run All with the same draws would not give.

        It stops at a cell that has no saved output, would fail, or would now write other files."""
        state, untrue = State(files=files_on_disk()), []
        # What a file held before the notebook overwrote it is lost, so the first reader is trusted.
        for name in {name for cell in self.cells if cell.after for name in cell.after.written}:
            readers = (cell.after.read for cell in self.cells if cell.after)
            state.files[name] = next((read[name] for read in readers if name in read), "")
        for number, cell in enumerate(self.cells, 1):
            if cell.shown is None:
                break
            try:
                if state.execute(cell.statements, cell.after.draw) != cell.shown:
                    untrue.append(number)
            except CompileError:
                return [*untrue, number]
            if state.written != cell.after.written:
                break
        return untrue

    def hides_kernel_state(self):
        """Whether the kernel holds something, or lacks something, of which no record can tell."""
        saved = [cell.after for cell in self.cells if cell.after]
        if max(state.run for state in saved) not in self.state.setters.values() and not any(
            state is self.state for state in saved
        ):
            return True
        used = {pair for state in saved for pair in state.used}
        runs = {state.run for state in saved}
        return any(pair not in used and pair[1] not in runs for pair in self.state.setters.items())


def files_on_disk():
    return {name: Path(name).read_text() for name in FILES}


def write(path, text):
    """The model is quicker than the file system's clock, so each write gets a date of its own."""
    path.write_text(text)
    os.utime(path, (0, next(RUN_NUMBERS)))
