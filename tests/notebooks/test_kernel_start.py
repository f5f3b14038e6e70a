"""The kernels' folders: shared safely, healed after a crash, and kept from growing."""

import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from jupyter_client.provisioning import LocalProvisioner

from tests.notebooks.driver import LOAD, ROOT, Kernel

WINS = "rpsls::tally(1000, Seed::new(2026))?.wins().to_vec()"


def assert_ready(kernel):
    kernel.run(LOAD)
    assert kernel.run(WINS).text == "[489, 511]"
    assert kernel.compiled() == []


def test_three_kernels_start_together():
    all_running = threading.Barrier(3, timeout=300)

    def work(_):
        with Kernel() as kernel:
            assert_ready(kernel)
            all_running.wait()
            return kernel.build_folder()

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(work, range(3)))) == 3


def test_a_kernel_whose_port_another_took_is_started_again(monkeypatch):
    launch, launches = LocalProvisioner.launch_kernel, []

    async def take_a_port_at_the_first(provisioner, *arguments, **options):
        if not launches:
            other_kernel.bind(("127.0.0.1", provisioner.connection_info["shell_port"]))
            other_kernel.listen()
        launches.append(provisioner)
        return await launch(provisioner, *arguments, **options)

    monkeypatch.setattr(LocalProvisioner, "launch_kernel", take_a_port_at_the_first)
    with socket.socket() as other_kernel, Kernel() as kernel:
        assert kernel.run("6 * 7").text == "42" and len(launches) == 2


@pytest.mark.parametrize("plain", ["", "1"])
def test_kernels_that_compile_at_once_each_run_their_own_cell(plain):
    all_running = threading.Barrier(2, timeout=300)

    def work(number):
        with Kernel(env={"PARLOR_PLAIN": plain}) as kernel:
            assert_ready(kernel)
            all_running.wait()
            return {kernel.run(f'println!("{number}");').text for _ in range(4)}

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(work, range(2))) == [{"0\n"}, {"1\n"}]


def test_a_kill_spoils_nothing():
    with Kernel() as kernel:
        assert_ready(kernel)
        folder = kernel.build_folder()
        # Leaving the block kills the kernel while it compiles this.
        kernel.client.execute("rpsls::plot_rules()?")
        time.sleep(0.3)
    (folder / "Cargo.toml").write_text("half a manif")
    with Kernel() as kernel:
        assert kernel.build_folder() == folder
        assert_ready(kernel)


def test_it_needs_no_network_and_keeps_the_tested_versions():
    # A proxy of our own that refuses every connection, since it does not listen.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        with Kernel(env={"CARGO_HTTP_PROXY": proxy, "CARGO_NET_RETRY": "0"}) as kernel:
            assert_ready(kernel)
            locked = (kernel.build_folder().parent / "Cargo.lock").read_text()
    tested = (ROOT / "Cargo.lock").read_text()
    checksums = {line for line in locked.splitlines() if line.startswith("checksum")}
    assert len(checksums) > 100 and checksums <= set(tested.splitlines())


def test_another_crate_can_be_added(kernel):
    kernel.run("let kept = rpsls::simulate(3, Seed::new(1))?;")
    kernel.run(':dep roman = "0.1"')
    kernel.run("let numeral = roman::to(kept.height() as i32);")
    assert kernel.run("numeral").text == 'Some("III")'


def test_a_mistake_in_a_cell_names_parlor_and_compiles_nothing_else(kernel):
    before = kernel.compiled()
    for cell in ["let x = rpsls::simulat(1);", "parlor::nothing();", "let n: u8 = Seed::new(1);"]:
        result = kernel.attempt(cell)
        assert result.error and kernel.compiled() == before
        assert not re.search("parlor_|parlor-|library::", result.error), result.error
    assert "`parlor`" in kernel.attempt("parlor::nothing();").error


def test_a_column_is_found_by_name_in_a_later_cell(kernel):
    kernel.run("let results = rpsls::simulate(10, Seed::new(1))?;")
    kernel.run('results.select(["winner", "rule"])?;')
    assert kernel.run('results.column("rule")?.len()').text == "10"


def test_reruns_pile_nothing_up(kernel):
    def rerun(seed):
        kernel.run(
            f"""let results = rpsls::simulate(20_000, Seed::new({seed}))?;
            let by_rule = results.group_by(["rule"])?.select(["game"]).count()?;
            rpsls::plot_moves(&results)?"""
        )

    def usage():
        main = psutil.Process(kernel.manager.provisioner.pid)
        processes = [main, *main.children(recursive=True)]
        disk = sum(path.lstat().st_size for path in folder.rglob("*"))
        memory = sum(process.memory_info().rss for process in processes)
        runs_the_cells = max(processes, key=psutil.Process.create_time)
        return runs_the_cells.num_threads(), memory / 1e6, disk / 1e6

    folder = kernel.build_folder()
    for seed in range(3):
        rerun(seed)
    before = usage()
    for seed in range(15):
        rerun(seed)
    threads, memory, disk = (after - was for after, was in zip(usage(), before, strict=True))
    print(f"growth: {threads} threads, {memory:.0f} MB of memory, {disk:.0f} MB of disk")
    assert threads <= 0 and memory < 30 and disk < 7.5
