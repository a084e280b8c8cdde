"""The `datr` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler only sets a flag, which the command would never look at.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
