"""The pytest plugin behind a `checks.py`: its `student` fixture, and repeatable Hypothesis runs.

To work on checks with pytest's own reports:

    pytest -p polybayes.grading.plugin checks.py [--submission FILE]
"""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, configuration, settings

from polybayes.grading.submission import Submission

SUBMISSION = pytest.StashKey[Submission]()
REPEATABLE = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)


class Function(partial[Any]):
    """One of the student's functions, under a name that reads well in a failed `assert`."""

    def __repr__(self) -> str:
        return str(self.args[0])


class Student:
    """`student.f(x)` calls the submission's `f` in its own process."""

    def __init__(self, submission: Submission) -> None:
        self._submission = submission

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_"):
            raise AttributeError(name)
        return Function(self._submission.call, name)

    def __repr__(self) -> str:
        return "student"


@pytest.fixture(scope="session")
def student(pytestconfig: pytest.Config, request: pytest.FixtureRequest) -> Iterator[Student]:
    """The functions of the file being graded. Under plain pytest that is the solution."""
    if SUBMISSION in pytestconfig.stash:
        yield Student(pytestconfig.stash[SUBMISSION])
        return
    folder = request.session.items[0].path.parent
    path = pytestconfig.getoption("submission") or folder / "solution.py"
    with closing(Submission(path, folder)) as pytestconfig.stash[SUBMISSION]:
        yield Student(pytestconfig.stash[SUBMISSION])


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--submission", type=Path, help="the file to check, if not solution.py")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "check: the problem, points, hint and visibility")
    config.add_cleanup(partial(settings.load_profile, settings.get_current_profile_name()))
    settings.register_profile("grading", REPEATABLE)
    settings.load_profile("grading")
    cache = tempfile.TemporaryDirectory()  # or Hypothesis leaves a folder wherever it is run
    configuration.set_hypothesis_home_dir(cache.name)
    config.add_cleanup(cache.cleanup)
    config.add_cleanup(partial(configuration.set_hypothesis_home_dir, None))


def pytest_runtest_setup(item: pytest.Item) -> None:
    if SUBMISSION in item.config.stash:
        item.config.stash[SUBMISSION].begin_check()
