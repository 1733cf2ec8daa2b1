"""Starts the `tessera` command. It stands apart from the package, so that the command need not wait for NumPy."""

import os
import signal
import sys

PROGRAM = os.path.join(os.path.dirname(os.path.dirname(__file__)), "tessera", "bin", "tessera")


def main() -> None:
    # `tessera grade` runs Python files with this interpreter, which is sure to have NumPy.
    os.environ.setdefault("TESSERA_PYTHON", sys.executable)
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(PROGRAM, [PROGRAM, *sys.argv[1:]])
