"""Unprivileged users for the tests of a shared installation. Making one needs root."""

import contextlib
import itertools
import json
import os
import pwd
import secrets
import shutil
import subprocess
from pathlib import Path

import psutil

ACCOUNT_PREFIX = "parlortest-"
RUN_CELLS = Path(__file__).with_name("run_cells.py").read_text(encoding="utf-8")


class User:
    """Runs commands with a user's ID, in their home, and with none of our environment variables."""

    def __init__(self, uid, home, password=None):
        self.uid, self.home, self.password = uid, home, password
        self.name = home.name
        self.project = home / "parlor"

    def copy_in(self, source, destination):
        shutil.copytree(source, destination)
        self.give(destination)

    def give(self, path):
        subprocess.run(["chown", "-R", f"{self.uid}:{self.uid}", path], check=True)

    def start(self, *command, folder=None, **variables):
        env = {"HOME": self.home, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"} | variables
        return subprocess.Popen(
            command,
            cwd=folder or self.home,
            env={name: str(value) for name, value in env.items()},
            user=self.uid,
            group=self.uid,
            extra_groups=[],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *command, **options):
        """Returns the command's exit status and all that it printed."""
        with self.start(*command, **options) as process:
            said = process.communicate()[0]
        return process.returncode, said

    def run_cells(self, shared, cells, **variables):
        """Runs cells in the installation `shared`, and returns what `run_cells.py` reports."""
        status, said = self.run(
            shared / "parlor/python/bin/python",
            "-c",
            RUN_CELLS,
            json.dumps(cells),
            folder=self.project / "notebooks",
            PYTHONPATH=shared / "parlor/project/xtask",
            JUPYTER_PATH=shared / "share/jupyter",
            # The client then uses Unix sockets, as the hub's Jupyter does.
            **{"PARLOR_PRIVATE_SOCKETS": 1} | variables,
        )
        assert status == 0, said
        return json.loads(said.splitlines()[-1])

    def check_private_sockets(self):
        """Jupyter's server, which asks for a login, must be this user's only TCP listener."""
        processes = self.processes()
        assert any(process.name() == "evcxr_jupyter" for process in processes)
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                ports = [it for it in process.net_connections("tcp") if it.status == "LISTEN"]
                is_server = process.name().startswith(("jupyter-lab", "jupyterhub-"))
                assert len(ports) == (1 if is_server else 0), (process.cmdline(), ports)
                for socket in process.net_connections("unix"):
                    if socket.laddr.startswith("/"):
                        assert Path(socket.laddr).parent.stat().st_mode & 0o077 == 0, socket

    def processes(self):
        return [it for it in psutil.process_iter(["uids"]) if it.info["uids"].real == self.uid]


def unused_ids():
    taken = {entry.pw_uid for entry in pwd.getpwall()}
    taken |= {it.info["uids"].real for it in psutil.process_iter(["uids"])}
    return (uid for uid in itertools.count(61000 + secrets.randbelow(3000)) if uid not in taken)


def without_account(home):
    """A user who has only an ID and a home, which leaves the system's list of accounts alone."""
    user = User(next(unused_ids()), home)
    # The home is readable by all, as on many systems, so that Parlor must protect its own files.
    home.mkdir(parents=True, exist_ok=True)
    home.chmod(0o755)
    os.chown(home, user.uid, user.uid)
    return user


@contextlib.contextmanager
def account(name, homes):
    """A real account with a random password. It is removed at the end, with its processes."""
    name, uid = ACCOUNT_PREFIX + name, next(unused_ids())
    user = User(uid, homes / name, secrets.token_urlsafe())
    options = ["--create-home", "--home-dir", user.home, "--shell", "/bin/bash", "--uid", str(uid)]
    limits = ["--key", "UID_MAX=65000", "--key", "GID_MAX=65000", "--key", "HOME_MODE=0700"]
    subprocess.run(["useradd", *options, *limits, name], check=True)
    try:
        subprocess.run(["chpasswd"], input=f"{name}:{user.password}", text=True, check=True)
        yield user
    finally:
        left = user.processes()
        for process in left:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(left, timeout=10)
        subprocess.run(["userdel", "--force", name], check=True)
        shutil.rmtree(user.home)
