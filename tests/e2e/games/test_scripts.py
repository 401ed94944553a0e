"""Games in Lua in the running service."""

from support.scripts import install


def test_an_installed_script_is_played_by_mail(served, name):
    install(served, "market")
    players = served.new_game(name, "days=1", game="market", players=1, bots=1)
    turn = served.sink.next(players[1], name)
    served.ingest(turn.reply("bid 3 for salt"))
    assert served.sink.next(players[1], name).sheet == "bid 3 for salt"
    last = served.sink.next(players[1], name)
    assert "The game is over" in last.text
