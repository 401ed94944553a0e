"""With REQUIRE_ALL_TESTS=1, what would be skipped or done without is a failure."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[3]
PYTEST = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"]


def both_ways(*words, **environment):
    """Runs a program without the variable, and with it."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    return [
        subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                       env=inherited | environment | {"REQUIRE_ALL_TESTS": value})
        for value in ("", "1")
    ]


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_a_missing_browser_fails(tmp_path):
    """A test asks for the real fixture, with nothing on the PATH."""
    shutil.copy(SOURCE / "tests/e2e/conftest.py", tmp_path)
    (tmp_path / "test_browser.py").write_text("def test_it(screen):\n    assert screen\n")
    (tmp_path / "test_module.py").write_text("import pytest\npytest.importorskip('no_such')\n")
    usual, strict = both_ways(*PYTEST, "--continue-on-collection-errors", tmp_path,
                              PATH=str(tmp_path), PYTHONPATH=str(SOURCE / "tests/e2e"))
    assert usual.returncode == 0 and "2 skipped" in usual.stdout
    assert strict.returncode == 1 and "2 errors" in strict.stdout
    assert "REQUIRE_ALL_TESTS is set" in strict.stdout


@pytest.mark.parametrize("name, text, statuses", [
    ("passes", "echo '[       OK ] a_skipped_hour'; echo '3 passed in 1s'", [0, 0]),
    ("fails", "exit 3", [3, 3]),
    ("shell", "exit 77", [77, 1]),
    ("cmocka", "echo '[  SKIPPED ] a_test' >&2", [0, 1]),
    ("run-samples", "exit 77", [77, 77]),
])
def test_make_check_fails_a_test_that_skips(tmp_path, name, text, statuses):
    runs = both_ways(SOURCE / "tests/run-test", script(tmp_path / name, text))
    assert [run.returncode for run in runs] == statuses


def test_make_check_fails_a_pytest_run_that_skips(tmp_path):
    test = tmp_path / "test_some.py"
    test.write_text("import pytest\ndef test_one(): pass\ndef test_two(): pytest.skip()\n")
    usual, strict = both_ways(SOURCE / "tests/run-test", *PYTEST, test)
    assert (usual.returncode, strict.returncode) == (0, 1) and "1 skipped" in strict.stdout


@pytest.mark.parametrize("words", [["install-packages", "--if-possible", "chromium"],
                                   ["install-axe"]])
def test_a_package_that_cannot_be_installed_fails(tmp_path, words):
    """In a tree of its own, with an apt and an npm that have nothing and can get nothing."""
    helpers = shutil.copytree(SOURCE / "contrib/helpers", tmp_path / "contrib/helpers")
    for program in "apt-get", "dpkg-query", "npm", "sudo":
        script(tmp_path / program, "exit 1")
    usual, strict = both_ways(helpers / words[0], *words[1:],
                              PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert (usual.returncode, strict.returncode) == (0, 1)
    assert "Could not install" in usual.stdout and "Could not install" in strict.stdout
