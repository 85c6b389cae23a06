"""The result of grading, and its forms: Gradescope's JSON and a CSV gradebook."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from polybayes.files.output import csv_bytes


@dataclass(frozen=True)
class Check:
    """What a `checks.py` says about one test."""

    key: str
    function: str
    title: str
    problem: str
    points: float
    hint: str
    visibility: str

    @property
    def visible(self) -> bool:
        return self.visibility == "visible"


@dataclass(frozen=True)
class Outcome:
    """How a submission did in one check. A check that is itself faulty counts as passed."""

    check: Check
    passed: bool
    feedback: str = ""

    @property
    def score(self) -> float:
        return self.check.points if self.passed else 0.0


@dataclass(frozen=True)
class Report:
    """A graded submission. `notes` are for the student, and `faults` for the staff alone."""

    outcomes: tuple[Outcome, ...]
    notes: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        return round(math.fsum(outcome.score for outcome in self.outcomes), 6)

    @property
    def max_score(self) -> float:
        return round(math.fsum(outcome.check.points for outcome in self.outcomes), 6)

    def problems(self) -> dict[str, Report]:
        """The part of the report for each problem."""
        grouped = defaultdict(list)
        for outcome in self.outcomes:
            grouped[outcome.check.problem].append(outcome)
        return {problem: Report(tuple(outcomes)) for problem, outcomes in grouped.items()}

    def to_gradescope(self) -> dict[str, Any]:
        """The content of `results.json`. Every format is "text", so nothing is read as HTML."""
        return {
            "score": self.score,
            "output": "\n".join(self.notes),
            **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
            "stdout_visibility": "hidden",
            "extra_data": {"max_score": self.max_score, "grader_faults": len(self.faults)},
            "tests": [
                {
                    "name": f"{outcome.check.problem}: {outcome.check.title}",
                    "score": outcome.score,
                    "max_score": outcome.check.points,
                    "status": "passed" if outcome.passed else "failed",
                    "output": outcome.feedback,
                    "visibility": outcome.check.visibility,
                }
                for outcome in self.outcomes
            ],
        }


def gradebook(reports: Mapping[str, Report]) -> bytes:
    """A CSV file with a row for each submission and a column for each problem."""
    problems = list(dict.fromkeys(key for report in reports.values() for key in report.problems()))
    rows: list[list[str | float]] = [["submission", *problems, "score", "max_score", "notes"]]
    for name, report in reports.items():
        scores = [report.problems().get(key, Report(())).score for key in problems]
        rows.append([name, *scores, report.score, report.max_score, " ".join(report.notes)])
    return csv_bytes(rows)
