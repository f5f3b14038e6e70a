"""The parts of the kernel's proxy that need no kernel."""

import pytest

from tests.notebooks.driver import ROOT

# isort: split
# These imports come second, because the driver puts the proxy's folder on Python's path.
from jupyter_client.session import Session
from proxy import rust
from proxy.chain import Chain, Filter
from proxy.filters import all_filters, lines, warnings
from proxy.filters.hints import hint
from proxy.filters.partial_lines import with_whole_lines
from proxy.messages import Wire, own_request

PAGE = (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8")


class Bench:
    """Runs the filters without a kernel, and collects what they send to each side."""

    def __init__(self, filters=None):
        self.front, self.kernel = [], []
        self.restarts = []
        filters = filters or all_filters(lambda: self.restarts.append("evcxr"))
        self.chain = Chain(filters, self.front.append, self.kernel.append)

    def send(self, code, **metadata):
        request = own_request("execute_request", code=code)._replace(metadata=metadata)
        request.header["session"] = "a page"
        self.chain.from_front(request)
        return request

    def play(self, request, stdout=(), stderr=(), value=None, late=(), status="ok"):
        """Sends what evcxr would for a cell. The `late` lines of stderr come after its reply."""
        streams = [("stdout", stdout), ("stderr", stderr)]
        messages = [request.output("stream", name=n, text=t) for n, all_ in streams for t in all_]
        if value:
            messages.append(request.output("execute_result", data={"text/plain": value}))
        messages.append(request.reply(status=status))
        messages.append(request.output("status", execution_state="idle"))
        messages += [request.output("stream", name="stderr", text=line) for line in late]
        for message in messages:
            self.chain.from_kernel(message)
        self.wait()

    def wait(self):
        while self.chain.alarms:
            self.chain.ring_alarms()

    def got(self, kind):
        return [message.content for message in self.front if message.kind == kind]


def test_the_manual_has_the_kernels_limits():
    assert lines.LIMIT.removeprefix("A ").removesuffix(".") in " ".join(PAGE.split())


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("Subprocess terminated with status: exit code: 0xc00000fd", "stack overflow"),
        ("Subprocess terminated with status: signal: 10 (SIGBUS)", "stack overflow"),
        ("Subprocess terminated with status: signal: 4 (SIGILL)", "stack overflow"),
        ("could not write output: Disk quota exceeded (os error 122)", "quota is full"),
        ("no method named `random_range` found for struct `ThreadRng`", "RngExt"),
        ("Couldn't automatically determine type of variable `mean`.", "Write the type"),
    ],
)
def test_errors_from_elsewhere_get_their_hints(error, advice):
    assert advice in hint("", error)


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("no method named `gen_range` found for mutable reference", "`use rand::RngExt;` at the"),
        ("cannot find function `thread_rng` in crate `rand`", "`use rand::RngExt;` at the"),
        ("cannot find module or crate `parlor` in this scope", "write `crate::`"),
        ("cannot find module or crate `rpsls` in this scope", ""),
        ("cannot find value `sides` in this scope", ""),
        ("conflicting implementations of trait `Debug`", ""),
    ],
)
@pytest.mark.parametrize("path", ["/home/ada/src/rpsls/game/play.rs", r"C:\Zoë\src\lib.rs"])
def test_an_error_in_src_gets_advice_for_src_or_none(error, advice, path):
    given = hint("impl A {}\nroll(sides)", f"error[E0425]: {error}\n  --> {path}:18:9\n   |")
    assert advice in given and bool(given) == bool(advice)


@pytest.mark.parametrize(
    ("source", "name", "advice"),
    [
        ('println!("{games}");', "games", "run the cell that makes"),
        ("fn twice(n: u8) -> u8 { 2 * n }\ntwice(games)", "games", "run the cell that makes"),
        ("impl A { fn all() -> u8 { games } }", "games", "as a parameter"),
        ("fn all() -> u8 { gmaes }", "gmaes", ""),
        ("const ALL: u8 = games;", "games", ""),
        ("thread_local! { static ALL: u8 = games; }", "games", ""),
        ("COUNTER.get()", "COUNTER", ""),
        ("{ let inner = 1; }\ninner", "inner", ""),
    ],
)
def test_a_missing_value_gets_advice_only_if_its_cause_is_known(source, name, advice):
    given = hint(source, f"cannot find value `{name}` in this scope", variables={"games"})
    assert advice in given and bool(given) == bool(advice)


@pytest.mark.parametrize(
    ("source", "runs_anything", "has_value"),
    [
        (':dep a = { path = "(" }\n\n// (\nuse a::{b, c};', False, False),
        ("#[derive(Debug)]\npub(crate) struct A { b: u8 }\nconst N: u8 = 1;", False, False),
        ("let a = 1; /* /* nested */ ( */ // (", True, False),
        ("let a = f()?;\nfn g<'a>(b: &'a str) -> char { '}' }", True, False),
        ('let a = r#"a "quote" ("#; let b = "\\"("; let c = \'\\\'\';', True, False),
        ("const fn f() {}\nconst N: u8 = if A { 1 } else { 2 };", False, False),
        ("fn f() {}\nf()", True, True),
        ("if a { 1 } else { 2 }", True, True),
        ("unsafe { f() }", True, True),
        ('let a = 1;\n"text;"', True, True),
        ("types.len()", True, True),
    ],
)
def test_a_cell_is_read_as_rust_reads_it(source, runs_anything, has_value):
    code = rust.read(source)
    assert code.is_whole and len(code.bare) == len(source)
    assert (code.runs_anything(), code.has_value()) == (runs_anything, has_value)


@pytest.mark.parametrize("source", ['f("a);', "f(/* a);", 'f(r#"a");', "f(a];", 'f("\\'])
def test_what_else_is_left_open_is_left_to_the_compiler(source):
    code = rust.read(source)
    assert not code.is_whole and code.unpaired is None


def test_only_calls_of_print_are_changed():
    untouched = 'println!("print!(1)"); blueprint!(2); let print = !(3); // print!(4)'
    assert with_whole_lines(untouched) == untouched
    changed = with_whole_lines('std::eprint! {"{}", f(")")}')
    assert changed == r'std::eprintln! {"{}\u{2064}", ::std::format_args!("{}", f(")"))}'


def test_an_error_that_comes_after_the_reply_still_fails_the_cell():
    bench = Bench()
    first, _ = bench.send("f()?"), bench.send("g()")
    bench.play(first, late=["It went wrong.\n"])
    assert [reply["status"] for reply in bench.got("execute_reply")] == ["error", "aborted"]
    assert bench.got("error")[0]["traceback"] == ["It went wrong."] and len(bench.kernel) == 1


def test_one_huge_line_is_cut_too_and_nothing_follows_it():
    bench = Bench()
    request = bench.send("f()")
    bench.play(request, stdout=["x" * 3_000_000 + "\n", "more\n"], value="()")
    bench.chain.from_kernel(request.output("stream", name="stdout", text="from a thread\n"))
    assert [len(stream["text"]) for stream in bench.got("stream")] == [1_000_000]
    assert "2 more lines" in bench.got("update_display_data")[0]["data"]["text/plain"]


def test_an_interrupt_that_evcxr_does_not_obey_restarts_it_within_two_seconds():
    bench = Bench()
    defines = bench.send(
        ':dep a = "1"\n:vars\nuse a::{b};\nlet c = 1; const D: E = E { f: 1 }.g();'
    )
    bench.play(defines, value="()")
    bench.send("loop {}")
    bench.chain.from_front(own_request("interrupt_request"))
    assert bench.chain.ring_alarms() <= 1 and not bench.restarts
    bench.wait()
    assert bench.restarts == ["evcxr"]
    bench.chain.evcxr_restarted()
    assert [error["ename"] for error in bench.got("error")] == ["Interrupted"]

    after = bench.send("b()")
    restored = f':dep a = "1"\n{warnings.ATTRIBUTE}use a::{{b}};\nconst D: E = E {{ f: 1 }}.g();'
    assert bench.kernel[-1].code == restored
    bench.play(after, status="error")
    assert any("are gone too" in str(note) for note in bench.got("display_data"))
    assert bench.kernel[-1].code.endswith("\nb()")


@pytest.mark.parametrize(
    ("has_ids", "statuses"),
    [(True, "ok aborted aborted ok error aborted"), (False, "ok error" + " aborted" * 4)],
)
def test_only_a_front_end_that_names_its_cells_replaces_requests(has_ids, statuses):
    bench = Bench()
    for name in ["first", "fails", "last"] * 2:
        bench.send(f"{name}()", **{"cellId": name} if has_ids else {})
    # The list grows, as each reply lets the next cell through.
    for request in bench.kernel:
        bench.play(request, value="1", status="error" if "fails" in request.code else "ok")
    assert [reply["status"] for reply in bench.got("execute_reply")] == statuses.split()


@pytest.mark.parametrize(
    "path", ["/my src/parlor/src/rpsls/game/play.rs", r"C:\Zoë\parlor\src\rpsls\game\play.rs"]
)
def test_a_panic_in_a_game_is_shown_with_its_file_and_line(path):
    bench = Bench()
    panic = [f"thread '<unnamed>' (7) panicked at {path}:12:5:\n", "attempt to subtract\n"]
    bench.play(bench.send("f()"), stderr=panic)
    assert bench.got("error")[0]["traceback"] == [
        "The cell panicked: attempt to subtract",
        "The panic was at src/rpsls/game/play.rs:12:5.",
    ]


def test_a_filter_that_raises_is_dropped_and_the_others_stay(capsys):
    class Faulty(Filter):
        def from_kernel(self, message):
            raise KeyError("a fault")

    filters = all_filters(lambda: None)
    bench = Bench([*filters[:3], Faulty(), *filters[3:]])
    bench.play(bench.send("f()"), stdout=["one\n"], value="1")
    bench.play(bench.send("g()?"), stderr=["It went wrong.\n"])
    assert bench.got("stream") == [{"name": "stdout", "text": "one\n"}]
    assert [reply["status"] for reply in bench.got("execute_reply")] == ["ok", "error"]
    assert capsys.readouterr().err.count("without its filter Faulty") == 1


def test_jupyter_and_the_proxy_read_each_others_messages_and_no_forged_one():
    jupyter, wire = Session(key=b"secret"), Wire({"key": "secret"})
    frames = jupyter.serialize(jupyter.msg("execute_request", {"code": "é"}), ident=b"page")
    request = wire.unpack("shell", frames)
    route, parts = jupyter.feed_identities(wire.pack(request.reply(status="ok")))
    reply = jupyter.deserialize(parts)
    assert (request.code, route, reply["parent_header"]["msg_id"]) == ("é", [b"page"], request.id)
    for forged in ([*frames[:-1], b'{"code": "other"}'], frames[:3], frames[:2], [b"noise"]):
        with pytest.raises(ValueError):
            wire.unpack("shell", forged)
