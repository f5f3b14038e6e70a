"""Starts evcxr with our proxy in front of it.

The arguments are Jupyter's connection file, then evcxr's command with `{connection_file}` in it.
"""

import json
import sys
from pathlib import Path

from proxy.evcxr import Evcxr


def main() -> None:
    connection = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    with Evcxr(sys.argv[2:], connection) as evcxr:
        # Imported only now, while evcxr starts.
        from proxy.relay import Relay

        Relay(connection, evcxr).run()


if __name__ == "__main__":
    main()
