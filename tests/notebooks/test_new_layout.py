"""The real notebooks under the build layout that Rust 1.100 and later give every user."""

import os

from tests.notebooks.driver import CACHE


def test_both_assignments_are_run_and_handed_in(cargo, lasting_cache, tmp_path):
    # Kept from run to run, since it takes a build of polars.
    home = lasting_cache / "parlor/tests/new-layout"
    if not (home / "parlor/python").exists():
        (home / "parlor").mkdir(parents=True, exist_ok=True)
        (home / "parlor/setup.lock").touch()
        (home / "parlor/python").symlink_to((CACHE / "python").resolve())
    env = {
        "RUSTC_BOOTSTRAP": "1",
        "CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT": "true",
        "CARGO_TARGET_DIR": home / "target",
        "PARLOR_CACHE": home,
        "PARLOR_KERNEL": max(CACHE.glob("evcxr-*/*/evcxr_jupyter*"), key=os.path.getmtime),
    }
    status, said = cargo("submit", "--rerun", "--out", tmp_path, PARLOR_BROWSER="none", **env)
    assert status == 0 and "not work" not in said and "its Rust kernel" not in said, said
    assert list(home.glob("parlor/builds/*/cargo/*/debug/build/polars"))
    assert not list(home.glob("parlor/builds/*/cargo/*/debug/deps"))
    for name in ("rpsls", "trapdoors"):
        page = (tmp_path / f"{name}.html").read_text(encoding="utf-8")
        assert page.count("data:image/png") >= 4 and "games of seed 2026" in page
