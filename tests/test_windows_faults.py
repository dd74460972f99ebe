"""What went wrong on Windows, brought about on any system."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from runtime import children
from runtime.folder import CannotStart, make_writable
from services.reports import calendar
from tests.support.show import PATIENCE, ROOT, run


def python(code):
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r}); {code}"]
    return subprocess.run(command, capture_output=True, timeout=4 * PATIENCE)


def test_a_folder_that_refuses_files_is_asked_once(tmp_path, monkeypatch):
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises(CannotStart, match="Access is denied") as refusal:
        make_writable(tmp_path)
    assert [Path(path).parent for path in tries] == [tmp_path]
    assert "--data" not in refusal.value.indonesian


def test_the_command_runs_with_no_console(tmp_path):
    arguments = ["token", "--data", str(tmp_path)]
    assert python(f"sys.stdout = sys.stderr = None; sys.argv[1:] = {arguments}; import cli; cli.main()").returncode == 0
    assert (tmp_path / "keys.json").exists()


def test_redirected_output_is_utf_8(tmp_path):
    result = run("replay", tmp_path / "панггунг.jsonl", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "панггунг" in result.stderr


def test_a_child_finds_our_modules_with_no_help_from_its_environment(tmp_path, monkeypatch):
    popen = subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda words, **more: popen([words[0], "-I", *words[1:]], **more))
    monkeypatch.setattr(children, "_APP_ROOT", tmp_path)
    (tmp_path / "only_here.py").write_text("print(__name__, end='')")
    assert children.start_child("only_here").communicate(timeout=PATIENCE)[0] == b"__main__"


@pytest.mark.parametrize(
    ("platform", "detected", "label"),
    [
        ("win32", "Asia/Bangkok", "WIB · Asia/Jakarta"),
        ("win32", "Asia/Singapore", "WITA · Asia/Makassar"),
        ("win32", "Asia/Tokyo", "WIT · Asia/Jayapura"),
        ("win32", "Europe/Berlin", "Europe/Berlin"),
        ("linux", "Asia/Bangkok", "Asia/Bangkok"),
    ],
)
def test_indonesian_zones_are_named_as_indonesians_name_them(monkeypatch, platform, detected, label):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: detected)
    monkeypatch.setattr(calendar, "sys", type("System", (), {"platform": platform}))
    assert calendar.zone_label(calendar.machine_zone.__wrapped__()) == label
