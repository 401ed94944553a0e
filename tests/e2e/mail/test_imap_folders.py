"""The spam folder, the Sent folder and our own, and providers' ways, in real Dovecot."""

import hashlib
import itertools
import re
import tarfile
import time
import unicodedata
import urllib.parse
from datetime import datetime, timezone

import pytest
from support.database import await_poll
from support.harness import ADDRESS, Mail, Service, free_port, wait_for, write_mail
from support.mail_servers import PASSWORD, Dovecot, Proxy, spelt
from support.releases import ARCHIVES
from support.short_game import outcomes

JUNK, SENT, TRASH, REPLIES = "Нежелательная почта", "Wysłane & inne", "ゴミ箱", "Turnpost replies"
MARKED = {JUNK: "Junk", SENT: "Sent", TRASH: "Trash", "All Mail": "Archive", "Spam": None}


@pytest.fixture
def dovecot(request):
    dovecot = Dovecot(**getattr(request, "param", {"folders": MARKED}))
    yield dovecot
    dovecot.close()


@pytest.fixture
def proxy(dovecot):
    proxy = Proxy(dovecot)
    yield proxy
    proxy.close()


@pytest.fixture
def service(proxy, sink, service):
    service.settings = {"IMAP_URL": proxy.url, "IMAP_PASSWORD": PASSWORD, "IMAP_STARTTLS": "off",
                        "IMAP_INTERVAL": "1s", "SMTP_URL": sink.url}
    yield service
    service.close()


def start_game(service, sink, *options):
    """Returns each seat's first turn mail."""
    service.init()
    service.serve()
    return [sink.next(address) for address in service.new_game("one", *options).values()]


def await_mails(dovecot, folder, *expected):
    wait_for(lambda: sorted(dovecot.mails(folder)) == sorted(expected), f"{folder} to be right")


def test_an_order_in_the_spam_folder_counts_before_the_deadline(service, sink, dovecot):
    service.settings["IMAP_INTERVAL"] = "1d"
    mail = start_game(service, sink, "period=1h", "remind=0")[0]
    wait_for(lambda: service.sql("SELECT polled_through FROM service"), "the first poll")
    order, spam = mail.reply("go war"), write_mail("Cheap watches", "seller@example.test")
    dovecot.deliver(spam, order, folder=JUNK)
    dovecot.deliver(write_mail("help", "unmarked@example.test"), folder="Spam")
    service.move_clock(3600 + 60, polled=False)
    assert sink.next(mail.to).sheet == "go war"
    service.move_clock(86400, polled=False)
    assert sink.next(mail.to, "Day 1, crisis") and service.facts("one")["at 1"] == "war"
    await_mails(dovecot, REPLIES, order)
    assert dovecot.mails(JUNK, "UNSEEN") == [spam] and len(outcomes(service)) == 1


@pytest.mark.parametrize("dovecot", [
    {"folders": {"Спам": None, "Sent Items": None}, "prefix": "INBOX."}], indirect=True)
def test_orders_keep_their_order_across_folders_known_by_name_alone(service, sink, dovecot):
    mail, other, *_ = start_game(service, sink)
    service.stop()
    orders = ["go war", "pass", "go war"]
    for seconds, (order, folder) in enumerate(zip(orders, ["INBOX.Спам", "INBOX", "INBOX.Спам"])):
        dovecot.deliver(mail.reply(order), folder=folder, at=time.time() + seconds)
    dovecot.deliver(other.raw, folder="INBOX.Sent Items")
    service.serve()
    assert [sink.next(mail.to, "Orders received").sheet for _ in orders] == orders
    wait_for(lambda: len(dovecot.mails(f"INBOX.{REPLIES}")) == 3, "the replies to be filed")
    await_mails(dovecot, "INBOX.Sent Items")


@pytest.mark.parametrize("dovecot", [{"folders": {"Игры & łódź 🎲": None}}], indirect=True)
def test_a_folder_may_be_named_in_any_script(service, sink, dovecot, proxy):
    name = "Игры & łódź 🎲"
    spellings = [name.replace(" ", "%20"), urllib.parse.quote(unicodedata.normalize("NFD", name)),
                 urllib.parse.quote(spelt(name).strip('"'))]
    for number, spelling in enumerate(spellings):
        service.settings["IMAP_URL"] = f"{proxy.url}/{spelling}"
        service.init()
        service.serve()
        dovecot.deliver(write_mail("help", f"{number}@example.test"), folder=name)
        assert sink.next(f"{number}@example.test")
        service.stop()
    assert "renumbered" not in service.log


def test_an_ok_with_nothing_in_it_is_tried_again(service, sink, dovecot, proxy):
    """The answers have in turn no list, no data, no body, and an empty body."""
    slips = [
        (rb"UID FETCH \d+:.*\)", rb"NOOP"),
        (rb"UID FETCH \d+ .*BODY.*\)", rb"NOOP"),
        (rb"BODY\.PEEK\[\]<.*>", rb"FLAGS"),
        (rb"BODY\.PEEK\[\]<0", rb"BODY.PEEK[]<99999999"),
    ]

    def slip(line):
        return re.sub(*slips.pop(0), line) if slips and re.search(slips[0][0], line) else line

    def is_answered():
        service.move_clock(next(ahead), polled=False)
        return sink.unread(mail.to)

    mail, ahead = start_game(service, sink)[0], itertools.count()
    proxy.command = slip
    dovecot.deliver(mail.reply("go war"))
    assert wait_for(is_answered, "a receipt")[0].sheet == "go war"
    assert not slips and "deadlines will wait" in service.log


def test_a_spam_folder_that_cannot_be_opened_holds_games_only_for_a_time(
        service, sink, dovecot, proxy):
    proxy.command = lambda line: line.replace(spelt(JUNK).encode(), b"Missing")
    service.init()
    service.serve()
    wait_for(lambda: "deadlines will wait" in service.log, "a poll to fail")
    assert not service.sql("SELECT polled_through FROM service")
    service.move_clock(1000, polled=False)
    wait_for(lambda: service.sql("SELECT polled_through FROM service"), "a whole poll")
    assert "the spam folder cannot be read" in service.log


def fill_sent_folder(service, sink, dovecot):
    """Returns what must stay there, and a player's turn mail."""
    first, second, third, _ = start_game(service, sink)
    service.new_game("own", f"--player=me={ADDRESS}", players=3)
    to_owner = sink.next(ADDRESS)
    theirs = [
        to_owner.raw,
        first.raw.replace(b"To: " + first.to.encode(), b"To: Me\r\n <Turns+seat@Service.Test>"),
        b"Resent-To: friend@example.test\r\n" + first.raw,
        first.reply("Did you see this?", ADDRESS, headers={"To": first.to}),
        write_mail(first.raw.decode(), ADDRESS, first.to, f"Fwd: {first.subject}"),
        write_mail("Away", ADDRESS, first.to, headers={"Auto-Submitted": "auto-replied"}),
        write_mail("Hi", ADDRESS, first.to, headers={"Message-ID": "<tp.mine@service.test>"}),
    ]
    dovecot.deliver(*theirs, folder=SENT)
    with dovecot.client() as client:
        client.select(spelt(SENT))
        client.store("5", "+FLAGS", r"(\Deleted)")
    dovecot.deliver(first.raw, second.raw.replace(b"<tp.", b"<rewritten."),
                    third.raw.replace(b"<" + ADDRESS.encode(), b"<login@provider.test"),
                    folder=SENT)
    return theirs, first


def test_our_letters_leave_sent_and_judged_replies_are_filed(service, sink, dovecot):
    theirs, mail = fill_sent_folder(service, sink, dovecot)
    await_mails(dovecot, SENT, *theirs)
    assert dovecot.mails(SENT, "UNSEEN") == theirs and not dovecot.mails(TRASH)

    service.sql("ALTER TABLE inbox ADD CONSTRAINT unjudged CHECK (outcome IS NULL)")
    order, personal = mail.reply("go war"), write_mail("Lunch on Friday?", mail.to)
    another_services = mail.reply("go war").replace(mail.key.encode(), b"a" * 32)
    dovecot.deliver(theirs[0], personal, order, another_services)
    await_poll(service)
    await_poll(service)
    assert order in dovecot.mails(which="SEEN") and not dovecot.mails(REPLIES)
    service.sql("ALTER TABLE inbox DROP CONSTRAINT unjudged; NOTIFY turnpost_inbox")
    await_mails(dovecot, REPLIES, order)
    assert dovecot.mails() == [theirs[0], personal, another_services]
    assert dovecot.unread() == [theirs[0], personal]


def test_in_gmail_our_letters_leave_all_mail_too(service, sink, dovecot, proxy):
    """There, deleting outside the trash only takes a label away."""
    state = {"is in trash": False}

    def command(line):
        if b" SELECT " in line:
            state["is in trash"] = spelt(TRASH).encode() in line
        if not state["is in trash"]:
            line = re.sub(rb"UID EXPUNGE (\S+)", rb'UID MOVE \1 "All Mail"', line)
        return line.replace(b"X-GM-LABELS ", b"")

    def answer(line):
        line = line.replace(b"* CAPABILITY IMAP4rev1", b"* CAPABILITY IMAP4rev1 X-GM-EXT-1")
        return line.replace(b"(UID 11 BODY[H", rb'(X-GM-LABELS ("\\Inbox" "\\Sent") UID 11 BODY[H')

    proxy.command, proxy.answer = command, answer
    thrown_away = write_mail("An old note", ADDRESS, "friend@example.test")
    dovecot.deliver(thrown_away, folder=TRASH)
    theirs, mail = fill_sent_folder(service, sink, dovecot)
    by_an_alias = mail.raw.replace(mail.to.encode(), b"owner@vanity.test")
    dovecot.deliver(by_an_alias, mail.raw, folder=SENT)
    await_mails(dovecot, SENT, *theirs, by_an_alias)
    await_mails(dovecot, TRASH, thrown_away)
    assert not dovecot.mails("All Mail")


@pytest.mark.parametrize("lacking", [rb" MOVE\b", rb" (MOVE|UIDPLUS)\b"])
def test_an_older_server_purges_nothing_of_the_owners(service, sink, dovecot, proxy, lacking):
    proxy.answer = lambda line: re.sub(lacking, b"", line) if b"CAPABILITY" in line else line
    theirs, mail = fill_sent_folder(service, sink, dovecot)
    order = mail.reply("go war")
    dovecot.deliver(order)
    await_mails(dovecot, REPLIES, order)
    wait_for(lambda: not dovecot.mails(which="UNDELETED"), "the reply to go")
    wait_for(lambda: len(dovecot.mails(SENT, "UNDELETED")) == len(theirs) - 1, "ours to go")
    assert dovecot.mails(SENT)[:len(theirs)] == theirs
    assert bool(dovecot.mails()) == (b"UIDPLUS" in lacking)
    assert not [line for line in proxy.commands if b" MOVE " in line]


def test_a_mailbox_that_cannot_be_tidied_holds_up_no_game(service, sink, dovecot, proxy):
    proxy.command = lambda line: re.sub(rb" (CREATE|UID EXPUNGE) ", b" FORBIDDEN ", line)
    theirs, mail = fill_sent_folder(service, sink, dovecot)
    order = mail.reply("go war")
    dovecot.deliver(order)
    assert sink.next(mail.to, "Orders received")
    wait_for(lambda: "cannot be moved" in service.log and "cannot be removed" in service.log,
             "both troubles to be logged")
    proxy.command = lambda line: line
    service.move_clock(20)
    await_mails(dovecot, REPLIES, order)
    await_mails(dovecot, SENT, *theirs)
    assert "deadlines will wait" not in service.log


def test_refused_logins_back_off_to_half_an_hour(service, sink, dovecot, proxy):
    def pauses():
        return [int(minutes) for minutes in re.findall(r"next try is in (\d+) min", service.log)]

    def logins():
        return sum(b" AUTHENTICATE " in line for line in proxy.commands)

    service.init()
    proxy.commands.clear()
    proxy.command = lambda line: re.sub(rb"(AUTHENTICATE PLAIN) \S+", rb"\1 AG5vAG5v", line)
    service.serve()
    dovecot.deliver(write_mail("help", "patient@example.test"))
    ahead = 0
    for tries, minutes in enumerate([1, 2, 4, 8, 16, 30, 30], 1):
        wait_for(lambda: len(pauses()) == tries, "a refusal")
        service.move_clock(ahead + minutes * 60 - 30, polled=False)
        time.sleep(0.2)
        assert pauses()[-1] == minutes and logins() == tries
        if tries == 7:
            proxy.command = lambda line: line
        ahead += minutes * 60
        service.move_clock(ahead, polled=False)
    assert sink.next("patient@example.test")


def test_a_restore_reads_the_replies_filed_since_its_backup(service, sink, dovecot, tmp_path):
    first, second, *_ = start_game(service, sink)
    early, late = first.reply("pass"), second.reply("go war")
    dovecot.deliver(early)
    wait_for(lambda: service.sql("SELECT last_uid FROM mailbox_folder WHERE purpose = 'replies'")
             == "1", "the first to be filed")
    service.run("backup", tmp_path / "backup")
    dovecot.deliver(late)
    await_mails(dovecot, REPLIES, early, late)
    service.stop()

    restored = Service(tmp_path / "restored")
    restored.settings = service.settings
    restored.run("restore", tmp_path / "backup")
    try:
        restored.serve()
        await_poll(restored)
        assert outcomes(restored) == ["accepted", "asked"]
        assert "go war" in sink.next(second.to, "confirm").text
    finally:
        restored.close()
    assert dovecot.mails(REPLIES) == [early, late]


def test_a_mailbox_that_0_1_0_polled_carries_on(service, sink, dovecot, proxy, tmp_path):
    with tarfile.open(ARCHIVES[0]) as archive:
        backup = archive.extractfile(next(m for m in archive if m.name.endswith("backup"))).read()
        turn = Mail(archive.extractfile(
            next(m for m in archive if m.name.endswith("lastjump.eml"))).read())
    now = time.time()
    dovecot.alter("--uid-validity", 7)
    dovecot.deliver(write_mail("help", "answered@example.test"), at=now - 60)
    dovecot.deliver(write_mail("help", "waiting@example.test"), at=now - 20 * 86400)
    dovecot.deliver(write_mail("help", "before@example.test"), at=now - 9999 * 86400, folder=JUNK)
    dovecot.deliver(write_mail("help", "missed@example.test"), at=now - 3600, folder=JUNK)
    dovecot.deliver(turn.raw, folder=SENT, at=now - 20 * 86400)

    noted_at, read_until = (datetime.fromtimestamp(now - days * 86400, timezone.utc)
                            for days in (30, 0))
    row = f'{ADDRESS}\t{noted_at}\t{read_until}\t{proxy.url} {ADDRESS} "INBOX"\t7\t1\t0\n'
    backup = re.sub(rb"(?m)^table mailbox .*\n", lambda head: head[0] + row.encode(),
                    backup[:backup.rindex(b"end ")])
    seal = hashlib.blake2b(backup, digest_size=32).hexdigest()
    (tmp_path / "backup").write_bytes(backup + f"end {seal}\n".encode())
    service.settings["WEB_PORT"] = free_port()
    service.run("restore", tmp_path / "backup")
    service.serve()

    assert sink.next("waiting@example.test") and sink.next("missed@example.test")
    await_mails(dovecot, SENT)
    service.drain()
    assert not sink.to("answered@example.test") and not sink.to("before@example.test")
    assert "renumbered" not in service.log
