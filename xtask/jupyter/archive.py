"""Writes a zip to stdout. Reads JSON on stdin: for each place in the project, the file's path."""

import io
import json
import sys
from zipfile import ZIP_DEFLATED, ZipFile

if __name__ == "__main__":
    # In memory, since a zip that is streamed has a form that some programs cannot read.
    packed = io.BytesIO()
    # A zip cannot hold a date before 1980, which is then no error.
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for place, file in json.load(sys.stdin).items():
            archive.write(file, f"parlor/{place}")
    sys.stdout.buffer.write(packed.getvalue())
