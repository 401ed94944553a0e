"""The shipped Gold Rush, and a wrapper around it that a test can make misbehave."""

import shutil
from pathlib import Path

SOURCE = Path(__file__).parents[3]
GOLDRUSH = SOURCE / "contrib/engines/goldrush/goldrush"

WRAPPER = """#!/bin/sh
own=${0%/*}
[ ! -e "$own/before-$1" ] || . "$own/before-$1"
"$own/goldrush" "$@" || exit
[ ! -e "$own/after-$1" ] || . "$own/after-$1"
"""
# Stays in the engine until the test calls `open_gate`.
AT_GATE = 'touch at-gate; until [ -e "$own/gate" ]; do sleep 0.02; done'


class Engine:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir()
        shutil.copy(GOLDRUSH, self.folder)
        self.program = self.folder / "engine"
        self.program.write_text(WRAPPER)
        self.program.chmod(0o755)

    def behave(self, **scripts):
        """Takes shell commands as before_turn, after_check and so on, and forgets earlier ones."""
        for old in [*self.folder.glob("*-*"), *self.folder.glob("gate")]:
            old.unlink()
        for moment, script in scripts.items():
            (self.folder / moment.replace("_", "-")).write_text(script + "\n")

    def open_gate(self):
        (self.folder / "gate").touch()


def runs_at_gate(*services):
    return [mark for each in services for mark in each.folder.glob(".engine-run-*/at-gate")]
