"""The autograder: `check`, `expect` and `unpack` write checks, and `Assignment` runs them."""

lazy from polybayes.grading.assignment import Assignment
lazy from polybayes.grading.checking import check, expect, unpack
lazy from polybayes.grading.submission import Raised

__all__ = ["Assignment", "Raised", "check", "expect", "unpack"]
