"""Written by Parlor's `cargo lab --shared`. It gives Parlor's kernel private sockets.

By default a kernel publishes its cells' output on a TCP port, to which every user of the machine
can listen. This makes Jupyter use Unix sockets, in a folder that only the student can enter. Other
kernels are left as they are, since some cannot use Unix sockets.
"""

import sys
import tempfile
import types
from typing import Any

from jupyter_server.services.kernels.kernelmanager import ServerKernelManager
from traitlets.config import Config


class KernelManager(ServerKernelManager):
    async def start_kernel(self, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        if self.kernel_spec and self.kernel_spec.metadata.get("parlor") and self.transport == "tcp":
            # A socket's path has at most 107 bytes, which Jupyter's own runtime folder can exceed.
            self.sockets = tempfile.TemporaryDirectory(prefix="parlor-", dir="/tmp")
            self.transport, self.cache_ports = "ipc", False
            self.ip = f"{self.sockets.name}/kernel"
        await super().start_kernel(*args, **kwargs)


# Jupyter's setting takes a class by its dotted name, so put `KernelManager` in an importable
# module.
sys.modules["parlor_sockets"] = types.ModuleType("parlor_sockets")
vars(sys.modules["parlor_sockets"])["KernelManager"] = KernelManager

c: Config = get_config()  # type: ignore[name-defined]  # noqa: F821
c.MappingKernelManager.kernel_manager_class = "parlor_sockets.KernelManager"
