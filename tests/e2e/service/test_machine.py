"""What an upgrade of the system can take away: time zones, and the cluster's PostgreSQL."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.clocked_game import ClockedGame
from support.harness import TURNPOST

CONTRIB = Path(__file__).resolve().parents[3] / "contrib"


def keep_zones(service, folder, *zones):
    """The service's system has these zones and no others."""
    folder.mkdir()
    for zone in zones:
        (folder / zone).parent.mkdir(exist_ok=True)
        shutil.copy(f"/usr/share/zoneinfo/{zone}", folder / zone)
    usual = service.environment
    service.environment = lambda: {**usual(), "TZDIR": str(folder)}


def findings(service, status=0):
    """What `doctor` prints, with no test mail sent."""
    done = subprocess.run([TURNPOST, "doctor"], text=True, capture_output=True,
                          env={**service.environment(), "TURNPOST_SMTP_URL": ""})
    assert done.returncode == status, done.stdout
    return done.stdout


def test_an_old_name_keeps_its_zone(service, sink, tmp_path):
    keep_zones(service, tmp_path / "zones", "America/New_York", "Asia/Kolkata")
    game = ClockedGame(service, sink, "2031-03-08 02:00", "at=21:00", "zone=us/eastern", "misses=9")
    assert game.deadline == "2031-03-09 02:00" and "21:00 EST" in game.last(1).text
    assert "07:30 IST" in game.send(2, "timezone Asia/Calcutta")[0].text
    assert "no time zone" in game.send(2, "timezone BST")[0].text
    game.at(game.deadline)
    assert game.deadline == "2031-03-10 01:00" and "21:00 EDT" in game.last(1).text
    assert "time zone" not in findings(service)


def test_a_zone_that_the_system_lacks_is_taken_from_icu(service, sink, tmp_path):
    keep_zones(service, tmp_path / "zones")
    game = ClockedGame(service, sink, "2031-03-29 20:00", "at=21:00", "zone=Europe/Warsaw")
    assert game.deadline == "2031-03-30 19:00" and "21:00 UTC+02:00" in game.last(1).text
    said = findings(service)
    assert "note    time zone: the system lacks Europe/Warsaw" in said and "games: saga" in said


def test_a_zone_that_nobody_knows_is_named_to_readers_and_the_operator(service, sink, tmp_path):
    zones = tmp_path / "zones"
    keep_zones(service, zones, "Asia/Tokyo")
    (zones / "Asia/Tokyo").rename(zones / "Asia/Newtown")
    game = ClockedGame(service, sink, "2031-01-01 12:00", "zone=Asia/Newtown")
    assert "21:00 JST" in game.send(2, "timezone Asia/Newtown")[0].text
    service.stop()
    (zones / "Asia/Newtown").unlink()
    service.serve()
    assert "lacks Asia/Newtown" in service.log
    for seat in (1, 2):
        assert ("12:00 UTC (the server does not know the time zone Asia/Newtown)"
                in " ".join(game.send(seat, "status")[0].text.split()))
    said = findings(service, status=1)
    assert "FAILED  time zone: the system lacks Asia/Newtown" in said
    assert "(games: saga; people: 1)" in said


class Apt:
    """The real apt with files of its own, in which PostgreSQL is automatic and nothing needs it."""

    def __init__(self, folder, package):
        self.parts, self.package = folder / "parts", package
        self.parts.mkdir()
        architecture = self.output("dpkg", "--print-architecture").strip()
        head = f"Package: {package}\nArchitecture: {architecture}\n"
        (folder / "status").write_text(
            f"{head}Version: 1\nStatus: install ok installed\nProvides: postgresql\n")
        (folder / "marks").write_text(f"{head}Auto-Installed: 1\n")
        (folder / "apt.conf").write_text(
            f'Dir::State::status "{folder}/status"; Dir::State::extended_states "{folder}/marks";'
            f' Dir::Etc::parts "{self.parts}"; Dir::Etc::sourceparts "{self.parts}";'
            f' Dir::Etc::sourcelist "/dev/null"; Dir::Cache "{folder}";\n')

    @staticmethod
    def output(*words):
        return subprocess.check_output(words, text=True)

    def would_remove(self):
        return f"Remv {self.package}" in self.output("apt-get", "--simulate", "autoremove")


@pytest.fixture
def apt(service, tmp_path, monkeypatch):
    service.init()
    version = (service.folder / "db/data/PG_VERSION").read_text().strip()
    if not shutil.which("apt-mark") or not Path(f"/usr/lib/postgresql/{version}").exists():
        pytest.skip("PostgreSQL is not from apt")
    apt = Apt(tmp_path, f"postgresql-{version}")
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))
    assert apt.would_remove()
    return apt


def test_the_package_keeps_postgresql_and_doctor_says_when_nothing_does(service, apt):
    assert f"apt-mark manual {apt.package}" in service.run("doctor")
    assert f"apt-mark manual {apt.package}" in service.init()
    shutil.copy(CONTRIB / "debian/apt.conf", apt.parts / "02autoremove-turnpost")
    assert not apt.would_remove() and "apt-mark" not in service.run("doctor")


@pytest.mark.skipif(os.geteuid() != 0, reason="sudo would reach the machine's own apt")
def test_a_build_keeps_postgresql(service, apt):
    subprocess.run([CONTRIB / "helpers/install-packages", "postgresql"], check=True)
    assert not apt.would_remove() and "apt-mark" not in service.run("doctor")
