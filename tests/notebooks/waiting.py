"""Waiting for a kernel's messages and processes."""

import time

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
