"""Keeps a spare Rust kernel running, so that JupyterLab's next start or restart of one is quick.

The spare is a new process that has run no cell of any notebook. It waits for a connection file's
path on its stdin, and ends if that pipe closes, as it does when JupyterLab ends.
"""

from __future__ import annotations

import json
import os
import subprocess
from typing import Any, ClassVar

from jupyter_client.launcher import launch_kernel
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

# In the kernel's command, the position of the connection file. See kernel/spec.rs.
CONNECTION_FILE = 2


class Spare:
    def __init__(self, command: list[str], options: dict[str, Any]) -> None:
        self.situation = situation(command, options)
        environment = self.situation["env"] | {"PARLOR_IS_SPARE": "1"}
        options = options | {"env": environment, "stdin": subprocess.PIPE}
        self.process = launch_kernel(command, **options)

    def take_over(self, command: list[str], options: dict[str, Any]) -> bool:
        """Turns the spare into the kernel that `command` would start, or else ends the spare."""
        fits = self.situation == situation(command, options) and self.process.poll() is None
        line = json.dumps(command[CONNECTION_FILE]) + "\n" if fits else ""
        assert self.process.stdin
        try:
            with self.process.stdin as pipe:
                pipe.write(line.encode())
        except OSError:
            return False
        return fits


def situation(command: list[str], options: dict[str, Any]) -> dict[str, Any]:
    """Returns the launch settings that a spare kernel must share with the kernel it stands for.

    Only the connection file and the notebook's name may differ.
    """
    environment = dict(options["env"])
    environment.pop("JPY_SESSION_NAME", None)
    return {"argv": command[CONNECTION_FILE + 1 :], "cwd": options.get("cwd"), "env": environment}


class SpareProvisioner(LocalProvisioner):
    """Jupyter calls a provisioner to start a kernel's process. This one uses the spare."""

    spare: ClassVar[Spare | None] = None

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        options = self._scrub_kwargs(kwargs)
        spare = SpareProvisioner.spare
        if spare and spare.take_over(cmd, options):
            # On Unix, Jupyter makes each kernel the leader of a process group of its own.
            self.process, self.pid = spare.process, spare.process.pid
            self.pgid = spare.process.pid if os.name == "posix" else None
            self.cwd = options.get("cwd")
        else:
            # Jupyter adds variables to the environment that it is given, so it gets a copy.
            await super().launch_kernel(cmd, **options | {"env": dict(options["env"])})
        SpareProvisioner.spare = Spare(cmd, options)
        return self.connection_info


class ManagerWithSpare(ServerKernelManager):
    """JupyterLab's manager of one kernel, changed to start Rust kernels by `SpareProvisioner`."""

    async def start_kernel(self, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        if self.kernel_name == "rust" and self.provisioner is None:
            self.provisioner = SpareProvisioner(kernel_spec=self.kernel_spec, parent=self)
        await super().start_kernel(*args, **kwargs)
