"""One game's bots hold up no other game."""

import subprocess

from support.harness import TURNPOST, wait_for

MOVES = "SELECT count(*) FROM record JOIN game ON game.id = game_id" \
        " WHERE entry::jsonb ->> 'kind' = 'orders' AND name = '{}'"


def test_two_games_of_bots_take_turns(service, sink):
    service.init("--smtp", sink.url)
    for name in ("first", "second"):
        service.new_game(name, players=0, bots=2, game="vorcept")
    service.serve()
    wait_for(lambda: int(service.sql(MOVES.format("second"))) >= 8, "the second game's bots")
    # Each move is a transaction, so their ids give the order in which they were made.
    order = service.sql(
        "SELECT name FROM record JOIN game ON game.id = game_id"
        " WHERE entry::jsonb ->> 'kind' = 'orders' ORDER BY record.xmin::text::bigint").split()
    assert order[4:12] in (["first", "second"] * 4, ["second", "first"] * 4)


def test_a_command_does_not_play_out_a_game_of_bots(service, sink):
    service.init("--smtp", sink.url)
    # Keeps the database up, with no daemon.
    with subprocess.Popen([TURNPOST, "ingest"], stdin=subprocess.PIPE, env=service.environment()):
        service.new_game("idle", players=0, bots=2, game="vorcept")
        service.new_game("busy", players=1, bots=3)
        assert [service.sql(MOVES.format(name)) for name in ("idle", "busy")] == ["2", "3"]
