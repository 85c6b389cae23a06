"""Run the command as ``python -m polybayes``."""

from polybayes.cli import main

if __name__ == "__main__":
    main()
