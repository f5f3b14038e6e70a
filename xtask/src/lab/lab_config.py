"""The settings with which `cargo lab` starts JupyterLab."""

from traitlets.config import Config

c: Config = get_config()  # type: ignore[name-defined]  # noqa: F821

c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.custom_css = True
# The file that it would open in place of the address lies in a hidden folder, which sandboxed
# browsers may not read.
c.ServerApp.use_redirect_file = False
