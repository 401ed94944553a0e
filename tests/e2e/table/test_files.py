"""Files with talk: by mail, on the pages and in the API."""

import email
import email.policy
import hashlib
import io
import json
import random
import re
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest
from support.api import Client, fetch
from support.harness import Service, free_port, wait_for
from support.pages import DESKTOP, PHONE, port_of, signed_in
from support.talkers import NICKS, Talkers, flat
from support.uploads import files_in, multipart, with_files

SITE = "https://games.example.test"
PHOTO_WITH_PLACE = (Path(__file__).parents[2] / "fuzz/seeds/photo/jpeg").read_bytes()
MAP = random.Random(1).randbytes(3000)


def noise(size, seed):
    return random.Random(seed).randbytes(size)


@pytest.fixture(scope="module")
def settings():
    return {
        "LMTP_LISTEN": f"127.0.0.1:{free_port()}", "WEB_PUBLIC_URL": SITE,
        "LIMITS_ANSWERS_PER_HOUR": 1000, "LIMITS_MESSAGE_BYTES": 3_000_000,
        "LIMITS_FILE_BYTES": 900_000, "LIMITS_PLAYER_FILE_BYTES": 2_000_000,
        "LIMITS_GAME_FILE_BYTES": 32_000_000, "LIMITS_MAILED_FILE_BYTES": 100_000,
    }


@pytest.fixture
def game(served, name):
    return Talkers(served, name)


def send(game, mail, text, files, sender=None):
    """The new posts, and the answer or None."""
    raw = with_files(mail.reply(text, sender, headers={"Date": None}), files)
    return game.deliver(mail.to, str(mail.message["Reply-To"]), raw)


def received(game, who):
    return {name: content for mail in game.mails(who) for name, content in files_in(mail).items()}


def client(game, who):
    return Client(game.service, game.addresses[who])


def cookies(browser):
    return {"Cookie": "; ".join(map("=".join, browser.cookies.items()))}


def submit(browser, page, form_id, changes, files, field):
    form = page.one("form", id=form_id)
    assert form["enctype"] == "multipart/form-data" and form.one("input", type="file", name=field)
    return browser.request("POST", form["action"],
                           *multipart(form.fields() | changes, files, field))


def test_a_file_reaches_the_readers_of_its_post_and_nobody_else(game):
    files = {"карта №1.png": MAP, "notes.txt": "Łódź\r\n".encode("cp1250"), "empty.bin": b""}
    posts, answer = send(game, game.turn("ann"), "tell bob Look", files)
    assert posts == [("private-1-2", "Look", {1, 2})] and not answer
    thread = game.thread("bob", "Look")
    assert files_in(thread) == files and "File: карта №1.png (3 KB)" in thread.text
    assert "карта №1.png" in thread.html
    assert not received(game, "cat") and not received(game, "ann")

    # A reply with no words, and one from a client that attaches again all that came.
    assert send(game, thread, "", {"IMG_1.jpeg": MAP[1:]}) == ([("private-1-2", "", {1, 2})], None)
    assert received(game, "ann") == {"IMG_1.jpeg": MAP[1:]}
    posts, answer = send(game, thread, "say: Hello all", {"карта №1.png": MAP})
    assert posts[0][:2] == ("table", "Hello all") and "rename it" in flat(answer)
    assert not received(game, "cat")

    listed = client(game, "bob").call(
        "GET", f"/games/{game.name}/posts?conversation=private-1-2").json["posts"][0]["files"]
    assert [(file["name"], file["bytes"]) for file in listed] == [
        (name, len(content)) for name, content in files.items()]
    for file in listed:
        assert client(game, "bob").download(game.name, file["id"]).content == files[file["name"]]
    outsider, file_id = client(game, "cat"), listed[0]["id"]
    refusals = [outsider.download(game.name, each) for each in (file_id, "0" * 24, "")]
    assert len({(each.status, each.text) for each in refusals}) == 1 and refusals[0].status == 404
    assert "no such file" in game.answer(game.turn("cat"), f"file {file_id}").text
    assert files_in(game.answer(game.turn("bob"), f"file {file_id}")) == {"карта №1.png": MAP}
    printed = subprocess.check_output([game.service.program, "file", file_id],
                                      env=game.service.environment())
    assert printed == MAP


def test_a_file_needs_no_words(game):
    for number, (who, text, place) in enumerate([
            ("ann", "say", "table"), ("ann", "Tell bob:", "private-1-2"),
            ("cat", "tell bob, dan:", "private-2-3-4"), ("ann", "gm", "notes-1"),
            ("gm", "announce", "table")]):
        posts, answer = send(game, game.turn(who), text, {})
        assert not posts and "TEXT" in flat(answer), text
        posts, _ = send(game, game.turn(who), text, {f"{number}.png": MAP})
        assert [post[:2] for post in posts] == [(place, "")], text
    game.rest()
    assert set(received(game, "dan")) == {"0.png", "2.png", "4.png"}


def test_files_wait_with_a_draft_or_a_question_or_are_named_as_left(game):
    turn = game.turn("ann")
    posts, answer = send(game, turn, "vote bob", {"map.png": MAP})
    assert "not passed on: map.png" in flat(answer) and answer.sheet

    for text, name in ("Here is my map", "one.png"), ("", "two.png"):
        posts, draft = send(game, turn, text, {name: MAP})
        assert not posts and f"File: {name}" in draft.text and name not in received(game, "bob")
        assert game.posted(draft, "table") == ("table", text)
        assert received(game, "bob")[name] == MAP
    game.reply(send(game, turn, "Never mind this", {"three.png": MAP})[1], "no")

    posts, question = send(game, turn, "say From work", {"four.png": MAP}, "ann@work.test")
    assert not posts and "File: four.png" in question.text
    assert game.reply(question, "yes")[0][0][1] == "From work"
    assert list(received(game, "bob")) == ["one.png", "two.png", "four.png"]
    assert game.service.sql("SELECT count(*) FROM file WHERE purpose = 'held'") == "0"

    posts, answer = send(game, turn, "vote nobody-at-all\nfrobnicate", {"five.png": MAP})
    assert "five.png" in answer.text


def test_what_a_client_adds_is_left_and_what_may_betray_is_named(game):
    game.posted(game.turn("bob"), "say Hello")
    thread = game.thread("ann", "Hello")

    def reply(html, add):
        text = "See" + "!" * len(game.posts())
        message = email.message_from_bytes(thread.reply(text, headers={"Date": None}),
                                           policy=email.policy.default)
        if html:
            message.add_alternative(text + html, subtype="html")
        add(message)
        before = len(game.files())
        answer = game.deliver(thread.to, str(message["To"]), message.as_bytes())[1]
        return game.files()[before:], answer and flat(answer)

    def pictures(message):
        for name in "pasted", "logo", "quoted":
            message.get_payload()[1].add_related(name.encode(), "image", "png", cid=f"<{name}>",
                                                 filename=f"{name}.png")

    html = ("<div><img src='cid:pasted' width=500></div>"
            "<div class=gmail_signature>Ann<img src='cid:logo'></div>"
            "<blockquote>Hello<img src='cid:quoted'></blockquote>")
    assert reply(html, pictures) == (["pasted.png"], None)
    assert reply(None, lambda mail: mail.add_attachment(
        b"seal", "application", "pkcs7-signature", filename="smime.p7s")) == ([], None)
    for add, words in [
        (lambda mail: mail.add_attachment(game.turn("ann").message), "attached mail may hold"),
        (lambda mail: mail.add_attachment(game.turn("ann").text, filename="a.txt"), "a reply key"),
        (lambda mail: mail.add_attachment(MAP, "image", "png", filename="picture1.png"),
         "may show your secrets"),
    ]:
        files, answer = reply(None, add)
        assert not files and words in answer
    files, answer = reply(None, lambda mail: mail.add_attachment(
        PHOTO_WITH_PLACE, "image", "jpeg", filename="home.jpg"))
    assert files == ["home.jpg"] and "recorded where it was taken" in answer
    assert b"\x25\x88" not in received(game, "bob")["home.jpg"]
    assert "not passed on" in reply("<img src='data:image/png;base64,AAAA'>", bool)[1]


def test_what_is_too_big_for_a_mail_comes_packed_or_by_a_link(game):
    log, film = b"unit 12 moves north\n" * 30000, noise(600_000, 2)
    answer = client(game, "gm").upload(game.name, "orders", {"log.txt": log, "film.mp4": film},
                                       orders="announce The morning paper")
    assert answer.status == 200
    game.rest()
    mail = game.mails("dan")[-1]
    assert list(files_in(mail)) == ["log.txt.zip"] and len(mail.raw) < 150_000
    assert zipfile.ZipFile(io.BytesIO(files_in(mail)["log.txt.zip"])).read("log.txt") == log
    path = re.search(rf"film.mp4 \(600 KB\) is not in this mail.*?{SITE}(\S+)", flat(mail))[1]
    port = port_of(game.service)
    assert fetch(port, "GET", path).status == 401
    reader = signed_in(game.service, game.addresses["dan"])
    assert fetch(port, "GET", path, headers=cookies(reader)).content == film
    assert "rename it" in flat(send(game, mail, "say Thanks", files_in(mail))[1])


def test_a_mail_server_that_refuses_a_file_still_gets_the_mail(game, monkeypatch):
    keep = game.sink.handle_DATA

    async def refuse_files(server, session, envelope):
        if b"Content-Disposition: attachment" in envelope.content:
            return "552 5.7.0 This message was blocked because of its attachment"
        return await keep(server, session, envelope)

    monkeypatch.setattr(game.sink, "handle_DATA", refuse_files)
    monkeypatch.delitem(game.service.settings, "WEB_PUBLIC_URL")
    game.service.stop()
    game.service.serve()
    send(game, game.turn("ann"), "tell bob My program", {"bot.exe": MAP})
    thread = game.thread("bob", "My program")
    command = re.search(r'reply .(file \w+)', flat(thread))[1]
    assert f"turnpost {command}" in flat(game.answer(thread, command))
    game.service.stop()
    monkeypatch.undo()
    game.service.serve()


def test_limits_refuse_clearly_and_say_nothing_of_others(game):
    def post(who, files, text="Here"):
        return client(game, who).upload(game.name, "posts", files, text=text,
                                        conversation=f"notes-{NICKS.index(who) + 1}")

    assert "one file may have at most 900 KB" in post("ann", {"a": bytes(900_001)}).json["error"]
    first, second = noise(800_000, 3), noise(800_000, 4)
    assert post("ann", {"first": first}).status == 200
    assert post("ann", {"the same again": first}).status == 200
    full = post("ann", {"small": MAP, "second": second})
    assert "no room for second (800 KB): your files in this game would pass 1.5 MB" in full.text
    assert game.files() == ["first", "the same again"]

    # That Ann has filled her share, and with these very bytes, makes no difference to Bob.
    assert post("bob", {"other": noise(800_000, 5)}).status == 200
    assert post("bob", {"x": first}).text == post("bob", {"x": second}).text
    assert "no room" in post("bob", {"x": first}).json["error"]

    # A mail's orders and words count all the same.
    posts, answer = send(game, game.turn("ann"), "vote bob\nsay Too late", {"second": second})
    assert posts[0][1] == "Too late" and answer.sheet and "no room for second" in flat(answer)

    assert "the most in one post is 20" in post("cat", {f"f{n}": b"" for n in range(21)}).text
    assert post("cat", {f"f{n}": b"" for n in range(101)}).status == 413
    assert post("cat", {"huge": bytes(3_100_000)}).status == 413
    port, url = port_of(game.service), f"/api/games/{game.name}/posts"
    assert fetch(port, "POST", url, *multipart({}, {"big": first})).status == 401
    body, headers = multipart({"request": "{}"}, {"cut": MAP})
    headers["Authorization"] = f"Bearer {client(game, 'cat').token}"
    assert fetch(port, "POST", url, body[:-100], headers).status == 400


def test_the_pages_take_files_and_give_them_back_only_as_downloads(game):
    ann, master = (signed_in(game.service, game.addresses[who]) for who in ("ann", "gm"))
    path, page_of_script = f"/games/{game.name}", b"<script>alert(1)</script>"
    files = {'../<img src=x>"é\u202egnp.html': page_of_script}
    page = submit(ann, ann.get(f"{path}/talk"), "play", {"send": "talk"}, files, "talk_files")
    link = page.one("a", **{"class": "file"})
    assert link.one("bdi").text == "_img src=x__égnp.html"
    got = fetch(ann.port, "GET", link["href"], headers=cookies(ann))
    assert got.content == page_of_script
    assert got.headers["Content-Type"] == "application/octet-stream"
    assert got.headers["X-Content-Type-Options"] == "nosniff"
    assert "sandbox" in got.headers["Content-Security-Policy"]
    assert got.headers["Content-Disposition"] == (
        'attachment; filename="_img src_x____gnp.html";'
        f" filename*=UTF-8''{quote('_img src=x__égnp.html')}")

    page = submit(ann, ann.get(path), "play", {"send": "typed", "typed": "vote bob"},
                  {"map.png": MAP}, "talk_files")
    assert "not passed on: map.png" in page.answer
    page = submit(ann, ann.get(path), "play", {"send": "talk", "talk": "My long story"},
                  {"huge": bytes(3_100_000)}, "talk_files")
    assert page.status == 413 and "My long story" in page.text

    page = submit(master, master.get(f"{path}/dashboard"), "announce", {"text": "The map"},
                  {"map.png": MAP}, "files")
    assert "File: map.png (3 KB)" in page.answer
    game.rest()
    assert received(game, "eve")["map.png"] == MAP
    assert ann.get(path).all("a", **{"class": "file"})[-1].text == "map.png 3 KB"


def test_files_are_in_the_record_in_backups_and_go_with_forget_and_delete(served, name, tmp_path):
    game = Talkers(served, name, start=False)
    contents = {who: noise(300_000, f"{name} {who}") for who in ("ann", "bob", "cat")}
    hashes = {who: hashlib.sha256(each).hexdigest() for who, each in contents.items()}

    def post(who, content):
        assert client(game, who).upload(name, "posts", {f"{who}.bin": content}, text="",
                                        conversation="table").status == 200

    def stored():
        rows = served.sql("SELECT DISTINCT encode(hash, 'hex') FROM file_piece")
        return {who for who, each in hashes.items() if each in rows}

    post("ann", contents["ann"])
    game.gm("start")
    post("bob", contents["bob"])
    post("cat", contents["cat"])
    post("cat", contents["bob"])
    game.gm("finish")
    record = served.run("export", name)
    entries = [json.loads(line).get("entry", {}) for line in record.splitlines()]
    assert served.sql(f"SELECT sum(length(bytes)) FROM file_piece"
                      f" WHERE hash = '\\x{hashes['bob']}'") == "300000"
    assert entries[1]["files"] == [hashes["ann"]]
    assert [each["sha256"] for each in entries if each.get("kind") == "file"] == [
        hashes["bob"], hashes["cat"], hashes["bob"]]
    (tmp_path / "record").write_text(record)
    served.run("verify", tmp_path / "record")
    post("dan", MAP)
    assert served.run("export", name) == record

    served.run("backup", tmp_path / "backup")
    copy = Service(tmp_path / "copy")
    copy.run("restore", tmp_path / "backup")
    file_id = served.sql(f"SELECT id FROM file WHERE hash = '\\x{hashes['cat']}'")
    assert subprocess.check_output([copy.program, "file", file_id],
                                   env=copy.environment()) == contents["cat"]

    served.run("forget", game.addresses["cat"])
    assert stored() == {"ann", "bob"} and game.files() == ["ann.bin", "bob.bin", "dan.bin"]
    assert client(game, "ann").download(name, file_id).status == 404
    served.run("gm", name, "delete")
    assert stored() == set()


def test_attaching_on_a_phone(game, screen, tmp_path):
    site = f"http://127.0.0.1:{port_of(game.service)}"
    screen.sign_in(game.service.run("login", game.addresses["ann"]).replace(SITE, site))
    screen.open(f"{site}/games/{game.name}")
    for name, content in ("the northern map.png", MAP), ("film.mp4", bytes(900_001)):
        (tmp_path / name).write_bytes(content)

    screen.find("#talk-files").send_keys(str(tmp_path / "film.mp4"))
    assert screen.is_shown("#talk-files-too-large") and not screen.is_shown("#talk-files-chosen")
    screen.find("#talk-files").send_keys(str(tmp_path / "the northern map.png"))
    assert "the northern map.png" in screen.text("#talk-files-chosen")
    screen.check()
    screen.press("[value=talk]")
    wait_for(lambda: screen.text("#posts .file") == "the northern map.png 3 KB", "the post")
    assert not screen.is_shown("#talk-files-chosen")
    screen.find("#talk").send_keys("No file with this")
    screen.press("[value=talk]")
    assert game.files() == ["the northern map.png"]
    for width in PHONE, DESKTOP:
        screen.resize(width)
        screen.check()
