"""Waiting for a kernel's messages and processes."""

import contextlib
import time
from pathlib import Path

import psutil

PATIENCE = 120


def wait_for(kernel, kind, words=""):
    """The next iopub message of this kind that holds these words."""
    while True:
        message = kernel.client.get_iopub_msg(timeout=PATIENCE)
        if message["msg_type"] == kind and words in str(message["content"]):
            return message


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def family(kernel):
    proxy = psutil.Process(kernel.manager.provisioner.pid)
    return [proxy, *proxy.children(recursive=True)]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def evcxrs(proxy):
    """The evcxr processes that a proxy has started."""
    with contextlib.suppress(psutil.NoSuchProcess):
        return [each for each in proxy.children() if "--control_file" in each.cmdline()]
    return evcxrs(proxy) if is_alive(proxy) else []


def wait_until_warm(proxy):
    """Returns the evcxr that has been warmed up, once it has come to rest."""

    def has_loaded_parlor(evcxr):
        manifest = Path(evcxr.environ()["EVCXR_TMPDIR"], "Cargo.toml")
        return "parlor =" in manifest.read_text()

    wait_until(lambda: any(map(has_loaded_parlor, evcxrs(proxy))))
    (warm,) = filter(has_loaded_parlor, evcxrs(proxy))

    def is_at_rest():
        # Its only child is then the process that runs cells.
        before = warm.children(), warm.cpu_times()
        time.sleep(0.5)
        return before == (warm.children(), warm.cpu_times()) and len(before[0]) == 1

    wait_until(is_at_rest)
    return warm
