"""The parts of the kernel's proxy that need no kernel."""

import time

import pytest

from tests.notebooks.driver import ROOT

# isort: split
# The driver has put their folder on Python's path.
from jupyter_client.session import Session
from proxy import rust
from proxy.advice import ADVICE
from proxy.chain import Chain, Filter
from proxy.filters import all_filters, interrupts, lines
from proxy.filters.hints import hint
from proxy.filters.partial_lines import with_whole_lines
from proxy.messages import Wire, own_request

PAGE = (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8")


class Bench:
    """Filters between two lists. A test plays the parts of the front end and of evcxr."""

    def __init__(self, filters=None):
        self.front, self.kernel = [], []
        filters = filters or all_filters(lambda: None)
        self.chain = Chain(filters, self.front.append, self.kernel.append)

    def send(self, code):
        request = own_request("execute_request", code=code)
        request.header["session"] = "a page"
        self.chain.from_front(request)
        return request

    def play(self, request, stdout=(), stderr=(), value=None, late=()):
        """What evcxr sends for a cell. The `late` lines of stderr come after its reply."""
        streams = [("stdout", stdout), ("stderr", stderr)]
        messages = [request.output("stream", name=n, text=t) for n, all_ in streams for t in all_]
        if value:
            messages.append(request.output("execute_result", data={"text/plain": value}))
        messages += [request.reply(status="ok"), request.output("status", execution_state="idle")]
        messages += [request.output("stream", name="stderr", text=line) for line in late]
        for message in messages:
            self.chain.from_kernel(message)
        while self.chain.alarms:
            self.chain.ring_alarms()

    def got(self, kind):
        return [message.content for message in self.front if message.kind == kind]


def test_the_page_has_the_kernels_hints_and_limits():
    table = PAGE.partition("### Hints")[2].partition("|---|---|\n")[2].partition("\n\n")[0]
    assert table.splitlines() == [f"| {row.sign} | {row.advice} |" for row in ADVICE]
    assert lines.LIMIT.removeprefix("A ").removesuffix(".") in " ".join(PAGE.split())


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("Subprocess terminated with status: exit code: 0xc00000fd", "stack overflow"),
        ("Subprocess terminated with status: signal: 10 (SIGBUS)", "stack overflow"),
        ("no method named `random_range` found for struct `ThreadRng`", "RngExt"),
        ("Couldn't automatically determine type of variable `mean`.", "Write it"),
    ],
)
def test_errors_from_elsewhere_get_their_hints(error, advice):
    assert advice in hint("", error)


@pytest.mark.parametrize(
    ("source", "runs_anything", "has_value"),
    [
        (':dep a = { path = "(" }\n\n// (\nuse a::{b, c};', False, False),
        ("#[derive(Debug)]\npub(crate) struct A { b: u8 }\nconst N: u8 = 1;", False, False),
        ("let a = 1; /* /* nested */ ( */ // (", True, False),
        ("let a = f()?;\nfn g<'a>(b: &'a str) -> char { '}' }", True, False),
        ('let a = r#"a "quote" ("#; let b = "\\"("; let c = \'\\\'\';', True, False),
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


def test_an_interrupt_that_takes_long_points_to_a_restart(monkeypatch):
    monkeypatch.setattr(interrupts, "STOP_AGAIN_SECONDS", 0.001)
    bench = Bench()
    bench.send('loop { println!("again"); }')
    bench.chain.from_front(own_request("interrupt_request"))
    for _ in range(100):
        time.sleep(bench.chain.ring_alarms())
    (note,) = bench.got("display_data")
    assert "Restart Kernel" in note["data"]["text/plain"]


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
