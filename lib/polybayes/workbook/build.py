"""Run assignments' scripts, and write what they report."""

import hashlib
import re
import runpy
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from urllib.parse import quote

lazy import matplotlib.pyplot as plt

from polybayes import plots
from polybayes.files.output import write_file
from polybayes.workbook.report import CURRENT, Report

SCRIPT = "explore.py"


def find_assignments(folder: Path) -> list[Path]:
    """The folder itself if it is an assignment, or else the assignments in it."""
    if not folder.is_dir():
        raise ValueError(f"there is no folder {folder}")
    scripts = (
        [folder / SCRIPT] if (folder / SCRIPT).exists() else sorted(folder.glob(f"*/{SCRIPT}"))
    )
    if not scripts:
        raise ValueError(f"there is no {SCRIPT} in {folder} or in its subfolders")
    return [script.parent.resolve() for script in scripts]


def run_script(assignment: Path, data: Path | None, kind: str) -> Report:
    """Run one script. Whatever stops it becomes a ValueError that names its line."""
    report = Report(assignment / SCRIPT, data, kind)
    search_path = sys.path[:]
    sys.path.insert(0, str(assignment))  # as Python does for a script, so it can import its own
    try:
        with (
            CURRENT.set(report),
            plt.style.context(["default", plots.STYLE]),
            redirect_stdout(sys.stderr),
        ):
            runpy.run_path(str(report.script), run_name="__main__")
    except (Exception, SystemExit) as error:
        if not isinstance(error, SystemExit) or error.code:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f", line {f.lineno}" for f in frames if f.filename == str(report.script)]
            raise ValueError(
                f"{SCRIPT}{''.join(lines[-1:])}: {type(error).__name__}: {error}"
            ) from error
    finally:
        sys.path[:] = search_path
        for name, module in list(sys.modules.items()):  # each assignment has its own solution.py
            if Path(vars(module).get("__file__") or "").parent == assignment:
                del sys.modules[name]
        plt.close("all")
    return report


def write_report(report: Report, folder: Path, force: bool) -> None:
    """Write the figures and the README, unless that would replace someone's own work."""
    page = folder / "README.md"
    if not force:
        _check_ours(page)
        listed = page.read_text(encoding="utf-8") if page.exists() else ""
        for name, content in report.figures.items():
            path = folder / name
            if path.exists() and f"]({path.stem}." not in listed and path.read_bytes() != content:
                raise ValueError(f"{path} is not from an earlier run: use --force to replace it")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in report.figures.items():
        write_file(folder / name, content)
    write_file(page, _signed("\n\n".join(report.paragraphs)).encode())


def write_gallery(out: Path, force: bool) -> None:
    """An index of every report in `out`, with its figures."""
    if not force:
        _check_ours(out / "README.md")
    sections = [
        "# Figures",
        "Each heading leads to the answers and tables that go with its figures.",
    ]
    for page in sorted(out.glob("*/README.md")):
        if _is_ours(page):
            text, folder = page.read_text(encoding="utf-8"), quote(page.parent.name)
            title = re.search(r"^# (.*)", text, re.MULTILINE)
            sections.append(f"## [{title[1] if title else folder}]({folder}/README.md)")
            links = re.findall(r"^(!?\[.*\])\(([\w-]+\.\w+)\)$", text, re.MULTILINE)
            sections += [f"{label}({folder}/{file})" for label, file in links]
    write_file(out / "README.md", _signed("\n\n".join(sections)).encode())


def _signed(text: str) -> str:
    """End a page with a checksum, by which a later run can tell that nobody has edited it."""
    checksum = hashlib.sha256(text.encode()).hexdigest()[:12]
    return f"{text}\n\n<!-- Written by polybayes run; checksum {checksum} -->\n"


def _is_ours(page: Path) -> bool:
    text = page.read_text(encoding="utf-8", errors="replace")
    return text == _signed(text.rpartition("\n\n")[0])


def _check_ours(page: Path) -> None:
    if page.exists() and not _is_ours(page):
        raise ValueError(
            f"{page} was written or edited by hand: choose another --out, or use --force"
        )
