"""OpenDKIM and OpenDMARC from the files in contrib/postfix, with a DNS that asks nobody else."""

import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
from support.harness import free_port, wait_for
from support.mail_servers import SNIPPETS, answers, find_program

# Only named to Postfix with XCLIENT, since SPF lets loopback pass.
PLAYERS_HOST, FORGERS_HOST = "192.0.2.1", "192.0.2.66"
RECORDS = {
    "example.test": f"v=spf1 ip4:{PLAYERS_HOST} -all",
    "_dmarc.example.test": "v=DMARC1; p=reject",
    "forger.test": f"v=spf1 ip4:{FORGERS_HOST} -all",
}
CONFIG_FLAGS = {"opendkim": "-x", "opendmarc": "-c"}


class Verifier:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.programs = {name: find_program(name) for name in ("dnsmasq", *CONFIG_FLAGS)}
        self.wrapper = next(Path("/usr/lib").glob("*/libresolv_wrapper.so"), None)
        if not self.wrapper:
            pytest.skip("resolv_wrapper is not installed")
        self.ports = {"8891": str(free_port()), "8893": str(free_port())}

    def start_dns(self):
        """A resolver takes no port, so each run has a loopback address of its own."""
        address = "127.53.{}.{}".format(*divmod(free_port(), 256))
        self.processes.append(subprocess.Popen([
            self.programs["dnsmasq"], "--keep-in-foreground", "--conf-file=/dev/null", "--pid-file",
            "--no-resolv", "--no-hosts", "--local=/#/", "--bind-interfaces",
            f"--listen-address={address}",
            *(f"--txt-record={name},{text}" for name, text in RECORDS.items())]))

        def listens():
            with socket.socket() as probe:
                return probe.connect_ex((address, 53)) == 0

        wait_for(listens, "the DNS server")
        (self.folder / "resolv.conf").write_text(f"nameserver {address}\n")

    def start(self):
        self.start_dns()
        (self.folder / "keys").write_text("")
        own = {"opendkim": f"TestPublicKeys {self.folder}/keys\n", "opendmarc": ""}
        for name, flag in CONFIG_FLAGS.items():
            text = re.sub(r"(?m)^(PidFile|Syslog) .*", "", (SNIPPETS / f"{name}.conf").read_text())
            text = re.sub(r"889\d", lambda port: self.ports[port[0]], text)
            (self.folder / f"{name}.conf").write_text(text + own[name])
            self.processes.append(subprocess.Popen(
                [self.programs[name], "-f", flag, self.folder / f"{name}.conf"],
                env={**os.environ, "LD_PRELOAD": str(self.wrapper),
                     "RESOLV_WRAPPER_CONF": str(self.folder / "resolv.conf")}))
        wait_for(lambda: all(answers(int(port)) for port in self.ports.values()), "the verifier")

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
