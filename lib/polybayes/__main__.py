"""Run the command as ``python -m polybayes``."""

import sys

lazy from polybayes.cli import main

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the current folder, where a student's random.py would replace Python's
    main()
