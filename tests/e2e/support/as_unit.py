"""Usage: as_unit.py UNIT PROGRAM...

Runs the program under the unit's filter of system calls, with no new privileges, and never as root.
"""

import ctypes
import errno
import os
import pwd
import re
import subprocess
import sys
from pathlib import Path

ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000


def expand(names, groups):
    for name in names:
        yield from expand(groups[name], groups) if name.startswith("@") else [name]


def allowed_calls(unit):
    listing = subprocess.run(["systemd-analyze", "syscall-filter"], capture_output=True, text=True,
                             check=True).stdout
    blocks = (re.sub("#.*", "", block).split() for block in listing.split("\n\n"))
    groups = {words[0]: words[1:] for words in blocks if words}
    names = " ".join(re.findall("^SystemCallFilter=(.*)", unit, re.MULTILINE)).split()
    return set(expand(names, groups))


def main(unit, *command):
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(FAIL_WITH | errno.EPERM))
    for name in allowed_calls(Path(unit).read_text()):
        call = seccomp.seccomp_syscall_resolve_name(name.encode())
        seccomp.seccomp_rule_add(rules, ALLOW, call, 0)
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        os.setgroups([])
        os.setgid(nobody.pw_gid)
        os.setuid(nobody.pw_uid)
    os.umask(0o077)
    os.chdir("/")
    # Loading also forbids new privileges.
    assert seccomp.seccomp_load(rules) == 0
    os.execv(command[0], command)


main(*sys.argv[1:])
