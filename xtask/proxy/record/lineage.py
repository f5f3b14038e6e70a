"""Keeps track of which run of a cell last set each variable, function and type.

The kernel gives `Lineage` the cells in the order in which they really run. `cargo submit` gives it
the cells from top to bottom. An output is up to date only if both orders agree on which cell set
each name that it used.

A name here begins with its kind: `let seed` is a variable, `item f` is a function, type, constant,
module or macro, and `method f` is any word after `.` or `::`. A string literal may name a file: it
is `saved x.csv` as the argument of a call that only writes, and `file x.csv` anywhere else.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from proxy import rust
from proxy.record import code
from proxy.record.run import digest

# An imported name's origin is recorded as this prefix plus a hash of its `use` line, and not as the
# ID of a cell's run. So running the `use` line again does not make other cells out of date.
IMPORT = "use "
IMPORTED_NAME = re.compile(r"(\w+)(?=\s*[,};]|::\{\s*self\b)")
METHOD = re.compile(r"(?:\.|::)\s*(\w+)")
VARIANT = re.compile(r"[{,]\s*([A-Z]\w*)")
# Variables of these types can be changed without being `mut`.
CHANGES_WITHOUT_MUT = re.compile(r"\b(Cell|RefCell|OnceCell|OnceLock|Mutex|RwLock|Atomic\w+)\b")
WRITING_CALL = re.compile(r"\b(save|write|write_file|create)\s*\(\s*&?\s*(format!\s*\(\s*)?\Z")


class Definition(NamedTuple):
    # The ID of the cell run that defined this variable or item, or last changed it.
    run: str
    # The names that a cell uses indirectly by using this definition, such as a function's callees.
    leads_to: frozenset[str]
    # A cell that uses any of these names also depends on this definition. For example, using a type
    # depends on the type's `impl` blocks.
    reached_by: frozenset[str] = frozenset()
    is_mutable: bool = False


class Effects(NamedTuple):
    """What one run of a cell depends on, and what it leaves for later cells."""

    # Every name that the cell mentions, directly or through the functions and types that it uses.
    reached: set[str]
    # For each name that the cell takes from an earlier cell run, the ID of that run.
    uses: dict[str, str]
    sets: dict[str, Definition]
    # Whether the cell has evcxr's `:clear` command, which forgets all earlier definitions.
    clears: bool


class Lineage:
    def __init__(self) -> None:
        self.definitions: dict[str, Definition] = {}

    def effects(self, source: str, run: str) -> Effects:
        cell = Cell(source)
        clears = ":clear" in source[: rust.start_of_rust(source)].split()
        earlier = {} if clears else self.definitions
        items = cell.items(run, earlier)
        statements = [each.span for each in cell.code.statements if not each.keyword]
        reached = reach(frozenset().union(*map(cell.mentions, statements)), earlier | items)
        used = {name: earlier[name] for name in reached if name in earlier and name not in items}

        # A variable's type is unknown, so assume that it may hold any type or file path that its
        # cell mentions. A later cell that uses the variable then depends on those too.
        held = frozenset(name for name in reached if re.match("item [A-Z]|file ", name))
        changed = {
            name: variable._replace(run=run, leads_to=variable.leads_to | held)
            for name, variable in used.items()
            if variable.is_mutable
        }
        uses = {name: definition.run for name, definition in used.items()}
        return Effects(reached, uses, items | changed | cell.variables(run, held), clears)

    def apply(self, effects: Effects) -> None:
        self.definitions = ({} if effects.clears else self.definitions) | effects.sets


def reach(mentioned: frozenset[str], definitions: dict[str, Definition]) -> set[str]:
    """Returns the `mentioned` names, plus all that their definitions use, even indirectly."""
    reached, new = set(), set(mentioned)
    while new:
        reached |= new
        for name, definition in definitions.items():
            if name in reached:
                new |= definition.leads_to
            elif definition.reached_by & reached:
                new.add(name)
        new -= reached
    return reached


class Cell:
    """The variables, items and file names that one cell's code mentions and defines."""

    def __init__(self, source: str) -> None:
        self.source, self.code = source, rust.read(source)
        bare = self.code.bare
        self.names = [(word.start(), f"method {word[1]}") for word in METHOD.finditer(bare)]
        for at, name in code.outside_names(source):
            self.names.append((at, f"item {name}"))
            if not code.AFTER_ITEM.match(bare, at + len(name)):
                self.names.append((at, f"let {name}"))
        kinds: dict[str, str] = {}
        for at, text in code.literals(source):
            # A cell that writes a file and then reads it does not depend on what it held before.
            kind = "saved" if WRITING_CALL.search(bare, max(0, at - 80), at) else "file"
            self.names.append((at, f"{kinds.setdefault(text, kind)} {text}"))

    def mentions(self, span: slice) -> frozenset[str]:
        return frozenset(name for at, name in self.names if span.start <= at < span.stop)

    def variables(self, run: str, held: frozenset[str]) -> dict[str, Definition]:
        variables = {}
        for binding in code.bindings(self.code):
            statement = self.code.bare[binding.pattern.start : binding.scope.start]
            for name in binding.names(self.code) if binding.outlasts_cell else []:
                is_mut = re.search(rf"\bmut\s+{name}\b", statement[: len(binding.pattern)])
                is_mutable = bool(is_mut or CHANGES_WITHOUT_MUT.search(statement))
                variables[f"let {name}"] = Definition(run, held, is_mutable=is_mutable)
        return variables

    def items(self, run: str, earlier: dict[str, Definition]) -> dict[str, Definition]:
        items: dict[str, Definition] = {}
        blocks, last_name = [], ""
        for span, keyword in (each for each in self.code.statements if each.keyword):
            text, outline = self.code.bare[span], self.code.outline[span]
            # Functions and types cannot see a notebook's variables.
            leads_to = frozenset(name for name in self.mentions(span) if name[:4] != "let ")
            text_digest = digest(code.tokens(self.source[span]))
            if keyword == "use":
                for name in IMPORTED_NAME.findall(text):
                    items[f"item {name}"] = Definition(IMPORT + text_digest, leads_to)
            elif keyword == "impl":
                # evcxr keeps an `impl` block with the item before it, and replaces them together.
                blocks.append((last_name or f"impl {text_digest}", outline, leads_to))
            elif named := code.ITEM_NAME.search(outline):
                last_name = f"item {named[1]}"
                items[last_name] = Definition(run, leads_to, members(keyword, text))
        for name, header, leads_to in blocks:
            types = {f"item {word}" for word in code.WORD.findall(header)}
            known = earlier | items
            own = {each for each in types if each in known and known[each].run[:4] != IMPORT}
            item = items.get(name, Definition(run, frozenset()))
            items[name] = Definition(run, item.leads_to | leads_to, item.reached_by | own)
        return items


def members(keyword: str, text: str) -> frozenset[str]:
    """Returns the names of a trait's methods, a module's items or an enum's variants.

    A cell that uses one of these depends on the trait, module or enum, even without naming it.
    """
    body = "{" + text.partition("{")[2]
    if keyword == "trait":
        return frozenset(f"method {name}" for name in code.ITEM_NAME.findall(body))
    if keyword in ("mod", "enum"):
        member = code.ITEM_NAME if keyword == "mod" else VARIANT
        return frozenset(f"item {name}" for name in member.findall(body))
    return frozenset()
