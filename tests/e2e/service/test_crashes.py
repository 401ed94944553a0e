"""Nothing acknowledged is lost or done twice, whatever crashes. See doc/developers/benchmark.md."""

import json
import os
import smtplib
import subprocess

import pytest
from support.crashing import Storm, heads_in
from support.harness import MASTER, Service, free_port, wait_for

FAULTS = int(os.environ.get("CRASH_FAULTS", 10))
SEED = int(os.environ.get("CRASH_SEED", 1))


@pytest.fixture
def storm(tmp_path):
    storm = Storm(tmp_path / "service", SEED)
    try:
        storm.open()
        yield storm
    finally:
        storm.close()


def check_seat(seat, mails, entries):
    own = [entry for entry in entries if entry["kind"] == "orders" and entry["seat"] == seat.number]
    assert ["; ".join(entry["orders"]) for entry in own] == seat.orders
    assert sum("Orders received" in mail.subject for mail in mails) == seat.by_mail
    assert {entry["phase"] for entry in own} <= heads_in(mails)
    for mail in mails:
        assert mail.subject.startswith(f"{seat.game}:")
        assert f"You are p{seat.number} ({seat.number})." in mail.text
        assert mail.message["To"] == seat.address


def check_game(storm, name, folder):
    record = storm.service.run("export", name)
    entries = [line["entry"] for line in map(json.loads, record.splitlines()) if "entry" in line]
    ended = [entry["phase"] for entry in entries if "position" in entry]
    assert ended == list(range(len(ended))), "each phase ends once"

    proofs = []
    for seat in (seat for seat in storm.seats.values() if seat.game == name):
        mails = storm.sink.distinct(seat.address)
        check_seat(seat, mails, entries)
        proofs += [mail.text for mail in mails] + seat.api_receipts
    (folder / "record").write_text(record)
    (folder / "proofs").write_text("\n".join(proofs))
    assert "Verified." in storm.service.run("verify", folder / "record", folder / "proofs")


def test_games_outlast_a_storm_of_faults(storm, tmp_path):
    storm.rage(FAULTS)
    for name in storm.games:
        check_game(storm, name, tmp_path)
    arrived = {str(mail.message["Message-ID"]) for mail in storm.sink.mails}
    oversized = storm.faults["send_oversized"]
    told = {address: storm.times_told(address) for address in [*storm.bystanders.values(), MASTER]}
    # The game master gets the announcements too, with the news that the clock was changed.
    assert all(told[address] == oversized for address in storm.bystanders.values())
    outcomes = storm.service.sql(
        "SELECT outcome, count(*) FROM outbox WHERE NOT was_merged GROUP BY 1 ORDER BY 1")
    assert outcomes == f"refused|{sum(told.values())}\nsent|{len(arrived)}"
    assert not storm.service.sql("SELECT address FROM person WHERE bouncing")
    wait_for(lambda: storm.deadline_of("bulky") == storm.bystanders_deadline,
             "the deadline to be what it was before the clock jumped")
    assert len(storm.faults) == 10 and not +storm.sink.owed
    print(f"\nfaults {dict(storm.faults)}, games {len(storm.games)},",
          f"orders {sum(len(seat.orders) for seat in storm.seats.values())},",
          f"mails {len(arrived)}, second copies {len(storm.sink.mails) - len(arrived)}")


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", disk],
                      capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_defers_mail_and_loses_none(small_disk, sink, tmp_path):
    service, port = Service(small_disk / "service"), free_port()
    service.log_path = tmp_path / "service.log"
    service.settings = {"LMTP_LISTEN": f"127.0.0.1:{port}"}

    def offer(raw):
        with smtplib.LMTP("127.0.0.1", port, "mx.test") as client:
            try:
                client.sendmail(turn.to, str(turn.message["Reply-To"]), raw)
            except smtplib.SMTPResponseException as refusal:
                return refusal.smtp_code
        return 250

    service.init("--smtp", sink.url)
    service.serve()
    try:
        turn = sink.next(service.new_game("tight")[1])
        service.drain()
        with pytest.raises(OSError), open(small_disk / "ballast", "wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))
        # Too large and too random for the room that is left in any table's pages.
        reply = turn.reply(f"{turn.example}\nend\n" + os.urandom(200000).hex("\n", 30))
        assert 400 <= offer(reply) < 500
        service.ingest(reply, status=75)

        (small_disk / "ballast").unlink()
        wait_for(lambda: offer(reply) == 250, "the message to be taken")
        assert sink.next(turn.to, "Orders received").sheet == turn.example
    finally:
        service.close()
