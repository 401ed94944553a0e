"""A short game, played to its end through whatever carries the mail."""

from harness import MASTER, wait_for


def play_to_the_end(service, sink, name, send):
    """Two people follow their mail's examples. `send` takes a reply and the mail it answers."""
    players = service.new_game(name, "days=2", players=2, bots=2).values()
    turns = [sink.next(address, "Day 1, action") for address in players]
    phases = 0
    while "ended" not in turns[0].subject:
        phases += 1
        for mail in turns:
            send(mail.reply(mail.example), mail)
        for address in players:
            assert sink.next(address, "Orders received").sheet
        turns = [sink.next(address) for address in players]
    assert phases == 4
    assert sink.next(MASTER, "ended")
    assert service.facts(name)["winners"]


def outcomes(service):
    """What became of each incoming message, once all have been judged."""
    from_inbox = "SELECT coalesce(outcome, 'waiting') FROM inbox ORDER BY id"
    return wait_for(lambda: "waiting" not in (found := service.sql(from_inbox)) and [found],
                    "the inbox to be judged")[0].splitlines()
