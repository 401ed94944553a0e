"""Naming engines, trying them with `doctor`, and running them under the unit and in the demo."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from support.engines import GOLDRUSH, SOURCE, Engine
from support.harness import TURNPOST, Service
from support.mailroom import open_mail
from support.pages import Demo

TRIED = "confined, it started a game, checked a sheet and ran a turn"


def test_doctor_tries_each_engine_and_says_what_is_wrong(service):
    service.init()
    broken, nosy = Engine(service.folder / "broken"), Engine(service.folder / "nosy")
    broken.behave(before_turn="echo no such region >&2; exit 3")
    nosy.behave(before_start="cat ../secret.key || exit 9")
    shutil.copyfile(GOLDRUSH, broken.folder / "plain")
    with (service.folder / "turnpost.conf").open("a") as config:
        config.write(f"Gold-Rush = '{GOLDRUSH}'  # ours\nbroken = broken/engine\n"
                     "nosy = nosy/engine\ngone = /no/such/engine\nplain = broken/plain\n")

    said = service.run("doctor", status=None)
    assert f"ok      engine gold-rush: {TRIED}" in said
    assert ('FAILED  engine broken: "turn": It ended with status 3.\n'
            "        | no such region\n") in said
    assert 'FAILED  engine nosy: "start": It ended with status 9.' in said
    assert "/no/such/engine: No such file" in said and "it is not executable" in said
    assert not list(service.folder.glob(".engine-*"))

    with (service.folder / "turnpost.conf").open("a") as config:
        config.write("my game = x\n")
    assert "an engine's name takes only" in service.run("games", status=1)


@pytest.fixture
def packaged():
    """A service whose every command runs as the shipped unit would have it."""
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd is not installed")
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        if os.geteuid() == 0:
            shutil.chown(top, "nobody")
        service = Service(top / "service")
        service.runs_initdb = True
        service.settings["ENGINES_GOLDRUSH"] = Engine(top / "engine").program
        service.program = top / "as-unit"
        service.program.write_text(
            f"#!/bin/sh\nexec '{sys.executable}' '{SOURCE}/tests/e2e/support/as_unit.py' "
            f"'{SOURCE}/contrib/systemd/turnpost.service' '{shutil.copy(TURNPOST, top)}' \"$@\"\n")
        service.program.chmod(0o755)
        yield service
        service.close()


def test_engines_run_under_the_units_filter_and_not_as_root(packaged):
    packaged.init()
    assert (packaged.folder / "secret.key").stat().st_uid != 0
    assert f"ok      engine goldrush: {TRIED}" in packaged.run("doctor")


def test_the_demo_plays_gold_rush(tmp_path):
    with Demo(tmp_path, "campaign", "--port", 0) as demo:
        mail = open_mail(demo, "demo: Turn 1")
        assert "share out your 10 workers" in mail.one(id="mail-text").text
        demo.browser.submit(mail, {"typed": "dig 4\nguard 6"})
        assert "Your 4 diggers found" in open_mail(demo, "demo: Turn 2").one(id="mail-text").text
    assert not list(tmp_path.iterdir())
