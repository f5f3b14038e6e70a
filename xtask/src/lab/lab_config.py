"""The settings with which `cargo lab` starts JupyterLab."""

import os
import sys

from traitlets.config import Config

c: Config = get_config()  # type: ignore[name-defined]  # noqa: F821

c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.custom_css = True
# Open JupyterLab's URL directly. By default Jupyter opens a file that redirects to it, but that
# file is in a hidden folder, which sandboxed browsers may not read.
c.ServerApp.use_redirect_file = False

# Keep a spare kernel started, to make restarts quick. That needs Parlor's proxy, which PARLOR_BARE
# turns off.
if not os.environ.get("PARLOR_NO_SPARE") and not os.environ.get("PARLOR_BARE"):
    sys.path.append(os.path.dirname(__file__))
    c.MappingKernelManager.kernel_manager_class = "spare_kernel.ManagerWithSpare"
