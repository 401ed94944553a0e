"""Old mail goes, and all that the games depend on stays."""

from support.api import Client
from support.harness import wait_for

DAY = 86400
LASTING = ("event", "record", "judged", "phase", "member", "person")


def counts(service, *tables):
    return [int(service.sql(f"SELECT count(*) FROM {table}")) for table in tables]


def sweep(service):
    """A daemon sweeps as it starts."""
    sweeps = service.log.count("pruned")
    service.stop()
    service.serve()
    wait_for(lambda: service.log.count("pruned") > sweeps, "the sweep")


def test_only_old_and_finished_mail_is_pruned(served, name):
    players = served.new_game(name)
    old = served.sink.next(players[1], "Day 1")
    order = old.reply(old.example)
    served.ingest(order)
    served.run("gm", name, "advance")
    served.run("gm", name, "pause")
    served.run("login", players[1])
    current = served.sink.next(players[2], "Day 1")
    served.ingest(current.reply("status", sender="elsewhere@example.test"))
    served.drain()
    served.sql(
        "INSERT INTO cookie VALUES ('stale', 1, now()), ('good', 1, now() + interval '1 year');"
        " INSERT INTO inbox (arrived_at, raw, oversized, outcome)"
        "  SELECT now(), '', false, 'stranger' FROM generate_series(1, 450);"
        " INSERT INTO inbox (arrived_at, raw, oversized, outcome)"
        "  VALUES (now() + interval '20 days', '', false, 'young');"
        " INSERT INTO outbox (person_id, kind, to_stranger, token, letter, due_at)"
        "  SELECT id, 'answer', false, 'unsent', '', now() + interval '1 year' FROM person"
        f"  WHERE address = '{players[4]}'"
    )
    open_phase = "SELECT outbox.id FROM outbox, game WHERE outbox.kind = 'turn'"
    kept = served.sql(f"{open_phase} AND queued_at >= opened_at ORDER BY 1").split()
    assert 4 <= len(kept) < len(served.sql(open_phase).split())
    assert counts(served, "question", "sign_in") == [1, 1]
    lasting = counts(served, *LASTING)

    served.move_clock(45 * DAY)
    sweep(served)
    assert served.sql("SELECT outcome FROM inbox") == "young"
    assert served.sql("SELECT id FROM outbox WHERE outcome = 'sent' ORDER BY 1").split() == kept
    assert served.sql("SELECT token FROM outbox WHERE outcome IS NULL") == "unsent"
    assert served.sql("SELECT hash FROM cookie") == "good"
    assert counts(served, "question", "sign_in") == [0, 0]
    assert counts(served, *LASTING) == lasting

    served.ingest(order)
    assert served.sql("SELECT outcome FROM inbox ORDER BY id DESC LIMIT 1") == "repeat"


def test_an_old_answer_goes_and_its_request_still_counts_once(served, name):
    client = Client(served, served.new_game(name, "period=365d")[1])
    for word in "old", "young":
        assert client.send(name, f"say {word}", request_id=word).status == 200
    served.sql("UPDATE judged SET made_at = made_at - interval '31 days' WHERE made_at ="
               " (SELECT min(made_at) FROM judged WHERE answer IS NOT NULL)")
    sweep(served)
    assert served.sql("SELECT count(answer) FROM judged") == "1"

    old, young = (client.send(name, "say again", request_id=word) for word in ("old", "young"))
    assert (old.status, young.status) == (409, 200) and "no longer kept" in old.json["error"]
    assert old.headers["Idempotent-Replayed"] == "true"
    posts = client.call("GET", f"/games/{name}/posts").json["posts"]
    assert [post["text"] for post in posts] == ["old", "young"]


def test_mail_is_kept_for_as_long_as_bounces_are_expected(service):
    service.settings["MAIL_KEEP"] = "6d"
    assert "keep" in service.run("serve", status=1).lower()
