import subprocess
import sys
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return ROOT


@pytest.fixture(scope="session")
def data():
    """Other people's reference files, which are not part of the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference files are not in ../shared/data")
    return folder


@pytest.fixture
def command(tmp_path):
    """Run the real command in an empty folder. No run may end in a traceback."""

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "polybayes", *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(autouse=True)
def _no_open_figures():
    plt.close("all")
