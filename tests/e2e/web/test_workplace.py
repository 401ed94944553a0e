"""A game master's work on a turn, on the dashboard with no JavaScript and in the API."""

import pytest
from support.campaigns import files_of, zipped
from support.engines import Engine
from support.harness import wait_for
from support.pages import signed_in
from support.workplace import WebCampaign, box_of, download, in_zip

UPLOAD_BYTES = 600000


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return Engine(tmp_path_factory.mktemp("engines") / "rig")


@pytest.fixture(scope="module")
def settings(engine):
    return {"ENGINES_RIG": engine.program, "LIMITS_MESSAGE_BYTES": UPLOAD_BYTES}


@pytest.fixture
def game(served, name, tmp_path):
    return WebCampaign(served, name, tmp_path)


def press(game, action, form, page=None, **fields):
    page = page or game.master.get(game.turn_path)
    return game.master.submit(page, {"do": action} | fields, id=form)


def upload(game, action, files, turn=1, **fields):
    page = game.master.get(f"{game.turn_path}?turn={turn}")
    return game.master.upload(page, {"do": action} | fields, {"turn.zip": zipped(files)}, "zip",
                              id="upload")


def test_reports_are_written_beside_their_sheets_and_released_as_they_were_seen(game):
    game.send(1, "march <north>")
    game.gm("advance")
    need = game.master.get(f"{game.path}/dashboard").one(id="needs").one("a")
    editor = game.master.get(game.master.get(need["href"]).one(id="write")["href"])
    assert editor.one(id="sheet").one("pre").text == "march <north>\n"

    game.save(game.editor("all"), report="\n  A hard winter.")
    editor = game.save(editor, {"map.png": b"\0map"}, report="You **win**", format="markdown")
    preview = editor.one(id="preview")
    assert preview.one("strong").text == "win" and preview.one("pre").text == "\n  A hard winter."
    assert game.save(editor, do="next").headers["Location"] == game.editor_path(2)
    assert game.editor(2).one(id="is-markdown").has("checked")
    turn = game.master.get(game.turn_path)
    assert [item["id"] for item in turn.one(id="missing").all("li")] == ["reader-2"]

    asked = press(game, "release", "release", turn)
    assert "p2" in asked.one(id="without").text
    assert press(game, "winners", "end", winner2="on").status == 303
    asked = game.master.submit(asked, id="confirm")
    assert asked.status == 409 and "p2" in asked.one(id="ending").text
    press(game, "go-on", "end")
    asked = game.master.submit(asked, id="confirm")
    for _ in range(2):
        assert "has been released" in game.master.submit(asked, id="confirm").answer
    mail = game.latest(1)
    assert "<strong>win</strong>" in mail.html and files_of(mail) == {"map.png": b"\0map"}
    assert all(heading.text in mail.html for heading in preview.all("h3"))


def test_no_text_is_overwritten_unseen_and_none_is_lost(game):
    one, other = game.editor(1), game.editor(1)
    game.save(one, report="first tab")
    other = game.save(other, report="second tab")
    assert other.status == 409 and "first tab" in other.answer
    assert game.save(other).status == 409 and game.texts("reports") == {1: "first tab"}
    other = game.save(other, overwrite=other.one(name="overwrite")["value"])
    assert other.status == 200 and game.texts("reports") == {1: "second tab"}

    game.gm("advance")
    game.gm("release")
    late = game.save(other, report="too late")
    assert late.status == 409 and box_of(late, "report") == "too late"
    assert game.texts("reports") == {} and game.texts("reports?turn=1") == {1: "second tab"}
    assert game.save(late, do="correct").status == 200 and "too late" in game.latest(1).text


def test_a_correction_keeps_the_files_that_are_not_taken_off(game):
    game.save(game.editor(1), {"a.png": b"a", "b.png": b"b"}, report="wrong")
    game.gm("advance")
    game.gm("release")
    page = game.save(game.editor(1), do="preview", report="right", discard0="a.png")
    assert "right" in page.one(id="preview").text and "a.png" not in page.one(id="preview").text
    assert game.texts("reports?turn=1") == {1: "wrong"}
    for _ in range(2):
        assert game.save(page, {"c.png": b"c"}, do="correct").status == 200
    [mail] = [mail for mail in game.mails(1) if "Corrected" in mail.subject]
    assert "right" in mail.text and files_of(mail) == {"b.png": b"b", "c.png": b"c"}

    assert upload(game, "correct", {"reports/2.txt": "forgotten"}).status == 400
    assert upload(game, "correct", {"reports/2.txt": "forgotten"}, confirmed="on").status == 200
    assert "forgotten" in game.latest(2).text


def test_the_folder_goes_out_in_parts_and_comes_back_without_wiping_a_draft(game):
    big = bytes(UPLOAD_BYTES * 2 // 3)
    for seat in 1, 2:
        game.program(seat).post("sheets", {"map.png": big}, turn=1, text=f"sheet {seat}")
    game.save(game.editor(2), report="typed")
    links = game.master.get(game.turn_path).one(id="folder").all("a")
    first, second = (in_zip(download(game.master, link["href"]).content) for link in links)
    assert first | second == game.collect() | {"reports/2/message.txt": b"typed"}
    from_api = game.masters_program.folder("?part=2")
    assert in_zip(from_api.content) == second and from_api.headers["Turnpost-Parts"] == "2"

    folder = {"turn/reports/p1/message.txt": "one", "turn/reports/2/message.txt": "two"}
    assert "p2" in upload(game, "deliver", folder).answer
    assert upload(game, "deliver", folder | {"../x": ""}, replace="on").status == 422
    assert game.texts("reports") == {2: "typed"}
    assert upload(game, "deliver", folder, replace="on").status == 200
    assert game.texts("reports") == {1: "one", 2: "two"}


def test_a_program_runs_a_turn_and_ends_the_game(game):
    master = game.masters_program
    draft = master.post("reports", {"a.png": b"a"}, turn=1, seat="p1", text="# Hi", markdown=True)
    assert master.post("reports", turn=1, seat=1, text="mine", version="none").status == 409
    assert master.post("reports", turn=1, seat=3, text="nobody's").status == 400
    file_id = draft.json["document"]["files"][0]["id"]
    assert game.program(1).download(game.name, file_id).status == 404
    for command in "advance", "winners 1":
        master.send(game.name, command)
    listed = master.get("reports").json
    assert (listed["open"], listed["missing"], listed["winners"]) == (False, [2], [1])
    assert master.send(game.name, "release").json["over"]
    assert game.program(1).download(game.name, file_id).content == b"a"
    assert master.post("reports", turn=1, seat=2, text="Bye", correct=True).status == 200
    assert "Bye" in game.latest(2).text and box_of(game.editor(2), "report") == "Bye"


def test_an_engines_failure_is_shown_and_its_next_run_reviewed(served, engine, name, tmp_path):
    def await_stage(stage):
        wait_for(lambda: (game.masters_program.get("reports").json["engine"] or {}).get("stage")
                 == stage, f"the engine to be {stage}")

    game = WebCampaign(served, name, tmp_path, "engine=rig", "review=on")
    await_stage("done")
    game.gm("release")
    player = signed_in(served, game.addresses[1])
    refused = player.upload(player.get(game.path), {"send": "sheet", "sheet": "dig 99"}, id="play")
    assert "99 workers" in refused.answer and box_of(refused, "sheet") == "dig 99"
    assert not game.editor(1).one(id="report-form")

    engine.behave(before_turn="echo '<b>no gold' >&2; exit 3")
    game.gm("advance")
    await_stage("failed")
    overview = game.master.get(f"{game.path}/dashboard")
    assert "failed" in overview.one(id="needs").text
    assert overview.one(id="engine").one("pre").text.strip() == "<b>no gold"
    engine.behave()
    assert press(game, "rerun", "engine").status == 200
    await_stage("done")
    editor = game.editor(1)
    game.save(editor, report=box_of(editor, "report") + "\nA word from me.")
    game.master.submit(press(game, "release", "release"), id="confirm")
    assert "gold" in game.latest(1).text and "A word from me." in game.latest(1).text
