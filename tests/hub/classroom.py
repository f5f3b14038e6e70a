"""Two students on a real JupyterHub, which is set up as `docs/hub.md` describes."""

import contextlib
import csv
import os
import re
import shutil
import subprocess

from playwright.sync_api import expect

from tests.first_hour import step, wait_until
from tests.hub import steps, timing, users
from tests.hub.steps import run
from tests.notebooks.driver import ROOT
from tests.notebooks.lab_driver import choose

# Each student's game, and the file and the function that they write.
WORK = {
    "ada": ("rpsls", "src/rpsls/game/rules.rs", "winner"),
    "ben": ("trapdoors", "src/trapdoors/game/rules.rs", "roll_die"),
}


def test(folder, scratch):
    shared, hub = folder / "dir", folder / "hub"
    show_to_the_hub = steps.install(shared)
    install_hub(hub)
    # The hub's Jupyter also looks in its own prefix, which spares this computer's /usr/local.
    run("sh", "-c", show_to_the_hub.replace("/usr/local", str(hub)))
    run("cargo", "starter", scratch / "starter")

    with contextlib.ExitStack() as stack:
        students = [stack.enter_context(users.account(name, scratch)) for name in WORK]
        for student in students:
            student.copy_in(scratch / "starter", student.project)
        url = stack.enter_context(running_hub(hub, scratch, students))
        pages = stack.enter_context(steps.browser_pages(len(students), folder))
        sessions = list(zip(students, pages, WORK.values(), strict=True))
        for student, page, (game, file, function) in sessions:
            step(f"{student.name} logs in, writes {function} and chooses Run All")
            log_in(page, url, student)
            write(page, url, student, file, function)
            steps.start_run_all(page, f"{address(url, student)}/notebooks/{game}.ipynb")
        for student, page, (game, _, function) in sessions:
            step(f"{student.name} sees {function} pass, and hands in")
            see_pass_and_save(page, student.project / f"notebooks/{game}.ipynb", function)
            student.check_private_sockets()
            restart_and_run_all(page)
            student.check_private_sockets()
            hand_in(page, student, game, hub)
            shutil.copytree(student.project / "hand-in", scratch / "collected" / student.name)
            check_cache(student)
    mark(scratch)


def install_hub(hub):
    step("installing JupyterHub")
    run("/usr/bin/python3", "-m", "venv", hub)
    run(hub / "bin/pip", "install", "jupyterhub", "jupyterlab")
    run("npm", "install", "--global", "--prefix", hub, "configurable-http-proxy")


@contextlib.contextmanager
def running_hub(hub, scratch, students):
    url, hub_url, proxy_url = (f"http://127.0.0.1:{steps.free_port()}" for _ in range(3))
    # Each account has a group of its own name.
    command = [
        hub / "bin/jupyterhub",
        f"--JupyterHub.bind_url={url}",
        f"--JupyterHub.hub_bind_url={hub_url}",
        f"--ConfigurableHTTPProxy.api_url={proxy_url}",
        "--Spawner.http_timeout=180",
        "--Spawner.args=--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--Spawner.args=--LabApp.news_url=",
        *(f"--PAMAuthenticator.allowed_groups={student.name}" for student in students),
    ]
    # The hub passes its PATH on to the students, and that must not lead to a Rust.
    path = [hub / "bin", os.path.dirname(shutil.which("node")), "/usr/bin", "/bin"]
    env = {"PATH": ":".join(map(str, path)), "LANG": "C.UTF-8"}
    with open(scratch / "hub.log", "w") as log:
        server = subprocess.Popen(command, cwd=scratch, env=env, stdout=log, stderr=log)
    with steps.serving(server, f"{url}/hub/login"):
        yield url


def address(url, student):
    return f"{url}/user/{student.name}/lab/tree/parlor"


def log_in(page, url, student):
    page.goto(f"{url}/hub/login")
    page.get_by_label("Username").fill(student.name)
    page.get_by_label("Password").fill(student.password)
    page.keyboard.press("Enter")
    expect(page.locator(".jp-Launcher")).to_contain_text("Rust")


def write(page, url, student, file, function):
    """Replaces one blank function with the finished one, in JupyterLab's editor."""
    whole_function = re.compile(rf"^pub fn {function}\(.*?^}}", re.M | re.S)
    answer = whole_function.search((ROOT / file).read_text())[0]
    code = whole_function.sub(lambda _: answer, (student.project / file).read_text())
    page.goto(f"{address(url, student)}/{file}?reset")
    editor = page.locator(".jp-FileEditor .cm-content")
    expect(editor).to_contain_text("todo!")
    editor.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("Control+s")
    wait_until("the file is saved", lambda: answer in (student.project / file).read_text())


def see_pass_and_save(page, notebook, function):
    """The run stops with an error at the first cell that needs a function that is still blank."""
    error = page.locator("[data-mime-type='application/vnd.jupyter.stderr']", has_text="write `")
    expect(error.first).to_be_attached(timeout=steps.FIRST_CELL_MILLISECONDS)
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    choose(page, "File", re.compile("^Save Notebook$"))
    wait_until("the notebook is saved", lambda: '"output_type": "error"' in notebook.read_text())
    rows = re.findall(r"<tr.*?</tr>", notebook.read_text(), re.S)
    passed = [row for row in rows if ">passed<" in row]
    assert len(passed) == 1 and function in passed[0], rows


def restart_and_run_all(page):
    choose(page, "Kernel", re.compile("^Restart Kernel and Clear Outputs"))
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(page.get_by_text("not yet implemented")).to_have_count(0)
    expect(page.get_by_text("Rust | Idle")).to_be_visible()
    choose(page, "Run", re.compile("^Run All Cells$"))
    expect(page.get_by_text("not yet implemented").first).to_be_attached()
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)


def hand_in(page, student, game, hub):
    page.keyboard.press("Control+Shift+L")
    page.locator(".jp-LauncherCard", has_text="Terminal").click()
    page.locator(".jp-Terminal .xterm-screen").click()
    # The terminal is drawn on a canvas, so its text is read from a file.
    command = f"cd ~/parlor && {hub}/bin/parlor-submit {game} --anyway >~/said 2>&1"
    page.wait_for_timeout(3000)
    page.keyboard.type(command + "; mv ~/said ~/done\n")
    wait_until("parlor-submit ends", (student.home / "done").exists)
    said = (student.home / "done").read_text()
    print(said)
    assert "Upload" in said and "cargo " not in said and "could not" not in said.lower(), said
    assert (student.project / f"hand-in/{game}.pdf").exists(), said


def check_cache(student):
    """A student's cache stays small, which it would not if polars had been compiled again."""
    disk, memory = timing.disk(student), timing.memory(student)
    step(f"{student.name} uses {disk:.0f} MB of disk and {memory:.0f} MB of memory")
    assert disk < 200


def mark(scratch):
    step("cargo mark")
    print(run("cargo", "mark", scratch / "collected", "--out", scratch / "marks"))
    with open(scratch / "marks/details.csv", encoding="utf-8-sig") as file:
        passed = [" ".join(row) for row in csv.reader(file) if "passed" in row]
    assert len(passed) == len(WORK), passed
    for row, (name, (_, _, function)) in zip(passed, WORK.items(), strict=True):
        assert name in row and function in row, passed
