"""The steps by which repo2docker builds and starts an image, followed here without Docker."""

import os
import re
import secrets
import shutil

from playwright.sync_api import expect

from tests.first_hour import step
from tests.hub import steps, users
from tests.hub.steps import run
from tests.notebooks.driver import ROOT
from tests.notebooks.lab_driver import prompt

# These let cargo reach its registry from behind a proxy.
NETWORK_VARIABLES = ["CARGO_HTTP_CAINFO", "SSL_CERT_FILE", "https_proxy", "HTTPS_PROXY"]


def test(folder, scratch):
    prefix = folder / "conda"
    step("an environment from environment.yml")
    if not prefix.exists():
        # Without copies, giving the files to the user would change those in micromamba's cache.
        options = ["--yes", "--always-copy", "--prefix", prefix]
        run("micromamba", "create", *options, "--file", ROOT / "environment.yml")
    # As in the image, the environment is in PATH but is not activated.
    image = {"PATH": f"{prefix}/bin:/usr/bin:/bin", "KERNEL_PYTHON_PREFIX": prefix}

    with users.account("jovyan", scratch) as user:
        user.give(prefix)
        user.give(steps.copy_project(user.home))
        step("postBuild")
        building = {name: os.environ[name] for name in NETWORK_VARIABLES if name in os.environ}
        if kernel := os.environ.get("PARLOR_KERNEL"):
            building["PARLOR_KERNEL"] = shutil.copy(kernel, scratch)
        status, said = user.run("./postBuild", **image, **building)
        assert status == 0 and "not work" not in said and "private Python" not in said, said
        print(user.run("sh", "-c", "rustc --version; python --version", **image)[1])

        step("Run All in the environment's own JupyterLab")
        run_all_in_a_browser(user, image, folder)
        step("parlor-submit --rerun")
        status, said = user.run("parlor-submit", "--rerun", **image)
        assert status == 0 and (user.home / "hand-in/trapdoors.html").exists(), said
        # The user's cache only links to polars, unless the kernel has compiled it again.
        libraries = list(user.home.glob(".cache/parlor-shared/builds/**/libpolars_core*.rlib"))
        assert libraries and all(library.is_symlink() for library in libraries), libraries


def run_all_in_a_browser(user, image, folder):
    port, token = steps.free_port(), secrets.token_hex()
    options = f"--ip=127.0.0.1 --port={port} --no-browser --LabApp.news_url="
    options += " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    command = f"exec jupyter lab {options} >lab.log 2>&1"
    server, url = user.start("sh", "-c", command, JUPYTER_TOKEN=token, **image), f"127.0.0.1:{port}"
    with steps.serving(server, f"http://{url}/api"), steps.browser_pages(1, folder) as [page]:
        page.goto(f"http://{url}/lab?token={token}")
        steps.start_run_all(page, f"http://{url}/lab/tree/notebooks/trapdoors.ipynb")
        for name in ["Adelaide", "Benedict"]:
            expect(prompt(page)).to_be_visible(timeout=steps.FIRST_CELL_MILLISECONDS)
            prompt(page).fill(name)
            prompt(page).press("Enter")
        # The saved notebook has other players, so this turn comes from the new run.
        expect(page.get_by_text(re.compile("Benedict +on +0 rolls")).first).to_be_attached()
        expect(page.get_by_text("Rust | Idle")).to_be_visible()
        user.check_private_sockets()
