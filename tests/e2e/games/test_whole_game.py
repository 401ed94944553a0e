"""Nine people play to the end, knowing only what their mail says."""

import re
import signal

from support.harness import MASTER

ORDER_WORDS = set(
    "accuse run load shoot volley jump calibrate give train defend analyse guard ban lift repair"
    " sweep go mine play arrest release prefer pass also wait ready status help history say tell"
    " team gm end yes resign stop".split()
)


def orders_from(mail):
    """The mail's own example; a cyborg adds a bomb where the mail says that they can."""
    if re.search(r": .*mine FUSE", mail.text) and re.match(r"go (?!corridors)\w+; (?!repair)",
                                                           mail.example):
        return f"{mail.example}\nmine 2"
    return mail.example


def check_form(mail):
    assert mail.subject.startswith("voyage: ")
    assert "[[" not in mail.html and not re.search("[0-9a-f]{41}", mail.text)
    assert re.match("\u200c\u200d\u200c\u200c[A-Z]", mail.text)
    assert mail.text.endswith("[[/turnpost]]\n")
    assert "⟦" not in mail.text + mail.html
    assert not re.search("cyborg|human|mine|bomb", mail.subject + mail.text[:150]) or (
        "ended" in mail.subject
    )
    for line in mail.text.splitlines():
        assert re.sub(r"^[-*\s]*", "", line).partition(" ")[0].lower() not in ORDER_WORDS, line


def test_nine_seats_play_to_the_end_by_mail(service, sink):
    service.init("--smtp", sink.url)
    players = service.new_game("voyage", "seed=11", "period=1h", "days=4", players=9)
    service.serve()

    turns = {seat: sink.next(address, "Day 1, action") for seat, address in players.items()}
    cyborgs = {seat for seat, mail in turns.items() if "- You are a cyborg" in mail.text}
    assert len(cyborgs) == 3
    phases = 0

    while "ended" not in turns[1].subject:
        phases += 1
        assert phases <= 60
        for seat, mail in turns.items():
            if phases == 2 and seat == 9:
                continue
            if phases == 4 and seat == 5:
                service.stop(signal.SIGKILL)
            service.ingest(mail.reply(f"Hello all\n\n{orders_from(mail)}"))
            if not service.daemon:
                service.serve()
            receipt = sink.next(players[seat], "Orders received")
            assert receipt.sheet and "| Hello all" in receipt.text
        if phases == 2:
            assert not sink.unread(players[9])
            service.move_clock(3600)
        passed = turns[1].subject
        turns = {seat: next_turn(sink, address, passed) for seat, address in players.items()}
        assert len({mail.subject for mail in turns.values()}) == 1
        assert ("No orders came from you" in turns[9].text) == (phases == 2)

    assert phases > 4
    assert service.sql(
        "SELECT count(*) FROM record WHERE entry::jsonb @> '{\"by\": \"deadline\"}'") == "1"
    facts = service.facts("voyage")
    winners = {int(seat) for seat in facts["winners"].split()}
    assert winners in (cyborgs, set(players) - cyborgs)
    assert cyborgs == {seat for seat in players if facts[f"loyalty {seat}"] == "cyborg"}
    assert sink.next(MASTER, "ended")

    assert any("mine 2" in mail.text for seat in cyborgs for mail in sink.to(players[seat]))
    for seat, address in players.items():
        for mail in sink.to(address):
            check_form(mail)
            if seat not in cyborgs and "ended" not in mail.subject:
                assert not re.search(r"is a cyborg|You are a cyborg|mine \w|mined\b", mail.text)
    for mail in sink.mails:
        assert not mail.key or mail.key not in service.log


def next_turn(sink, address, passed):
    """Mail is sent at least once, so after the kill a copy of an older one may come first."""
    while True:
        mail = sink.next(address)
        if mail.subject != passed and "Orders received" not in mail.subject:
            return mail
