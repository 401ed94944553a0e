"""PostgreSQL clusters to copy, since making one costs more than most tests do."""

import atexit
import fcntl
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

USER = "postgres" if os.geteuid() == 0 else None
# Less memory to map and fewer processes to start. Durability stays as it is.
SMALL = """
shared_buffers = 8MB
autovacuum = off
max_logical_replication_workers = 0
"""


@functools.cache
def postgres_program(name):
    folder = os.environ.get("PG_BINDIR") or subprocess.check_output(
        ["pg_config", "--bindir"], text=True
    )
    return shutil.which(name, path=folder.strip()) or name


def lasting_folder():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return folder


@functools.cache
def blank_cluster():
    folder = lasting_folder()
    if USER:
        shutil.chown(folder, USER)
    subprocess.run(
        [postgres_program("initdb"), "-D", folder / "data", "-U", "turnpost", "--auth=trust",
         "--encoding=UTF8", "--locale=C", "--no-sync", "--wal-segsize=1"],
        user=USER, cwd="/", stdout=subprocess.DEVNULL, check=True,
    )
    with (folder / "data/postgresql.conf").open("a") as settings:
        settings.write(SMALL)
    return folder


def copy_cluster(cluster, service_folder):
    service_folder.mkdir(0o700, parents=True)
    subprocess.run(["cp", "-a", cluster, service_folder / "db"], check=True)


class Stay:
    """Counts as one more user of a service's cluster, so that commands leave it running."""

    def __init__(self, service_folder):
        self.home = os.open(service_folder / "db", os.O_RDONLY)
        fcntl.flock(self.home, fcntl.LOCK_SH)

    def leave(self):
        """The last to leave stops the cluster."""
        home = f"/proc/self/fd/{self.home}"
        try:
            fcntl.flock(self.home, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.path.exists(f"{home}/data/postmaster.pid"):
                subprocess.run([postgres_program("pg_ctl"), "stop", "-s", "-D", f"{home}/data"],
                               user=USER, cwd="/", pass_fds=[self.home], check=True)
        except BlockingIOError:
            pass
        finally:
            os.close(self.home)
