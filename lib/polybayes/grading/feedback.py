"""Word a failed check for the student."""

import reprlib
import textwrap
from itertools import zip_longest

import numpy as np

from polybayes.grading.submission import Call, Raised, Stopped

BRIEF = reprlib.Repr(maxlist=30, maxtuple=30, maxdict=30, maxstring=200, maxother=1500, maxlevel=3)


class Mismatch(AssertionError):
    """A wrong answer. `mistake` names its likely cause, and gives away no input or value."""

    def __init__(self, details: str, mistake: str = "") -> None:
        self.mistake = f"Likely mistake: {mistake}" if mistake else ""
        super().__init__(f"{details}\n{self.mistake}".rstrip())


def shown(label: str, value: object) -> str:
    """A value behind its label, shortened if it is large."""
    with np.printoptions(precision=7, suppress=True, threshold=100, linewidth=78, legacy="1.25"):
        if isinstance(value, np.ndarray) and value.ndim:
            return label + np.array2string(value, separator=", ", prefix=label)
        return label + BRIEF.repr(value)[:2000]


def explain(
    error: BaseException, call: Call | None, signatures: dict[str, list[str]], shrunk: bool
) -> str:
    """What a visible check tells: the failure, the input, and what the function printed."""
    if call is None:  # the call was made by a fixture
        return str(error)
    if call.reply.status == "raised" and call.reply.value.startswith("raised NotImplementedError"):
        return f"{call.name} is not written yet: it {call.reply.value}"
    if isinstance(error, Mismatch | Raised | Stopped):
        lines = [str(error)]
    else:  # a plain assert, or a value that the check could not work with
        lines = [f"{type(error).__name__}: {str(error)[:2000]}"]
        lines.append(shown(f"{call.name} returned ", call.reply.value))
    if call.reply.refusal and call.reply.refusal not in lines[0]:
        lines.append(call.reply.refusal)
    if call.reply.missing != call.name:
        smallest = shrunk and not isinstance(error, Stopped)
        lines.append(f"{'Smallest failing input' if smallest else 'Input'} of {call.name}:")
        names = signatures.get(call.name, [])[: len(call.arguments)]
        named = zip_longest(names, call.arguments, fillvalue="argument")
        lines += [shown(f"  {key} = ", value) for key, value in (*named, *call.keywords.items())]
    if printed := call.reply.printed.splitlines()[-8:]:
        lines += ["It printed, at the end:", textwrap.indent("\n".join(printed), "  ")]
    return "\n".join(lines)


def explain_hidden(error: BaseException) -> str:
    """What a hidden check tells. It has no text from the student, who could echo the inputs."""
    match error:
        case Mismatch(mistake=mistake) if mistake:
            reason = mistake
        case Raised():
            reason = "Your function is missing or raised an error."
        case Stopped():
            reason = "Your function timed out, crashed or went over a limit."
        case _:
            reason = "Your answer is wrong."
    return f"This check is hidden, so its values are not shown.\n{reason}"


def printable(text: str) -> str:
    r"""Spell out control characters, so that a student's text cannot command a terminal.

    >>> print(printable("a\x1b[2J"))
    a\x1b[2J
    """
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
