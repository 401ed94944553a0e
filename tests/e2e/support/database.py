"""Looking into a service's database, and holding its locks."""

import contextlib
import subprocess

from support.clocked_game import await_rest
from support.harness import wait_for

TABLES = "game member record event judged question person outbox sign_in cookie".split()


def everything(served):
    await_rest(served)
    return served.sql(
        " UNION ALL ".join(f"SELECT row::text FROM {table} AS row" for table in TABLES)
        + " ORDER BY 1"
    )


@contextlib.contextmanager
def holding(service, statement):
    """Keeps the locks that the statement takes."""
    with service.psql(stdin=subprocess.PIPE) as psql:
        psql.stdin.write(f"BEGIN; {statement}; SELECT 'held';\n")
        psql.stdin.flush()
        while psql.stdout.readline().strip() != "held":
            assert psql.poll() is None
        yield


def suspended_in(service, name):
    """Locks a game as a command does that is suspended halfway."""
    return holding(service, f"UPDATE game SET name = name WHERE name = '{name}';"
                   " UPDATE member SET ready = ready FROM game"
                   f" WHERE game.id = game_id AND name = '{name}'")


def await_poll(service):
    now = service.sql("SELECT service_now()")
    wait_for(lambda: service.sql(f"SELECT polled_through > '{now}' FROM service") == "t", "a poll")
