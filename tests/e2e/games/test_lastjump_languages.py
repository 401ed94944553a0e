"""Last Jump's orders as its translated rulebooks spell them."""

import pytest

SHEETS = {
    "ru": (
        "идти в инфоцентр\nзапретить все вход мостик зал", "запретить все вход мостик зал",
        "сыграть кризис 1ж 1 белую", "сыграть кризис 1 жёлтые 1 белые",
    ),
    "pl": (
        "idz do info\nzabron wszyscy wstepu mostek rada", "zabroń wszyscy wstępu mostek rada",
        "zagraj kryzys 1żó 1 biała", "zagraj kryzys 1 żółte 1 białe",
    ),
}


@pytest.mark.parametrize("language", SHEETS)
def test_a_day_in_another_language(served, name, language):
    action, action_shown, cards, cards_shown = SHEETS[language]
    president = served.new_game(name)[1]

    def answer(mail, text):
        served.ingest(mail.reply(text))
        served.drain()
        return served.sink.to(president)[-1]

    turn = served.sink.next(president, "Day 1")
    answer(turn, f"language {language}")
    assert action_shown in answer(turn, action).text
    served.run("gm", name, "set", "hand", "1", "=", "4", "0", "0", "2")
    served.run("gm", name, "advance")
    served.drain()
    assert served.facts(name)["bans-next"] == "all from bridge council"
    turn = served.sink.to(president)[-1]
    assert cards_shown in answer(turn, cards).text
    assert served.facts(name)["sheet 1"] == "play crisis 1 yellow 1 white"
