"""Start the student's process, exchange messages with it under a time limit, and end it."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from polybayes.grading.wire import MAX_BYTES, decode

START = "import sys, polybayes.grading.child.worker as w; w.serve(*sys.argv[1:])"
INHERITED = ("PATH", "HOME", "USERPROFILE", "APPDATA", "SYSTEMROOT", "LD_LIBRARY_PATH")
SETTINGS = {
    "PYTHONPATH": str(Path(__file__).parents[2]),
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",  # plt.show() opens no window
    "MPL_IGNORE_SYSTEM_FONTS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Reply(NamedTuple):
    """How a request ended: "returned", "raised", "stopped", "crashed" or "hung"."""

    status: str
    value: Any  # for every status but the first, words that say what the code did
    missing: str = ""  # the name in a NameError
    refusal: str = ""
    printed: str = ""


class Process:
    """One child process, in an empty folder and without the grader's environment variables."""

    def __init__(self, assignment: Path, user: str | None) -> None:
        account = _account(user) if user else {}
        self._folder = tempfile.TemporaryDirectory(prefix="submission-", ignore_cleanup_errors=True)
        folder = self._folder.name
        if user:
            shutil.chown(folder, user)
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        environment |= SETTINGS | dict.fromkeys(("MPLCONFIGDIR", "TMPDIR", "TEMP"), folder)
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", START, str(assignment.resolve()), user or ""],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=environment,
            start_new_session=True,
            **account,
        )
        self._requests = SimpleQueue[bytes]()
        self._replies = SimpleQueue[bytes]()
        self.running = True
        threading.Thread(target=self._relay, daemon=True).start()

    def _relay(self) -> None:
        """Use the pipes in a thread, since they have no time limit that works on every system."""
        with suppress(OSError), self._child as child:
            assert child.stdin is not None
            assert child.stdout is not None
            while request := self._requests.get():
                child.stdin.write(request)
                child.stdin.flush()
                self._replies.put(child.stdout.readline(MAX_BYTES))
        self._replies.put(b"")

    def ask(self, seconds: float, *request: object) -> Reply:
        """Send a request to the worker. Without a proper reply in time, the process is ended."""
        self._requests.put(pickle.dumps(request))
        try:
            line = self._replies.get(timeout=seconds)
        except Empty:
            self.end()
            return Reply("hung", f"timed out after {seconds:g} s: look for an endless loop")
        with suppress(Exception):  # the student's code can write anything to the pipe
            match decode(line):
                case [str(status), value, str(missing), str(refusal), str(printed)]:
                    if status == "returned" or isinstance(value, str):
                        return Reply(status, value, missing, refusal, printed)
        self.end()
        return Reply("crashed", f"crashed or ended Python (exit status {self._child.returncode})")

    def end(self) -> None:
        """Kill the process with those that it started, and remove its folder."""
        if not self.running:
            return
        self.running = False
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        self._requests.put(b"")
        self._folder.cleanup()


def _account(user: str) -> dict[str, Any]:
    """The arguments of `Popen` that drop root's privileges."""
    if sys.platform == "win32" or os.geteuid() != 0:
        raise ValueError(f"only root can run a submission as {user}: leave out the user")
    import pwd

    try:
        return {"user": user, "group": pwd.getpwnam(user).pw_gid, "extra_groups": []}
    except KeyError:
        raise ValueError(f"there is no user {user}: name one that exists, such as nobody") from None
