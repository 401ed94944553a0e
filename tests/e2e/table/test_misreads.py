"""What people type is read as they meant it, or refused with the cause."""

import pytest
from support.clocked_game import ClockedGame
from support.dashboard import Dashboard
from support.harness import MASTER, write_mail
from support.post_office import PostOffice, words


def configure(service, section, line):
    with (service.folder / "turnpost.conf").open("a") as file:
        file.write(f"[{section}]\n{line}\n")


@pytest.mark.parametrize("line", [
    "creators = ann@example.org  # anyone else must ask Ann",
    "creators = ann@example.org ; anyone else must ask Ann",
    'creators = "ann@example.org"\t# anyone',
    "creators = bo@example.org; ann@example.org",
    "creators = bo@example.org ; ann@example.org",
])
def test_a_comment_in_the_configuration_lets_nobody_create_games(service, sink, line):
    service.init("--smtp", sink.url)
    configure(service, "games", line)
    service.serve()
    for sender, subject in [("eve@example.org", "refused"), ("ann@example.org", "confirm")]:
        service.ingest(write_mail("new lastjump mine", sender))
        assert subject in sink.next(sender).subject


def test_words_that_name_no_creator_stop_the_program(service):
    service.init()
    configure(service, "games", "creators = ann@example.org (not just anyone)")
    assert 'not "(not"' in service.run("games", status=1)


SET_UP = """\
[team Town]
wins = without Wolves
[team Wolves]
wins = parity
[role Wolf]
team = Wolves
[role Villager]
team = Town
count = rest
text = You sleep at night,
  and by day: you vote.
[phase Night]
[ballot Kill]
question = Who dies?
{}
result = kill
"""


@pytest.mark.parametrize("line, cause", [
    (" voters = Wolves", "is indented"), ("\tvoter = Wolves", "is indented"),
    ("\u00a0voters: Wolves", "is indented"), (" [ballot Other]", "is indented"),
    ("answers = Yes, No # the usual", "remark"), ("voters = Wolves", None),
])
def test_a_slip_in_a_set_up_is_refused_with_its_line(served, name, tmp_path, line, cause):
    text = SET_UP.format(line)
    (tmp_path / "setup").write_text(text.replace("result = kill\n", "") if cause else text)
    said = served.run("new", "mafia", name, "--gm", MASTER, f"setup={tmp_path / 'setup'}",
                      status=1 if cause else 0)
    assert not cause or (cause in said and "ine 15" in said)


def test_durations_and_times_are_read_as_people_type_them(service, sink):
    service.settings["MAIL_KEEP"] = "2 weeks"
    game = ClockedGame(service, sink, "2031-03-03 12:00", "period=2", "days", "at=9", "pm",
                       "weekdays=Mon to Fri")
    post = PostOffice(service, sink)
    assert game.deadline == "2031-03-05 21:00"
    for typed, deadline in {
        "extend 1,5h": "03-05 22:30", "Extend by 30 min.": "03-05 23:00",
        "extend 2 days": "03-07 23:00", "extend an hour and 15 minutes": "03-08 00:15",
        "deadline 9pm": "03-03 21:00", "deadline tomorrow at 7.30 a.m.": "03-04 07:30",
        "deadline Friday, noon": "03-07 12:00", "deadline 9:15pm on Monday": "03-03 21:15",
        "deadline 2031-04-01 21:00": "04-01 21:00", "deadline 02.04.2031 9 вечера": "04-02 21:00",
    }.items():
        post.do(post.master("saga"), typed)
        assert game.deadline == f"2031-{deadline}", typed
    for typed, cause in {
        "extend 1 5h": "with its unit", "extend 1,500h": "with its unit", "extend 12": "its unit",
        "extend 2 months": "its unit", "deadline 9": "Give a time", "deadline 13am": "Give a time",
        "deadline Friday": "the hour too", "deadline 01/02/2032 9pm": "Give a time",
    }.items():
        assert cause in post.refusal(post.master("saga"), typed), typed
    Dashboard(service, "saga").do("extend", duration="0.5 days")
    assert game.deadline == "2031-04-03 09:00"
    assert "until Thu 6 Mar 2031, 21:00" in game.gm("pause until Thursday 9pm")
    assert "until Wed 5 Mar 2031, 12:0" in game.gm("pause for 2 days")
    assert "until Mon 10 Mar 2031, 12:0" in words(game.send(1, "Away for a week")[0])
    assert "away to 21" in game.gm("allowance 3 weeks")
