"""One game in three languages, and the check that keeps the translations whole."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.harness import ADDRESS, MASTER, write_mail
from support.pages import Browser, port_of, signed_in

TOP = Path(__file__).parents[3]
EXAMPLE = r"^(?:For example|Например|Na przykład): (.*)$"
# Names, addresses, proofs and what is typed at a command line stay in Latin letters.
UNTRANSLATED = (r"(?s)\[\[.*?\]\]|\S+@\S+|https?://\S+|(?i:turnpost)( verify| sign| keygen)?|"
                r"(?<=правила )lastjump|"
                r"UTC|\.jsonl\.gz|\b(p|bot|game)\d+|"
                r"Vorcept|Collective Conflict|Neutronium(: Parallel Wars)?")


def english_in(russian):
    return re.findall(r"[A-Za-z]{3,}", re.sub(UNTRANSLATED, "", russian))


def in_koi8(mail, text):
    head = mail.reply("", quote=False).partition(b"Content-Type")[0]
    quoted = "".join(f"> {line}\n" for line in mail.text.splitlines())
    body = f"{text}\n\n25.12.2026, 10:00, Turnpost <{ADDRESS}> пишет:\n{quoted}"
    return head + (b"Content-Type: text/plain; charset=koi8-r\r\nContent-Transfer-Encoding: 8bit"
                   b"\r\n\r\n" + body.encode("koi8-r", "replace"))


def test_three_players_play_each_in_their_own_language(served, name):
    sink = served.sink
    english, russian, polish, fourth = served.new_game(
        name, "days=2", "language=pl", start=False).values()
    served.ingest(sink.next(english).reply("language en"))
    served.ingest(in_koi8(sink.next(russian), "Язык русский"))
    assert "Your language is now English" in sink.next(english).text
    assert "Теперь ваш язык" in sink.next(russian).text
    served.run("gm", name, "start")

    turns = [sink.next(english, "Day 1"), sink.next(russian, "День 1"),
             sink.next(polish, "Dzień 1")]
    orders = ["go corridors\nsay Hello", "Всем привет!\nИду в коридоры.\nчат Ещё поиграем",
              "idz na korytarz\nczat Zażółć gęślą jaźń"]
    while "[[seed:" not in turns[0].text:
        turn = next_turn(sink, fourth)
        served.ingest(turn.reply(turn.find(EXAMPLE)))
        served.ingest(turns[0].reply(orders[0]))
        served.ingest(in_koi8(turns[1], orders[1]))
        served.ingest(turns[2].reply(orders[2]))
        sink.next(english, "Orders received")
        sink.next(russian, "Приказы получены")
        sink.next(polish, "Rozkazy przyjęte")
        turns = [next_turn(sink, address) for address in (english, russian, polish)]
        orders = [mail.find(EXAMPLE) for mail in turns]

    assert any("идти коридоры" in mail.text for mail in sink.to(russian))
    assert any("Ещё поиграем" in mail.text for mail in sink.to(polish))
    assert any("Zażółć gęślą jaźń" in mail.text for mail in sink.to(english))
    for mail in sink.to(russian)[1:]:
        assert not english_in(re.sub("Hello|Zażółć gęślą jaźń", "", f"{mail.subject} {mail.text}"))
        assert '<html lang="ru">' in mail.html
    lines = served.run("export", name).splitlines()
    entries = [json.loads(line).get("entry", {}) for line in lines]
    first = {entry["seat"]: entry["orders"] for entry in entries
             if entry.get("kind") == "orders" and entry["phase"] == 1}
    assert first[1] == first[2] == first[3] == ["go corridors"]


def next_turn(sink, address):
    while "[[head:" not in (mail := sink.next(address)).text:
        pass
    return mail


def test_a_stranger_is_answered_in_the_language_they_wrote_in(served, name):
    sink = served.sink
    served.new_game(name, "entry=open", players=0, start=False)
    served.ingest(write_mail("Pomoc", "nowy@example.test"))
    assert "dołącz NAZWA jako NICK" in sink.next("nowy@example.test").text

    served.ingest(write_mail(f"вступить {name} как Гость", "new@example.test"))
    question = sink.next("new@example.test", "Нужно подтверждение")
    served.ingest(question.reply("Да ладно"))
    assert sink.next("new@example.test", "отклонено")
    served.ingest(question.reply("Да!"))
    assert "как Гость" in sink.next("new@example.test").text
    assert sink.next(MASTER, "joined")


def test_pages_follow_the_browser_until_the_reader_chooses(served, name):
    address = served.new_game(name)[1]
    russian = {"Accept-Language": "de, ru;q=0.8, en;q=0.5"}
    assert Browser(port_of(served)).get("/", russian).one("html")["lang"] == "ru"

    browser = signed_in(served, address)
    for path in ("/", "/lobby", f"/games/{name}"):
        page = browser.get(path, russian)
        assert page.status == 200 and not english_in(" ".join(texts_of(page.one("body"))))
    served.ingest(served.sink.next(address).reply("language pl"))
    assert browser.get(f"/games/{name}", russian).one("html")["lang"] == "pl"
    for status, page in (
        (404, browser.get("/nowhere", russian)),
        (405, browser.get("/sign-out", russian)),
        (415, browser.request("POST", "/settings", "", russian)),
    ):
        assert (page.status, page.one("html")["lang"]) == (status, "pl")


def texts_of(element):
    for child in element.children:
        yield from [child] if isinstance(child, str) else texts_of(child)


@pytest.mark.parametrize("old, new, complaint", [
    ("", "", None),
    ('msgid "roll.ready"', 'msgid "roll.steady"', "roll.ready is missing"),
    ("Ник {nick} занят", "Ник {name} занят", "lobby.nick-taken must use"),
    ("Ник {nick} занят.", "", "lobby.nick-taken is not translated"),
    ('msgstr[2] "{n} недель"', "", "duration.weeks needs 3"),
])
def test_a_faulty_translation_fails_the_check(tmp_path, old, new, complaint):
    for path in ("templates/locale", "src/i18n"):
        shutil.copytree(TOP / path, tmp_path / path, copy_function=shutil.copyfile)
    shutil.copyfile(TOP / "templates/local.am", tmp_path / "templates/local.am")
    russian = tmp_path / "templates/locale/ru.po"
    russian.write_text(russian.read_text().replace(old, new))
    done = subprocess.run([TOP / "contrib/check-translations", tmp_path], capture_output=True,
                          text=True)
    assert done.returncode == bool(complaint) and (complaint or "") in done.stderr, done.stderr


@pytest.mark.parametrize("file, old, new, complaint", [
    ("choices", "builds this winter", "builds now", "pl: “You have no builds now.” is missing"),
    ("year", "is over, and", "is over; ", "ru: “The last year is over;  the most centres win.” is"),
    ("orders", '"Move by convoy"', '"Sail"', "ru: “Move by convoy” is not in the script"),
    ("words_pl", "Zwycięzca: {who}", "Zwycięzca: {kto}", "must use just [{who}]"),
])
def test_a_scripts_faulty_translation_fails_the_check(tmp_path, file, old, new, complaint):
    for path in ("src/games/diplomacy", "src/i18n"):
        shutil.copytree(TOP / path, tmp_path / path, copy_function=shutil.copyfile)
    changed = tmp_path / f"src/games/diplomacy/{file}.lua"
    changed.write_text(changed.read_text().replace(old, new))
    done = subprocess.run([TOP / "contrib/check-translations", tmp_path], capture_output=True,
                          text=True)
    assert done.returncode and complaint in done.stderr, done.stderr
