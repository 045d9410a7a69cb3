"""The `dioid` command, which is a C program in this package's bin/."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these two, and a program that it starts would too.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin" / "dioid", ["dioid", *sys.argv[1:]])


if __name__ == "__main__":
    main()
