"""
Usage: TURNPOST=PROGRAM python3 keep_release.py FILE.tar.xz

Saves what a release leaves with its users, for test_releases.py: a backup with a game of each kind
in mid-play, the mail that was sent, a player's key, an API token and a finished record.
"""

import json
import sys
import tarfile
import tempfile
from pathlib import Path

from support.harness import Service, Sink, wait_for
from support.proving import Player

GAMES = {"lastjump": 4, "collective": 3, "vorcept": 2, "pit": 2, "neutronium": 2, "mafia": 7}
ROUNDS = {"collective": 9, "vorcept": 5, "pit": 5, "mafia": 1}


def awaited_mails(service, name, players):
    """The turn mail of the open phase, for the seats that have something to order."""
    service.drain()
    uid, phase = service.sql(f"SELECT uid, phase_id FROM game WHERE name = '{name}'").split("|")
    mails = [mail for address in players.values() for mail in service.sink.to(address)]
    return [mail for mail in mails if f"[[head:{uid}:{phase}:" in mail.text and mail.example]


def play_phase(service, name, players):
    phase_of = f"SELECT phase_id FROM game WHERE name = '{name}'"
    phase = service.sql(phase_of)
    for mail in awaited_mails(service, name, players):
        if service.sql(phase_of) == phase:
            service.ingest(mail.reply(mail.example))
    if service.sql(phase_of) == phase:
        service.run("gm", name, "advance")
    wait_for(lambda: service.sql(phase_of) != phase, "the next phase")


def keep_game(service, kept, name, players):
    mail = awaited_mails(service, name, players)[0]
    (kept / f"{name}.eml").write_bytes(mail.raw)
    (kept / f"{name}.facts").write_text(json.dumps(service.facts(name), indent=0))


def fill(service, kept):
    for name, seats in GAMES.items():
        players = service.new_game(name, "early=off", players=seats, game=name)
        for _ in range(ROUNDS.get(name, 2)):
            play_phase(service, name, players)
        keep_game(service, kept, name, players)
    (kept / "token").write_text(service.run("token", "p2.lastjump@example.test"))

    players = service.new_game("finished", "days=1", "early=off")
    play_phase(service, "finished", players)
    play_phase(service, "finished", players)
    service.drain()
    (kept / "finished.record").write_text(service.run("export", "finished"))
    (kept / "finished.mail").write_text("".join(mail.text for mail in service.sink.to(players[1])))

    signer = Player(service, service.new_game("signed")[1], kept)
    (kept / "signed.eml").write_bytes(signer.pin().raw)
    signer.key_file.rename(kept / "signed.key")

    # A letter that waits in the outbox is a stored format too.
    service.drain()
    service.stop()
    service.run("gm", "lastjump", "announce", "This was queued.")
    service.run("backup", kept / "backup")


def main(archive):
    with tempfile.TemporaryDirectory() as scratch:
        service, kept = Service(Path(scratch) / "service"), Path(scratch) / "kept"
        kept.mkdir()
        service.sink = Sink()
        try:
            service.init()
            service.settings["SMTP_URL"] = service.sink.url
            service.serve()
            fill(service, kept)
        finally:
            service.close()
            service.sink.stop()
        with tarfile.open(archive, "w:xz") as packed:
            for path in sorted(kept.iterdir()):
                packed.add(path, path.name)


if __name__ == "__main__":
    main(sys.argv[1])
