"""The tests run against the installed wheel, in a scratch folder that holds the fixtures."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def scratch_folder(pytestconfig, tmp_path: Path, monkeypatch):
    shutil.copytree(pytestconfig.rootpath / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
