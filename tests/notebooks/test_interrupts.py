"""Interrupt and Restart, and the prompts and processes that they leave behind."""

import re

import pytest
from jupyter_client import BlockingKernelClient

from tests.notebooks.driver import Answer, Kernel, Result
from tests.notebooks.waiting import PATIENCE, family, is_alive, wait_for, wait_until

NAMES = 'println!("{:?}", trapdoors::ask_names(2)?);'
FOR_EVER = 'println!("begun"); loop { std::thread::sleep(std::time::Duration::from_millis(5)); };'


def test_an_interrupt_does_nothing_to_an_idle_kernel(kernel):
    kernel.run("let kept = 7;")
    kernel.client.control_channel.send(kernel.client.session.msg("interrupt_request", {}))
    assert kernel.client.get_control_msg(timeout=PATIENCE)["content"]["status"] == "ok"
    assert kernel.run("kept").text == "7"


def test_an_interrupt_stops_a_cell_and_those_behind_it(kernel):
    sent = [kernel.client.execute(cell) for cell in (FOR_EVER, "6 * 7")]
    wait_for(kernel, "stream", "begun")
    kernel.manager.interrupt_kernel()
    stopped, behind = map(kernel.outcome, sent)
    assert re.fullmatch("Interrupted. All variables are gone.*Run All Cells.", stopped.error, re.S)
    assert behind.status == "aborted" and kernel.run("6 * 7").text == "42"


@pytest.mark.parametrize("macro", ["println", "dbg"])
def test_an_interrupt_ends_a_loop_that_prints_and_keeps_the_definitions(kernel, macro):
    kernel.run("struct Die;\nimpl Die { fn sides() -> u8 { 4 } }\nlet lost = 7;")
    kernel.run("use std::{cmp::max};\nstruct Die;\nimpl Die { fn sides() -> u8 { 6 } }")
    request = kernel.client.execute(f'loop {{ {macro}!("again"); }}')
    wait_for(kernel, "display_data", "The rest is left out")
    kernel.manager.interrupt_kernel()
    assert Result.of(kernel.connection.follow(request, PATIENCE)).error.startswith("Interrupted")
    after = kernel.run('println!("{}", Move::Rock); max(Die::sides(), 1)')
    assert (after.text, after.stderr, after.notes) == ("rock\n6", "", [])
    assert "cannot find value `lost`" in kernel.attempt("lost").error


def test_an_interrupt_stops_a_compile_that_would_never_end(kernel):
    kernel.run("let lost = 7;")
    endless = "#[allow(long_running_const_eval)] const N: u8 = loop {};\nN"
    request = kernel.client.execute(endless)
    wait_until(lambda: any(is_alive(p) and p.name() == "rustc" for p in family(kernel)))
    kernel.manager.interrupt_kernel()
    assert kernel.outcome(request).error.startswith("Interrupted")
    assert kernel.run('println!("once"); 6 * 7').text == "once\n42"
    assert "cannot find value `lost`" in kernel.attempt("lost").error


def test_an_interrupt_frees_a_prompt_and_its_box_then_says_so(kernel):
    request = kernel.client.execute(NAMES, allow_stdin=True)
    question = kernel.client.get_stdin_msg(timeout=PATIENCE)
    kernel.manager.interrupt_kernel()
    assert kernel.outcome(request).error.startswith("Interrupted")
    late = kernel.client.session.msg("input_reply", {"value": "Too late"}, parent=question)
    kernel.client.stdin_channel.send(late)
    assert (
        wait_for(kernel, "display_data", "Nothing is waiting")["parent_header"]["msg_id"] == request
    )
    names = iter(["Ada", "Bo"])
    assert '["Ada", "Bo"]' in kernel.run(NAMES, lambda _: next(names)).stdout


@pytest.mark.parametrize("asking", [NAMES, 'while ask("Move?").is_err() {};'])
def test_a_cell_that_is_run_again_at_its_prompt_loses_no_variable(kernel, asking):
    def send():
        content = {"code": asking, "allow_stdin": True}
        request = kernel.client.session.msg("execute_request", content, metadata={"cellId": "a"})
        kernel.client.shell_channel.send(request)
        return request["msg_id"]

    kernel.run("let kept = 7;")
    send()
    kernel.client.get_stdin_msg(timeout=PATIENCE)
    assert kernel.connection.follow(send(), PATIENCE, lambda _: Answer("Ada")).status == "ok"
    assert kernel.run("kept").text == "7"


def test_each_client_gets_its_own_question_and_reply(kernel):
    other = BlockingKernelClient(connection_file=kernel.manager.connection_file)
    other.load_connection_file()
    other.start_channels()
    try:
        other.wait_for_ready(timeout=PATIENCE)
        theirs = other.execute('ask("Who?")?', allow_stdin=True)
        assert other.get_stdin_msg(timeout=PATIENCE)["content"]["prompt"] == "Who? "
        ours = kernel.client.execute("6 * 7")
        other.input("Bo")
        assert other.get_shell_msg(timeout=PATIENCE)["parent_header"]["msg_id"] == theirs
        assert kernel.outcome(ours).text == "42"
    finally:
        other.stop_channels()


@pytest.mark.parametrize("end", ["restart", "evcxr dies", "the proxy is killed"])
def test_no_process_outlives_the_kernel(end):
    with Kernel() as kernel:
        kernel.client.execute(FOR_EVER)
        wait_for(kernel, "stream", "begun")
        processes = family(kernel)
        evcxr = next(each for each in processes if "--control_file" in each.cmdline())
        if end == "restart":
            kernel.manager.restart_kernel()
            # The first wait can be ended by output left over from the old kernel, before the client
            # has subscribed to the new one's. It clears that output, so the second cannot.
            for _ in range(2):
                kernel.client.wait_for_ready(timeout=PATIENCE)
            kernel.client.input("For the kernel before")
            wait_for(kernel, "display_data", "Nothing is waiting")
        else:
            (evcxr if end == "evcxr dies" else processes[0]).kill()
            wait_until(lambda: not kernel.manager.is_alive())
        wait_until(lambda: not any(map(is_alive, processes)))
