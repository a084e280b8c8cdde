"""The command, signals, threads and child processes."""

import multiprocessing
import os
import signal
import subprocess
import sysconfig
import threading
from pathlib import Path

import datr
import pytest

COMMAND = Path(sysconfig.get_path("scripts")) / "datr"

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes and fork")


def test_the_wheel_installs_the_command():
    subprocess.run([COMMAND, "induce", "fixtures/latin-nouns.csv", "-o", "nouns.dtr"], check=True)
    assert Path("nouns.dtr").read_bytes().decode() == datr.induce("fixtures/latin-nouns.csv").text
    assert subprocess.run([COMMAND, "query", "nouns.dtr", "Nobody:<>"]).returncode == 1


@posix
def test_ctrl_c_ends_the_command():
    os.mkfifo("pipe.dtr")
    with subprocess.Popen([COMMAND, "dump", "pipe.dtr"]) as command, open("pipe.dtr", "w"):
        command.send_signal(signal.SIGINT)
        assert command.wait() == -signal.SIGINT


@pytest.fixture
def ctrl_c_raises():
    # A shell starts a background job with the signal ignored, and Python leaves it so.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@posix
@pytest.mark.usefixtures("ctrl_c_raises")
@pytest.mark.parametrize("call", [datr.load, datr.induce, datr.learn, datr.Inflector])
def test_a_long_call_releases_the_gil_and_stops_on_ctrl_c(call):
    # The call reads a pipe that stays open until it has been interrupted, by a thread that can
    # only run while the GIL is free.
    os.mkfifo("pipe")
    interrupted = threading.Event()

    def interrupt():
        with open("pipe", "w"):
            signal.raise_signal(signal.SIGINT)
            interrupted.wait()

    thread = threading.Thread(target=interrupt, daemon=True)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        call("pipe")
    interrupted.set()
    thread.join()


def count_nodes(path):
    return len(datr.induce(path).nodes)


@posix
def test_a_forked_child_can_induce_after_its_parent():
    expected = count_nodes("fixtures/latin-nouns.csv")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_nodes, ["fixtures/latin-nouns.csv"]).get(120) == expected
