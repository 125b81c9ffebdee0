"""A full disk or a read-only folder, before and in the middle of writing the calendar."""

import errno
import os
import shutil
import subprocess
import sys

import pytest

import main
from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.calendars.publish import publish
from tests.support.doubles import MONDAY_MORNING
from tests.support.other_app import FolderApp, planned_times, store_blocks

_OWN_MOUNTS = ["unshare", "--user", "--map-root-user", "--mount"]


def can_mount(folder):
    command = [*_OWN_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", folder]
    return shutil.which("unshare") and subprocess.run(command, capture_output=True).returncode == 0


@pytest.fixture
def folder(ctx, cli, home):
    store_blocks(ctx, 3)
    publish(ctx)
    cli("add", "lunch every day")
    return FolderApp(home.calendar)


@pytest.mark.parametrize(
    ("mount", "cause"),
    [
        ('mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"', "Read-only file system"),
        ('cd "$0" && mount -t tmpfs -o size=16k tmpfs "$0" && cp -p ./*.ics "$0"', "No space left"),
    ],
)
def test_a_really_full_or_read_only_disk_keeps_the_old_state(ctx, home, folder, mount, cause):
    """The mount exists only for the one process, in a namespace of its own."""
    if not can_mount(home.calendar):
        pytest.skip("needs Linux user namespaces")
    before = ctx.store.load(), folder.files()
    dayloom = [sys.executable, main.__file__, "--home", home.root, "--now", MONDAY_MORNING, "--zone", "Europe/Berlin"]
    command = [*_OWN_MOUNTS, "sh", "-c", f'{mount} && exec "$@"', home.calendar, *dayloom, "plan", "--write"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"dayloom: Cannot write {home.calendar}: {cause}") and done.stderr.count("\n") == 1
    assert (ctx.store.load(), folder.files()) == before


@pytest.mark.parametrize("words", [["plan", "--write"], ["undo"], ["replan"]])
def test_no_change_is_stored_without_room_for_its_entries(ctx, cli, home, folder, monkeypatch, words):
    before, usage = (ctx.store.load(), folder.files()), shutil.disk_usage(home.root)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=4096))
    result = cli(*words)
    assert result.code == 1 and "Nothing was changed" in result.err
    assert (ctx.store.load(), folder.files()) == before


@pytest.mark.parametrize("room", range(5))
def test_a_disk_that_fills_midway_is_a_warning_and_the_next_run_finishes(ctx, cli, folder, monkeypatch, room):
    flushes = iter(range(room))

    def flush(handle):
        if next(flushes, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", flush)
        result = cli("plan", "--days", "4", "--write")
    assert result.code == 0 and "will try again" in result.err
    assert len(folder.times()) == len(folder.files()) < len(planned_times(ctx))
    assert take_outside_edits(ctx) == publish(ctx) == []
    assert folder.times() == planned_times(ctx)
    assert not ctx.store.load().rules
