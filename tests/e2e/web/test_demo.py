"""`turnpost demo`, from its one URL to the end of a game."""

import re
import signal
import socket

from support.clocked_game import await_rest
from support.dashboard import TABS
from support.harness import Service, wait_for
from support.mailroom import mails, open_mail
from support.pages import Demo


def next_phase(demo, page):
    def probe():
        now = demo.browser.get(demo.path)
        return now.phase != page.phase and now

    return wait_for(probe, "the next phase")


def test_a_whole_game_by_the_mailroom_and_the_form_in_turn(tmp_path):
    with Demo(tmp_path, "--port", 0) as demo:
        browser = demo.browser
        page = browser.get(demo.path)
        assert len(browser.get(f"{demo.path}/talk").all("input", type="checkbox")) == 6
        assert browser.get(f"{demo.path}/talk?as=master&in=notes-1").one(id="talk")
        by_mail = 0
        while page.one("fieldset"):
            if int(page.phase) % 3 == 1:
                mail = open_mail(demo, f"demo: {page.one('h1').text}")
                example = re.search(r"^For example: (.*)$", mail.one(id="mail-text").text, re.M)[1]
                assert browser.submit(mail, {"typed": example}).status == 303
                by_mail += 1
            else:
                first = {"menu.0": page.one("input", name="menu.0")["value"]}
                done = browser.play(page, "menus", first)
                # From the brig, a choice may need a release from another menu as well.
                if "brig" in done.answer and done.status == 422:
                    done = browser.play(page, "menus", page.choose("pass"))
                assert done.status == 200, done.answer
            page = next_phase(demo, page)

        assert re.search("(humans|cyborgs).* w[io]n", page.one(id="task").text)
        open_mail(demo, f"demo: {page.one('h1').text}")
        subjects = [subject for subject, _ in mails(demo)]
        assert by_mail >= 2 and len(subjects) == int(page.phase) + by_mail

        another = browser.submit(page, action="/demo/games").headers["Location"]
        assert another != demo.path and browser.get(another).phase == "1"
    assert len(re.findall("https?://", demo.output)) == 1
    assert not list(tmp_path.iterdir())


def test_the_mailroom_sends_a_real_reply_and_only_for_our_own_pages(tmp_path):
    with Demo(tmp_path, "--port", 0) as demo:
        browser = demo.browser
        mail = open_mail(demo, "demo: Day 1, action phase")
        path = mail.path.partition("?")[0]
        html = browser.get(browser.get(path).one("iframe")["src"])
        assert html.one("img")["src"].startswith("data:image/png;base64,iVBORw0KGgo")
        assert "sandbox" in html.headers["Content-Security-Policy"]
        button = next(link for link in html.all("a") if link.text.startswith("→"))
        ready_made = browser.get(button["href"])
        assert button.text == "→ " + ready_made.one(id="typed").text.splitlines()[0]

        for each in "/mailroom", path, demo.path:
            assert browser.get(each, {"Host": "localhost.example.test"}).status == 421
        assert browser.submit(mail, {"typed": "say forged", "csrf": ""}).status == 403
        assert browser.get("/mailroom/0123").status == 404
        for _ in range(2):
            browser.submit(mail, {"typed": "say Dzień dobry"})

        news = browser.get(f"{demo.path}/talk").one(id="posts").text
        assert news.count("Dzień dobry") == 1 and "forged" not in news and "wrote" not in news


def test_a_reply_that_could_not_be_stored_can_be_sent_again(tmp_path):
    kept = Service(tmp_path / "kept")
    with Demo(tmp_path, "--dir", kept.folder, "--port", 0) as demo:
        mail = open_mail(demo, "demo: Day 1, action phase")
        kept.sql("ALTER TABLE inbox ADD CONSTRAINT shut CHECK (false)")
        assert demo.browser.submit(mail, {"typed": "say once more"}).status == 503
        kept.sql("ALTER TABLE inbox DROP CONSTRAINT shut")
        demo.browser.submit(mail, {"typed": "say once more"})

        assert demo.browser.get(demo.path).one(id="posts").text.count("once more") == 1


def test_it_ignores_outside_settings_dodges_a_busy_port_and_resumes_in_its_folder(tmp_path, sink):
    folder = tmp_path / "kept"
    folder.mkdir()
    (folder / "turnpost.conf").write_text(f"[smtp]\nurl = {sink.url}\n")

    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with Demo(tmp_path, "--dir", folder, stop_by=signal.SIGTERM, TURNPOST_WEB_PORT=str(port),
                  TURNPOST_SMTP_URL=sink.url,
                  TURNPOST_DATABASE_URL=f"host={tmp_path} dbname=absent") as demo:
            assert demo.url.startswith("http://127.0.0.1:") and demo.browser.port != port
            open_mail(demo, "demo: Day 1, action phase")
            demo.browser.play(demo.browser.get(demo.path), "talk", talk="back soon")
    assert not sink.mails

    with Demo(tmp_path, "--dir", folder, "--port", 0) as demo:
        assert "back soon" in demo.browser.get(demo.path).text


def test_it_refuses_an_unknown_game_and_the_folder_of_a_real_service(service, name):
    service.init()
    service.new_game(name)

    assert "lastjump" in service.run("demo", "chess", status=1)
    assert "real service" in service.run("demo", "--dir", service.folder, "--port", 0, status=1)
    assert not list(service.folder.glob("mail/new/*"))


def open_quiet_game(demo, folder):
    """Bots may move first, and in Mafia may vote the guest out and play to the end without them."""
    while True:
        await_rest(Service(folder))
        page = demo.browser.get(demo.path)
        if not page.one("form", action="/demo/games"):
            return page
        demo.path = demo.browser.submit(page, action="/demo/games").headers["Location"]


def test_every_game_opens_on_both_sides(service, tmp_path):
    known = service.run("demo", "chess", status=1).rpartition(":")[2]
    kinds = re.findall(r"\w+", known)
    assert "lastjump" in kinds
    for kind in kinds:
        with Demo(tmp_path, kind, "--dir", tmp_path / "kept", "--port", 0) as demo:
            browser = demo.browser
            page = open_quiet_game(demo, tmp_path / "kept")
            dashboard = browser.get(page.one(id="master-side")["href"])
            assert dashboard.one(id="player-side")["href"] == demo.path
            assert "guest" in dashboard.one(id="seats").text
            assert browser.get(dashboard.path + "/view?seat=1").status == 200
            for path in "/new?game=" + kind, *(dashboard.path + tab for tab in TABS):
                assert browser.get(path).status == 200
            welcome = {"text": f"Welcome to {kind}"}
            assert browser.submit(dashboard, welcome, id="announce").status == 200
            assert f"Welcome to {kind}" in browser.get(demo.path).text

            # Someone named from the dashboard does not make the folder a real service's.
            fields = {"address": f"friend.{kind}@example.test", "confirmed": "yes"}
            assert browser.submit(dashboard, fields, id="master").status == 200
    with Demo(tmp_path, "--dir", tmp_path / "kept", "--port", 0) as demo:
        assert len(demo.browser.get("/dashboard").one(id="games").all("section")) >= len(kinds)
