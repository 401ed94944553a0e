"""The JSON API, and the example bot."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.api import Client
from support.harness import MASTER, PATIENCE, clean_environment
from keep_release import GAMES
from support.pages import signed_in

BOT = Path(__file__).parents[3] / "contrib" / "example-bot.py"


def entries(served, name):
    return int(served.sql(f"SELECT record_length FROM game WHERE name = '{name}'"))


def test_a_view_has_the_callers_facts_and_orders_get_a_receipt(served, name):
    players = served.new_game(name)
    client = Client(served, players[2])
    view = client.view(name)

    assert view["facts"] == served.facts(name, 2) != served.facts(name)
    assert (view["seat"], view["role"], view["stage"]) == (2, "player", "running")
    assert view["players"] == ["p1", "p2", "p3", "p4"] and view["awaited"] and view["deadline"]
    assert view["sheet"] == [] and view["moves"] is None
    example = view["menus"][0]["choices"][0]["example"]
    answer = client.send(name, f"Hello there\n{example}")
    assert (answer.status, answer.json["verdict"]) == (200, "accepted")
    assert "; ".join(answer.json["sheet"]) == example and answer.json["unread"] == ["Hello there"]
    assert answer.json["receipt"].startswith("[[receipt:")
    assert answer.json["phase_id"] == view["phase_id"]
    after = client.view(name)
    assert after["sheet"] == answer.json["sheet"] and not after["awaited"]
    assert client.call("GET", "/games").json["games"] == [
        {key: after[key] for key in "name game stage role deadline awaited".split()}
    ]


def test_verify_takes_a_receipt_from_the_api(served, name, tmp_path):
    client = Client(served, served.new_game(name)[1])
    (tmp_path / "receipt").write_text(client.send(name, "pass").json["receipt"])
    served.run("gm", name, "finish")
    (tmp_path / "record").write_text(served.run("export", name))

    alone = served.run("verify", tmp_path / "record")
    assert served.run("verify", tmp_path / "record", tmp_path / "receipt") != alone
    assert client.view(name)["stage"] == "over" and client.send(name, "pass").status == 409


def test_refused_and_late_orders_change_nothing(served, name):
    client = Client(served, served.new_game(name)[1])
    phase = client.view(name)["phase_id"]
    served.run("gm", name, "advance")
    before = entries(served, name)

    late = client.send(name, "pass", phase_id=phase)
    assert (late.status, late.json["phase_id"]) == (409, phase + 1)
    assert client.send(name, "pass", phase_id=phase + 2).status == 409
    refused = client.send(name, "go nowhere")
    assert refused.status == 422 and "nowhere" in refused.json["error"]
    assert [client.send(name, text).status for text in ("", "Hello", "advance")] == [422] * 3
    assert entries(served, name) == before


def test_a_repeat_gets_the_first_answer_even_in_a_later_phase(served, name):
    players = served.new_game(name)
    client, other = Client(served, players[1]), Client(served, players[2])
    body = {"phase_id": client.view(name)["phase_id"], "request_id": "one"}
    before = entries(served, name)

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: client.send(name, "pass", **body), range(6)))
    assert entries(served, name) == before + 1
    assert other.send(name, "pass", **body).json["receipt"] != answers[0].json["receipt"]
    served.run("gm", name, "advance")
    answers.append(client.send(name, "pass", **body))
    assert {(answer.status, answer.text) for answer in answers} == {(200, answers[0].text)}
    assert sum("Idempotent-Replayed" not in answer.headers for answer in answers) == 1


def test_what_others_do_in_secret_leaves_a_view_and_an_answer_the_same(served, name):
    players = served.new_game(name)
    one, two, three = (Client(served, players[seat]) for seat in (1, 2, 3))
    example = one.view(name)["menus"][0]["choices"][0]["example"]
    one.send(name, "pass")
    before = two.view(name, "?news=all"), two.send(name, "status").text

    assert one.send(name, f"{example}\ntell 3 swordfish").status == 200
    assert "swordfish" in three.view(name)["news"][-1]["text"]
    assert (two.view(name, "?news=all"), two.send(name, "status").text) == before


def test_a_game_master_commands_and_a_question_goes_by_mail(served, name):
    players = served.new_game(name, start=False)
    master = Client(served, MASTER)

    assert master.view(name)["stage"] == "lobby" and master.view(name)["facts"] == {}
    assert master.send(name, "start").status == 200
    assert master.view(name)["facts"] == served.facts(name) and not master.view(name)["seat"]
    assert Client(served, players[1]).send(name, "resign").status == 202
    assert "resign" in served.sink.next(players[1], "onfirm").text


def test_bad_requests_get_the_right_status_and_a_reason(served, name):
    address = served.new_game(name)[1]
    client, path = Client(served, address), f"/games/{name}/orders"
    good = {"phase_id": client.view(name)["phase_id"], "orders": "pass"}
    cookies = "; ".join(map("=".join, signed_in(served, address).cookies.items()))
    before = entries(served, name)

    for headers in {}, {"Cookie": cookies}, {"Authorization": f"Bearer {client.token}0"}:
        refused = client.call("POST", path, good, headers)
        assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    for body, reason in (
        (b"", "JSON"), (b"[]", "JSON"), (b"{", "JSON"), (b"[" * 100000, "JSON"),
        (b'{"phase_id": 1, "orders": "\xff"}', "JSON"),
        (b'{"phase_id": 1, "orders": "pass"}\0', "JSON"),
        (good | {"orders": "pass\0"}, "JSON"),
        ({"orders": "pass"}, "phase_id"),
        *((good | {"phase_id": phase}, "phase_id") for phase in (-1, 1.5, "1", None)),
        (good | {"orders": ["pass"]}, "orders"),
        *((good | {"request_id": each}, "request_id") for each in (7, "", "x" * 201)),
    ):
        refused = client.call("POST", path, body)
        assert refused.status == 400 and reason in refused.json["error"]
    large = client.call("POST", path, good | {"orders": "x" * 300000})
    assert large.status == 413 and "262144" in large.json["error"]
    assert client.call("GET", path).headers["Allow"] == "POST"
    served.new_game(f"{name}b")
    hidden = [client.call("GET", each) for each in (f"/games/{name}b", "/games/%ff'", "/nothing")]
    assert {(each.status, each.text) for each in hidden} == {(404, hidden[0].text)}
    assert entries(served, name) == before


def test_a_token_is_stored_hashed_and_can_be_ended_in_three_ways(served, name):
    players = served.new_game(name)
    first, second, other = (Client(served, players[seat]) for seat in (1, 1, 2))

    def statuses(*clients):
        return [client.call("GET", "/games").status for client in clients]

    assert first.token[-32:] not in served.sql("SELECT api_token::text FROM api_token") + served.log
    assert first.call("DELETE", "/token").status == 200
    assert statuses(first, second) == [401, 200]
    assert served.run("token", players[1], "--revoke") == "Tokens revoked: 1\n"
    assert "nobody" in served.run("token", "slip@example.test", "--revoke", status=1)
    third = Client(served, players[1])
    assert third.send(name, "rekey").status == 200
    assert statuses(second, third, other) == [401, 401, 200]


def start_bot(service, name, address):
    client = Client(service, address)
    return subprocess.Popen(
        [sys.executable, BOT, f"http://127.0.0.1:{client.port}", name, "--pause=0.05", "--seed=1"],
        env={**clean_environment(), "TURNPOST_TOKEN": client.token, "no_proxy": "127.0.0.1"},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
    )


def test_the_example_bot_plays_a_game_to_its_end(served, name):
    bot = start_bot(served, name, served.new_game(name, "days=2", players=1, bots=3)[1])
    try:
        output = bot.communicate(timeout=3 * PATIENCE)[0]
    finally:
        bot.kill()
    assert bot.returncode == os.EX_OK, output
    assert output.startswith("Phase 1: ") and served.facts(name)["winners"]


def test_the_example_bot_can_give_orders_in_every_game(served, name):
    kinds = re.findall(r"\w+", served.run("simulate", "nothing", status=1).rpartition(":")[2])
    seats = {**GAMES, "campaign": 2, "diplomacy": 7}
    assert set(kinds) == set(seats)

    for kind in kinds:
        game = f"{name}{kind}"
        # The other seats are silent people, since the server's bots could end the game first.
        players = served.new_game(game, players=seats[kind], game=kind).values()
        address = next(each for each in players if Client(served, each).view(game)["awaited"])
        with start_bot(served, game, address) as bot:
            try:
                assert bot.stdout.readline().startswith("Phase "), kind
                served.run("gm", game, "finish")
                assert bot.wait(PATIENCE) == os.EX_OK, bot.stdout.read()
            finally:
                bot.kill()
