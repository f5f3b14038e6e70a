"""The settings with which `cargo lab` starts JupyterLab."""

import logging
import os
import sys
from pathlib import Path

from traitlets.config import Config

c: Config = get_config()  # type: ignore[name-defined]  # noqa: F821

c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
# The file that it would open in place of the address lies in a hidden folder, which sandboxed
# browsers may not read.
c.ServerApp.use_redirect_file = False

if not os.environ.get("PARLOR_PLAIN"):
    sys.path.append(str(Path(__file__).parent))
    try:
        from filters.connection import FilteredConnection, FreeingKernelManager
    except Exception as error:
        logging.warning("The kernel's messages go unfiltered in this Jupyter: %r", error)
    else:
        c.ServerApp.kernel_websocket_connection_class = FilteredConnection
        c.ServerApp.kernel_manager_class = FreeingKernelManager
