"""Real mail servers on loopback, each from a private configuration and with no way out."""

import base64
import contextlib
import grp
import hmac
import imaplib
import os
import pwd
import re
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import threading
from pathlib import Path

import pytest
from aiosmtpd.smtp import AuthResult
from support.harness import ADDRESS, PATIENCE, Sink, free_port, wait_for

PASSWORD = "correct horse"
TOKEN_KEY = b"what the tokens are signed with"
SNIPPETS = Path(__file__).parents[3] / "contrib" / "postfix"


def find_program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin:/usr/local/sbin")
    return found or pytest.skip(f"{name} is not installed")


def open_folder():
    """Unlike pytest's own folders, the servers' users can enter this one."""
    folder = Path(tempfile.mkdtemp(prefix="turnpost-"))
    folder.chmod(0o755)
    return folder


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Certificate:
    """Signed by itself."""

    def __init__(self, folder, name="IP:127.0.0.1"):
        self.path, self.key_path = folder / "certificate.pem", folder / "key.pem"
        subprocess.run(
            [find_program("openssl"), "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt",
             "ec_paramgen_curve:prime256v1", "-subj", "/CN=test", "-addext",
             f"subjectAltName={name}", "-out", self.path, "-keyout", self.key_path],
            check=True, capture_output=True,
        )

    def context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.path, self.key_path)
        return context


def token_for(user):
    """A JWT, which Dovecot 2.4 can check without asking a provider. To 2.3 it is a password."""
    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=").decode()

    parts = ['{"alg":"HS256","typ":"JWT"}', f'{{"email":"{user}","sub":"{user}","exp":{2**32}}}']
    signed = ".".join(encoded(part.encode()) for part in parts)
    return f"{signed}.{encoded(hmac.digest(TOKEN_KEY, signed.encode(), 'sha256'))}"


DOVECOT_2_3 = """
ssl_cert = <{certificate.path}
ssl_key = <{certificate.key_path}
mail_location = maildir:{folder}/home/mail
passdb {{
  driver = passwd-file
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/home
}}
"""

DOVECOT_2_4 = """
dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
ssl_server_cert_file = {certificate.path}
ssl_server_key_file = {certificate.key_path}
mail_driver = maildir
mail_path = {folder}/home/mail
passdb passwd-file {{
  passwd_file_path = {folder}/passwords
}}
userdb static {{
  fields {{
    uid = {user}
    gid = {group}
    home = {folder}/home
  }}
}}
oauth2 {{
  introspection_mode = local
  oauth2_local_validation {{
    dict fs {{
      fs posix {{
        prefix = {folder}/keys/
      }}
    }}
  }}
}}
"""

DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
listen = 127.0.0.1
protocols = imap
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
auth_failure_delay = 0
auth_mechanisms = plain xoauth2
mail_fsync = never
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
namespace inbox {{
  inbox = yes
  prefix = {prefix}
{mailboxes}
}}
"""


def spelt(name):
    """A folder's name as a command gives it."""
    def shifted(run):
        return "&" + base64.b64encode(run[0].encode("utf-16-be"), b"+,").decode().rstrip("=") + "-"

    return '"' + re.sub("[^ -~]+", shifted, name.replace("&", "&-")) + '"'


class Dovecot:
    """Holds the service's mailbox. `folders` gives each further one its special use, or None."""

    def __init__(self, folders=None, prefix=""):
        self.prefix = prefix
        self.mailboxes = "".join(
            f'mailbox "{name}" {{\nauto = create\n' + (f"special_use = \\{use}\n" if use else "")
            + "}\n" for name, use in (folders or {}).items()
        )
        self.program = find_program("dovecot")
        is_old = subprocess.check_output([self.program, "--version"]).startswith(b"2.3")
        configuration = (DOVECOT_2_3 if is_old else DOVECOT_2_4) + DOVECOT
        owner = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
        self.folder = open_folder()
        self.certificate = Certificate(self.folder)
        self.port, self.tls_port = free_port(), free_port()
        self.url = f"imaps://127.0.0.1:{self.tls_port}"
        (self.folder / "home").mkdir()
        os.chown(self.folder / "home", owner.pw_uid, owner.pw_gid)
        (self.folder / "passwords").write_text(
            f"{ADDRESS}:{{PLAIN}}{PASSWORD}\nbearer:{{PLAIN}}{token_for('bearer')}\n"
        )
        (self.folder / "keys/default/HS256").mkdir(parents=True)
        (self.folder / "keys/default/HS256/default").write_bytes(base64.b64encode(TOKEN_KEY))
        (self.folder / "dovecot.conf").write_text(configuration.format(
            user=owner.pw_name, group=grp.getgrgid(owner.pw_gid).gr_name, **vars(self)
        ))
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [self.program, "-F", "-c", self.folder / "dovecot.conf"], start_new_session=True
        )
        wait_for(lambda: answers(self.port), "Dovecot")

    def stop(self):
        """Ends its children too, which would otherwise go on serving open connections."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait(PATIENCE)
        wait_for(lambda: not answers(self.port), "Dovecot to end")
        (self.folder / "run/master.pid").unlink(missing_ok=True)

    def close(self):
        if self.process.returncode is None:
            self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @contextlib.contextmanager
    def client(self):
        with imaplib.IMAP4("127.0.0.1", self.port, timeout=PATIENCE) as client:
            client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.login(ADDRESS, PASSWORD)
            yield client

    def deliver(self, *mails, at=None, folder="INBOX"):
        with self.client() as client:
            for raw in mails:
                assert client.append(spelt(folder), None, at, raw)[0] == "OK"

    def mails(self, folder="INBOX", which="ALL"):
        """Nothing, if there is no such folder."""
        with self.client() as client:
            if client.select(spelt(folder), readonly=True)[0] != "OK":
                return []
            uids = b",".join(client.uid("SEARCH", which)[1][0].split()).decode()
            parts = client.uid("FETCH", uids, "(BODY.PEEK[])")[1] if uids else []
            return [part[1] for part in parts if isinstance(part, tuple)]

    def unread(self):
        return self.mails(which="UNSEEN")

    def alter(self, *options):
        subprocess.run(
            [find_program("doveadm"), "-c", self.folder / "dovecot.conf", "mailbox", "update",
             "-u", ADDRESS, *map(str, options), "INBOX"], check=True,
        )


class Provider(Sink):
    """Takes mail after STARTTLS and a login, and puts the service's in its mailbox."""

    def __init__(self):
        self.dovecot = Dovecot()
        self.delivers = lambda address: True
        super().__init__(
            tls_context=self.dovecot.certificate.context(), auth_required=True,
            authenticator=lambda *words: AuthResult(
                success=words[-1].password == PASSWORD.encode(), handled=False),
        )

    async def handle_DATA(self, server, session, envelope):
        if not envelope.rcpt_tos[0].endswith(ADDRESS.partition("@")[2]):
            return await super().handle_DATA(server, session, envelope)
        if self.delivers(envelope.rcpt_tos[0]):
            self.dovecot.deliver(envelope.content)
        return "250 OK"

    def close(self):
        self.stop()
        self.dovecot.close()


class Proxy:
    """
    Stands before Dovecot, to play a provider. `command` and `answer` rewrite each line that
    passes, and `commands` keeps all that the client sent.
    """

    def __init__(self, dovecot):
        self.command = self.answer = lambda line: line
        self.commands = []
        self.behind = dovecot.port
        self.listener = socket.create_server(("127.0.0.1", free_port()))
        self.url = f"imap://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        with contextlib.suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                threading.Thread(target=self.join, args=[client], daemon=True).start()

    def join(self, client):
        def command(line):
            self.commands.append(line)
            return self.command(line)

        with client, socket.create_connection(("127.0.0.1", self.behind)) as server:
            answers = threading.Thread(
                target=self.relay, args=[server, client, lambda line: self.answer(line)],
                daemon=True)
            answers.start()
            self.relay(client, server, command)
            answers.join()

    @staticmethod
    def relay(source, destination, rewrite):
        destination.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(OSError), source.makefile("rb") as lines:
            for line in lines:
                destination.sendall(rewrite(line))
        with contextlib.suppress(OSError):
            destination.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()


POSTFIX = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
myhostname = mx.service.test
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mynetworks = 127.0.0.0/8
mydestination =
alias_maps =
default_transport = error:no outward mail
relay_transport = error:no outward mail
smtp_dns_support_level = disabled
lmtp_dns_support_level = disabled
smtpd_peername_lookup = no
in_flow_delay = 0
smtpd_authorized_xclient_hosts = 127.0.0.1
"""

POSTFIX_SERVICES = """
127.0.0.1:{port} inet n - n - - smtpd
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n - 0 flush
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
lmtp unix - - n - - lmtp
error unix - - n - - error
retry unix - - n - - error
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""


class Postfix:
    """Runs the snippets in contrib/postfix. Mail for example.test goes to the sink."""

    def __init__(self):
        self.program = find_program("postfix")
        if os.getuid():
            pytest.skip("Postfix needs root")
        self.folder = open_folder()
        self.port, self.lmtp_port = free_port(), free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.is_started = False

    def start(self, sink, by_pipe, verifier=None):
        snippet = (SNIPPETS / "main.cf").read_text()
        if verifier:
            snippet = re.sub(r"889\d", lambda port: verifier.ports[port[0]], snippet)
        else:
            snippet = re.sub(r"(?m)^smtpd_milters.*", "", snippet)
        if by_pipe:
            snippet = re.sub(r"(?m)^#(?=\w)", "", snippet.replace("\ntransport_maps", "\n# "))
        for old, new in {
            "games.example.org": ADDRESS.partition("@")[2],
            "2424": str(self.lmtp_port),
            "transport_maps = ":
                f"transport_maps = inline:{{ example.test=smtp:[127.0.0.1]:{sink.port} }} ",
        }.items():
            snippet = snippet.replace(old, new)
        pipe = (SNIPPETS / "master.cf").read_text().replace("user=turnpost", "user=nobody")
        pipe = pipe.replace("/usr/local/bin", str(self.folder))
        pipe = pipe.replace("/var/lib/turnpost", f"{self.folder}/home/service")
        for name in ("queue", "conf"):
            (self.folder / name).mkdir()
        (self.folder / "conf/main.cf").write_text(POSTFIX.format(**vars(self)) + snippet)
        (self.folder / "conf/master.cf").write_text(POSTFIX_SERVICES.format(**vars(self)) + pipe)
        # Postfix waits for a configuration that looks as if it were still being written.
        os.utime(self.folder / "conf/main.cf", (0, 0))
        self.control("start")
        self.is_started = True

    def control(self, verb):
        done = subprocess.run([self.program, "-c", self.folder / "conf", verb])
        assert done.returncode == 0, self.log[-2000:]

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def close(self):
        if self.is_started:
            self.control("stop")
        shutil.rmtree(self.folder, ignore_errors=True)
