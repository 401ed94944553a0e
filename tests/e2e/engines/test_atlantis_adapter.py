"""What the adapter lets Atlantis see. A stand-in takes its place, and changes nothing."""

import os
import shutil
import subprocess

import pytest
from support.engines import SOURCE

STAND_IN = """#!/bin/sh
case $1 in
check) printf 'unit 7\\n*** Error: fly is not a valid order. ***\\nfly\\n1 error found!\\n' >"$3" ;;
run) cp game.in game.out; sed 's/Faction: new/Faction: 9/' players.in >players.out
     for faction in 3 4 9; do echo "for $faction" >report.$faction; done ;;
esac
"""
PLAYERS = """AtlantisPlayerStatus
GameStatus: Running

Faction: 1
Email: NoAddress
Faction: 3
Email: seat-2
Password: three
Faction: 4
Email: seat-1
Password: four
"""


@pytest.fixture
def call(tmp_path):
    adapter = shutil.copy(SOURCE / "contrib/engines/atlantis/turnpost-atlantis", tmp_path)
    for name, text in {"atlantis": STAND_IN, "state/game": "", "state/players": PLAYERS,
                       "state/enrolled": "1\n2\n", "orders/2.txt": "unit 8\nwork\n",
                       "seats.tsv": "1\tann\tplaying\n2\tbo\tplaying\n3\tcy\tnew\n"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "atlantis").chmod(0o755)

    def call(sheet, *words):
        (tmp_path / "orders/1.txt").write_text(sheet)
        return subprocess.run([adapter, *words], cwd=tmp_path, capture_output=True, text=True,
                              env={**os.environ, "TURNPOST_TURN": "5"})

    return call


def test_the_checkers_errors_are_shown_and_the_sheet_stands(call):
    checked = call("Orders Template (Long Format):\n#atlantis 4\nunit 7\nfly\n#end\n", "check", "1")
    assert checked.returncode == 0
    assert checked.stdout == ("fly\n    fly is not a valid order.\n1 error found!\n"
                              "The other orders stand.\n")


def test_a_sheet_for_another_faction_is_refused(call):
    checked = call('#atlantis 3 "three"\nunit 8\nquit "three"\n#end\n', "check", "1")
    assert checked.returncode == 1 and "cannot give orders to faction 3" in checked.stdout


def test_an_unchecked_sheet_still_orders_only_its_own_faction(call, tmp_path):
    headers = ["#atlantis 3", " @#ATLANTIS\t3", '"#atlantis" "3"', '\f@ "#Atlantis"03']
    others = "".join(f'{header} "three"\nunit 8\nquit "three"\n' for header in headers)
    ran = call(f'#atlantis 4\nunit 7\nwork\n@address seat-2\n{others}#end\n', "turn")

    assert ran.returncode == 0, ran.stderr
    assert (tmp_path / "orders.4").read_text() == '#atlantis 4 "four"\nunit 7\nwork\n#end\n'
    assert (tmp_path / "orders.3").read_text() == '#atlantis 3 "three"\nunit 8\nwork\n\n#end\n'
    assert "cannot give orders to faction 3" in (tmp_path / "reports/1/message.txt").read_text()
    for seat, faction in (1, 4), (2, 3), (3, 9):
        reports = (tmp_path / f"reports/{seat}").glob("report-*")
        assert [report.read_text() for report in reports] == [f"for {faction}\n"]
