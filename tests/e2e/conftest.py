import itertools
import os
import shutil

import pytest
from support.chromium import Screen
from support.harness import Service, Sink

# These start first, or the run would end with one worker still busy with one of them.
LONGEST_FILES = ["test_twins.py", "test_bench.py", "test_tutorials.py", "test_crashes.py"]

names = (f"game{number}" for number in itertools.count(1))


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives Chromium")


def pytest_itemcollected(item):
    if "screen" in item.fixturenames:
        item.add_marker("browser")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in LONGEST_FILES)


def fail_if_skipped(report):
    if report.skipped and os.environ.get("REQUIRE_ALL_TESTS") == "1":
        report.outcome = "failed"
        report.longrepr = f"REQUIRE_ALL_TESTS is set. {report.longrepr[-1]}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    fail_if_skipped((yield).get_result())


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    fail_if_skipped((yield).get_result())


@pytest.fixture(autouse=True, scope="module")
def remove_clusters(tmp_path_factory):
    """They are 40 MB each. The logs beside them stay, for looking into a failure."""
    yield
    for cluster in list(tmp_path_factory.getbasetemp().glob("*/*/db/data")):
        shutil.rmtree(cluster, ignore_errors=True)


@pytest.fixture
def sink():
    sink = Sink()
    yield sink
    sink.stop()


@pytest.fixture
def service(tmp_path):
    """A folder that has not been through `init`."""
    service = Service(tmp_path / "service")
    yield service
    service.close()


@pytest.fixture(scope="module")
def settings():
    """A module may override this, to configure `served`."""
    return {}


@pytest.fixture(scope="module")
def served(tmp_path_factory, settings):
    """A running service that a module's tests share, with its sink as `.sink`."""
    service = Service(tmp_path_factory.mktemp("served") / "service")
    service.sink = Sink()
    service.settings.update(settings)
    try:
        service.init("--smtp", service.sink.url)
        service.serve()
        yield service
    finally:
        service.close()
        service.sink.stop()


@pytest.fixture
def name():
    """A game name that no other test uses."""
    return next(names)


@pytest.fixture
def screen():
    with Screen() as screen:
        yield screen
