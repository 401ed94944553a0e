"""A short game, played to its end through whatever carries the mail."""

from support.harness import MASTER, wait_for


def turn_after_receipt(sink, address):
    """They leave in that order, but a mail server may let one overtake the other."""
    mails = sink.next(address), sink.next(address)
    turn, receipt = sorted(mails, key=lambda mail: "Orders received" in mail.subject)
    assert "Orders received" in receipt.subject and receipt.sheet
    return turn


def play_to_the_end(service, sink, name, send):
    """Two people follow their mail's examples. `send` takes a reply and the mail it answers."""
    players = service.new_game(name, "days=2", players=2, bots=2).values()
    turns = [sink.next(address, "Day 1, action") for address in players]
    phases = 0
    while "ended" not in turns[0].subject:
        phases += 1
        for mail in turns:
            send(mail.reply(mail.example), mail)
        turns = [turn_after_receipt(sink, address) for address in players]
    assert phases == 4
    assert sink.next(MASTER, "ended")
    assert service.facts(name)["winners"]


def outcomes(service):
    """What became of each incoming message, once all have been judged."""
    from_inbox = "SELECT coalesce(outcome, 'waiting') FROM inbox ORDER BY id"
    return wait_for(lambda: "waiting" not in (found := service.sql(from_inbox)) and [found],
                    "the inbox to be judged")[0].splitlines()
