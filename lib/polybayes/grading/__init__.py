"""The autograder: `check`, `expect` and `unpack` write checks, and `Assignment` runs them."""

lazy from polybayes.grading.assignment import Assignment
lazy from polybayes.grading.checking import check, expect, unpack

__all__ = ["Assignment", "check", "expect", "unpack"]
