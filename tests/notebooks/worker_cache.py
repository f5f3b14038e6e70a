"""A copy of the cache for each of pytest's workers.

cargo lets one build at a time use a build folder, so in a shared one the workers would take turns.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path


def move_in():
    """Copies what set-up made, points this process at the copy, and returns its folder."""
    lasting = Path(os.environ["PARLOR_CACHE"]) / "parlor"
    home = Path(tempfile.mkdtemp(prefix="parlor-tests-"))
    copy = home / "parlor"
    borrowed = [lasting / "python", *lasting.glob("evcxr-*")]
    left_out = [*borrowed, lasting / "tests", lasting / "registered-in", *lasting.glob("kernels*")]

    def ignore(folder, names):
        return [name for name in names if Path(folder, name) in left_out]

    shutil.copytree(lasting, copy, symlinks=True, ignore=ignore)
    for made in borrowed:
        (copy / made.name).symlink_to(made)

    spec_file = copy / "jupyter/kernels/rust/kernel.json"
    spec = json.loads(spec_file.read_text())
    moved = {str(lasting.parent): str(home)}
    spec["argv"] = [moved.get(word, word.replace(str(lasting), str(copy))) for word in spec["argv"]]
    spec_file.write_text(json.dumps(spec))
    for name, value in os.environ.items():
        if name.startswith("JUPYTER_"):
            os.environ[name] = value.replace(str(lasting), str(copy))
    os.environ["PARLOR_CACHE"] = str(home)
    return home
