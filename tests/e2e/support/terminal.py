"""One shell, into which a test types commands as a person would."""

import os
import re
import signal
import subprocess
from pathlib import Path

from support.harness import PATIENCE, TURNPOST, clean_environment, free_port, wait_for

RUNS_UNTIL_STOPPED = re.compile(r"turnpost (serve|demo)[^&]*$")


class Terminal:
    """`blanks` has what to type in place of a tutorial's words, and `keys` answers any prompt."""

    def __init__(self, scratch):
        self.scratch = scratch
        self.folder = scratch / "home"
        self.folder.mkdir()
        self.blanks = {}
        self.keys = ""
        self.port = free_port()
        self.printed = []
        self.shell = subprocess.Popen(
            ["bash"], stdin=subprocess.PIPE, text=True, cwd=self.folder, start_new_session=True,
            env={**clean_environment(), "PATH": f"{Path(TURNPOST).parent}:{os.environ['PATH']}",
                 "XDG_DATA_HOME": str(self.folder), "TMPDIR": str(scratch),
                 "TURNPOST_WEB_PORT": str(self.port)},
        )

    def type(self, command):
        """Returns what it printed. A server is left running, once it has printed its address."""
        for words, filled in self.blanks.items():
            command = command.replace(words, filled)
        keys, output, status = (self.scratch / f"{len(self.printed)}.{kind}"
                                for kind in ("keys", "output", "status"))
        keys.write_text(self.keys)
        output.touch()
        status.touch()
        # A server stops its database as it ends, which closing the shell too soon would cut short.
        if command.startswith("kill %"):
            command += f" && {{ wait {command.split()[1]} || true; }}"
        line = f"{{ {command}\n}} <{keys} >{output} 2>&1; echo $? >{status}"
        is_server = RUNS_UNTIL_STOPPED.match(command)
        print(f"({line}) &" if is_server else line, file=self.shell.stdin, flush=True)
        wait_for(lambda: status.read_text() or is_server and "http://" in output.read_text(),
                 command, 3 * PATIENCE)
        self.printed.append(output.read_text())
        assert status.read_text() == ("" if is_server else "0\n"), f"{command}\n{self.printed[-1]}"
        return self.printed[-1]

    def close(self):
        """Ends the shell and its servers, as closing its window would."""
        os.killpg(self.shell.pid, signal.SIGTERM)
        self.shell.communicate(timeout=PATIENCE)
        wait_for(lambda: not list(self.scratch.glob("**/postmaster.pid")), "PostgreSQL to stop")
