"""Text that is not UTF-8, in subjects, bodies and the names of files."""
import pytest
from support.harness import ADDRESS, MASTER


def written(sender, subject, label, body):
    return (f"From: =?ks_c_5601-1987?B?jGM=?= <{sender}>\r\nTo: {ADDRESS}\r\nSubject: {subject}\r\n"
            f"Content-Type: {label}\r\n\r\n").encode() + body


def answer_to(served, sender, *parts):
    served.drain()
    served.sink.taken[sender] = len(served.sink.to(sender))
    served.ingest(written(sender, *parts))
    return served.sink.next(sender)


@pytest.mark.parametrize("encoded, word", [
    ("=?iso-8859-2?Q?=AF=F3=B3=E6?=", "żółć"), ("=?ks_c_5601-1987?B?jGM=?=", "똠"),
    ("=?Shift_JIS?B?h0A=?=", "①"),
])
def test_a_command_in_the_subject(served, name, encoded, word):
    answer = answer_to(served, f"{name}@example.test", f"rules x{encoded}", "text/plain", b"")
    assert f"x{word}" in answer.text.lower()


def test_a_stranger_is_shown_what_could_not_be_read(served, name):
    answer = answer_to(served, f"{name}@example.test", "Hello", "text/plain", b"help\r\nJos\xe9")
    assert "“Jos\ufffd”" in answer.text and "UTF-8" in answer.text


def test_a_player_is_refused_only_for_what_they_typed(served, name):
    player = served.new_game(name)[1]
    turn = served.sink.next(player, "Day 1")

    def send(typed):
        head = turn.reply("", quote=False).partition(b"Content-Type")[0]
        served.ingest(head + b"Content-Type: text/plain; charset=utf-8\r\n\r\n" + typed)
        return served.sink.next(player)

    refusal = send(b"go corridors\r\nsay \xcf\xf0\xe8\r\n")
    assert "refused" in refusal.subject and "“say \ufffd\ufffd\ufffd”" in refusal.text
    assert "Orders received" in send(b"go corridors\r\n> \xcf\xf0\r\n-- \r\nJos\xe9\r\n").subject


def attached(line, disposition, content):
    return ("New", "multipart/mixed; boundary=b",
            f"--b\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n{line}\r\n--b\r\n"
            f"Content-Type: text/plain\r\nContent-Disposition: attachment; {disposition}\r\n\r\n"
            .encode() + content + b"\r\n--b--\r\n")


@pytest.mark.parametrize("disposition", [
    'filename="=?koi8-r?Q?=D2=CF=CC=C9?=.txt"', "filename*=windows-1251''%F0%EE%EB%E8.txt",
    "filename*0*=koi8-r'ru'%D2%CF%CC%C9;\r\n filename*1=\".txt\"", 'filename="роли.txt"',
])
def test_a_file_is_found_by_its_name_and_refused_for_its_bytes(served, name, disposition):
    answer = answer_to(served, MASTER, *attached(f"new mafia {name} setup=роли.txt", disposition,
                                                 b"[role \xe2\xee]"))
    assert "“[role \ufffd\ufffd]”" in answer.text and "save the file as UTF-8" in answer.text


def test_a_file_that_is_not_used_may_hold_anything(served, name):
    answer = answer_to(served, MASTER, *attached("help", "filename=a.txt", name.encode() + b"\xe2"))
    assert "\ufffd" not in answer.text and "refused" not in answer.subject
