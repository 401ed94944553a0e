"""The real binary, its own PostgreSQL cluster, and a real SMTP sink, all on loopback."""

import email
import email.policy
import email.utils
import functools
import os
import re
import signal
import socket
import subprocess
import threading
import time
import weakref
from email.message import EmailMessage
from pathlib import Path

from aiosmtpd.controller import Controller
from psycopg import DatabaseError, OperationalError, pq
from support.clusters import Stay, blank_cluster, copy_cluster, lasting_folder, postgres_program

TURNPOST = os.environ["TURNPOST"]
# The same program with changed rules and set-ups; see tests/next_release.
NEXT_RELEASE = str(Path(TURNPOST).parent / "tests/next_release/turnpost")
ADDRESS = "turns@service.test"
MASTER = "master@example.test"
PATIENCE = 60
CLAIMED_PORTS = []


def wait_for(probe, what, seconds=PATIENCE):
    """Returns the probe's first true result. The limit only keeps a failure from hanging."""
    give_up, pause = time.monotonic() + seconds, 0.02
    while not (result := probe()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(pause)
        pause = min(1.2 * pause, 0.1)
    return result


def free_port():
    """
    A port below those that the kernel hands out, so that no connection takes it before its server
    starts. A socket named after it keeps the other test processes off it.
    """
    for port in range(20000, 32000):
        claim = socket.socket(socket.AF_UNIX)
        try:
            claim.bind(f"\0turnpost-test-port-{port}")
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
            continue
        CLAIMED_PORTS.append(claim)
        return port
    raise AssertionError("no port is free")


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@functools.cache
def migrated_cluster():
    """It has the tables, and belongs to no service yet."""
    service = Service(lasting_folder() / "service")
    service.init_on(blank_cluster())
    for statement in ("DELETE FROM service", "ALTER DATABASE template0 IS_TEMPLATE false",
                      "DROP DATABASE template0"):
        service.sql(statement)
    service.close()
    return service.folder / "db"


def is_alive(connection):
    """A server that went away left its farewell and then the end of the stream: two reads."""
    try:
        connection.consume_input()
        connection.consume_input()
    except OperationalError:
        return False
    return connection.status == pq.ConnStatus.OK


def clean_environment():
    """With the package's apt settings, `init` need not ask apt-mark, which takes a second."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith("TURNPOST_")}
    return {"APT_CONFIG": str(Path(__file__).parents[3] / "contrib/debian/apt.conf"), **kept}


def write_mail(text, sender, to=ADDRESS, subject="Hello", headers=None):
    """A person's mail, as bytes. A header given as None is left out."""
    message = EmailMessage()
    usual = {
        "From": sender,
        "To": to,
        "Subject": subject,
        "Date": email.utils.formatdate(),
        "Message-ID": email.utils.make_msgid(domain="example.test"),
    }
    for name, value in {**usual, **(headers or {})}.items():
        if value is not None:
            message[name] = value
    message.set_content(text)
    return message.as_bytes(policy=email.policy.SMTP.clone(max_line_length=998))


class Mail:
    """A mail of Turnpost's, as its reader sees it."""

    def __init__(self, raw, to=None):
        self.raw = raw
        self.to = to or str(self.message["To"])

    @functools.cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @functools.cached_property
    def subject(self):
        return str(self.message["Subject"])

    @functools.cached_property
    def text(self):
        return self.part("plain")

    @functools.cached_property
    def html(self):
        return self.part("html")

    def part(self, subtype):
        body = self.message.get_body((subtype,))
        return None if body is None else body.get_content().replace("\r\n", "\n")

    def find(self, pattern):
        found = re.search(pattern, self.text, re.MULTILINE)
        return found and found.group(1)

    @property
    def key(self):
        return self.find(r"^\[\[key:(\w+)\]\]$")

    @property
    def proofs(self):
        """Whole and signed. The text has them in brief."""
        return re.sub(r"\s", "", str(self.message.get("Turnpost-Proof", "")))

    @property
    def example(self):
        return self.find(r"^For example: (.*)$")

    @property
    def sheet(self):
        return self.find(r"^Your orders now: (.*)$")

    def reply(self, text, sender=None, quote=True, headers=None):
        """The answer that a mail client would write, with ours quoted under it."""
        if quote:
            quoted = "".join(f"> {line}\n" for line in self.text.splitlines())
            text += f"\n\nOn Friday, Turnpost <{ADDRESS}> wrote:\n{quoted}"
        return write_mail(
            text,
            sender or self.to,
            str(self.message["Reply-To"]),
            f"Re: {self.subject}",
            {"In-Reply-To": str(self.message["Message-ID"]).strip(), **(headers or {})},
        )


class Sink:
    """An SMTP server that keeps what it is sent. Options go to aiosmtpd."""

    def __init__(self, **options):
        self.mails = []
        self.taken = {}
        self.lock = threading.Lock()
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.options = options
        self.start()

    def start(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="sink.test", ready_timeout=PATIENCE,
            **self.options
        )
        self.controller.start()

    def stop(self):
        self.controller.stop()

    async def handle_DATA(self, server, session, envelope):
        with self.lock:
            self.mails += [Mail(envelope.content, to) for to in envelope.rcpt_tos]
        return "250 kept"

    def to(self, address):
        with self.lock:
            return [mail for mail in self.mails if mail.to == address]

    def unread(self, address):
        return self.to(address)[self.taken.get(address, 0):]

    def next(self, address, subject=""):
        """Waits for the next mail with this in its subject, and passes over those before it."""

        def probe():
            for mail in self.unread(address):
                self.taken[address] = self.taken.get(address, 0) + 1
                if subject in mail.subject:
                    return mail
            return None

        return wait_for(probe, f"a mail to {address} about '{subject}'")


class Service:
    """One service folder. `settings` are its TURNPOST_ variables, without that prefix."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.log_path = self.folder.with_suffix(".log")
        self.program = TURNPOST
        self.settings = {}
        self.daemon = None
        self.ready_line = None
        self.runs_initdb = False
        self.leave_cluster = lambda: None
        self.polling = threading.local()

    def environment(self):
        own = {f"TURNPOST_{key}": str(value) for key, value in self.settings.items()}
        # Tests ask faster than people do.
        return {**clean_environment(), "TURNPOST_DIR": str(self.folder),
                "TURNPOST_WEB_REQUESTS_PER_MINUTE": "1000000", **own}

    def run(self, *words, stdin=b"", status=0):
        """Returns standard output, or standard error if the command is expected to fail.

        With a status of None, it may do either.
        """
        done = subprocess.run(
            [self.program, *map(str, words)], input=stdin, capture_output=True,
            env=self.environment(), timeout=3 * PATIENCE,
        )
        with self.log_path.open("ab") as log:
            log.write(done.stderr)
        assert status in (None, done.returncode), done.stderr.decode(errors="replace")
        return (done.stderr if status else done.stdout).decode()

    def init(self, *flags):
        """Unless `runs_initdb` is set, the cluster is a copy, and runs from now on."""
        if self.folder.exists() or "--database" in flags or self.runs_initdb:
            return self.run("init", "--address", ADDRESS, "--port", free_port(), *flags)
        return self.init_on(migrated_cluster(), *flags)

    def init_on(self, cluster, *flags):
        copy_cluster(cluster, self.folder)
        self.leave_cluster = weakref.finalize(self, Stay(self.folder).leave)
        return self.init(*flags)

    def serve(self):
        with self.log_path.open("ab") as log:
            self.daemon = subprocess.Popen(
                [self.program, "serve"], stdout=subprocess.PIPE, stderr=log,
                env=self.environment(),
            )
        self.ready_line = self.daemon.stdout.readline().decode()
        self.leave_cluster()
        assert self.ready_line, self.log

    def stop(self, how=signal.SIGTERM):
        daemon, self.daemon = self.daemon, None
        daemon.send_signal(how)
        daemon.communicate(timeout=PATIENCE)
        assert daemon.returncode == (-how if how == signal.SIGKILL else 0), self.log

    def replace_program(self, program):
        self.stop()
        self.program = program
        self.serve()

    def close(self):
        self.leave_cluster()
        if self.daemon:
            self.stop()

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def ingest(self, raw, *flags, status=0):
        return self.run("ingest", *flags, stdin=raw, status=status)

    def new_game(self, name, *options, players=4, bots=0, start=True, game="lastjump"):
        """Returns the players' addresses by seat. Their nicknames are p1, p2 and so on."""
        addresses = {seat: f"p{seat}.{name}@example.test" for seat in range(1, players + 1)}
        given = {str(option).partition("=")[0] for option in options}
        usual = {"seed": 1, "seating": "listed", "settle": 0, "digest": 0}
        if "blind" in given:
            del usual["seed"]
        self.run(
            "new", game, name, "--gm", MASTER, "--bots", bots, *options,
            *(f"--player=p{seat}={address}" for seat, address in addresses.items()),
            *(f"{key}={value}" for key, value in usual.items() if key not in given),
            *(["--start"] if start else []),
        )
        return addresses

    def facts(self, name, *viewer):
        lines = self.run("gm", name, "facts", *viewer).splitlines()
        return dict(line.split(" = ", 1) for line in lines)

    def psql(self, *words, **options):
        """Needs the embedded cluster to be running, as it is while the service is served."""
        home = os.open(self.folder / "db", os.O_RDONLY)
        try:
            return subprocess.Popen(
                [postgres_program("psql"), "-XqAt", "-h", f"/proc/self/fd/{home}", "-p", "5432",
                 "-U", "turnpost", "-v", "ON_ERROR_STOP=1", *words, "postgres"],
                pass_fds=[home], stdout=subprocess.PIPE, text=True, **options,
            )
        finally:
            os.close(home)

    def connection(self):
        """This thread's own, which is made again if the cluster has been stopped since."""
        line = getattr(self.polling, "line", None)
        if line and is_alive(line):
            return line
        folder = os.open(self.folder / "db", os.O_RDONLY)
        self.polling.line = pq.PGconn.connect(
            f"host=/proc/self/fd/{folder} port=5432 user=turnpost dbname=postgres"
            " options='-c client_min_messages=error'".encode())
        os.close(folder)
        return self.polling.line

    def sql(self, query):
        """The last statement's rows, as psql prints them. Starting psql would cost far more."""
        line = self.connection()
        try:
            result = line.exec_(query.encode())
        except (MemoryError, OperationalError):  # how psycopg says that libpq could not send it
            result = None
        if not result or result.status not in (pq.ExecStatus.TUPLES_OK, pq.ExecStatus.COMMAND_OK):
            self.polling.line = None
            raise DatabaseError(line.error_message.decode())
        return b"\n".join(
            b"|".join(result.get_value(row, column) or b"" for column in range(result.nfields))
            for row in range(result.ntuples)
        ).decode().strip()

    def drain(self):
        """Waits until all that is queued has been sent, so that a test can say 'and no more'."""
        wait_for(
            lambda: self.sql("SELECT count(*) FROM outbox WHERE outcome IS NULL") == "0",
            "the outbox to empty",
        )

    def move_clock(self, seconds, asleep=False, polled=True):
        """
        Sets the service's clock this far ahead of the real one. The time passes with the service
        at work, unless it is asleep, and with any mailbox polled, unless told otherwise.
        """
        at_work = "UPDATE service SET heartbeat_at = service_now();"
        if polled:
            at_work += "UPDATE service SET polled_through = service_now() - interval '1 minute';"
        self.sql(
            "CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS"
            f" $$ SELECT clock_timestamp() + interval '{int(seconds)} seconds' $$;"
            f" {'' if asleep else at_work}"
            " NOTIFY turnpost_clock; NOTIFY turnpost_outbox; NOTIFY turnpost_bots"
        )
