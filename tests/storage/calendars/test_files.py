import os
import struct
import zipfile

import pytest

from core.assistant.calendars.sources import import_source
from core.domain.errors import SourceError
from storage.calendars import backend as download
from tests.support.ics import vcalendar, vevent

ONE, TWO = vcalendar(vevent()), vcalendar(vevent(uid="two"))


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def test_a_zip_gives_its_calendars_and_names_the_bad_ones(ctx, tmp_path):
    members = {"a/Work.ics": ONE, "a/HOME.ICS": ONE + TWO, "cut.ics": TWO[:80], "a.html": "", "__MACOSX/._a.ics": "\0"}
    result = import_source(ctx, str(zipped(tmp_path / "takeout.bin", members)))
    assert result.source.events == 2
    assert [warning.split()[0] for warning in result.source.warnings] == ["cut.ics"]


def test_bad_zips(ctx, tmp_path):
    path = zipped(tmp_path / "export.zip", {"notes.txt": ONE})
    with pytest.raises(SourceError, match=r"no \.ics file"):
        import_source(ctx, str(path))
    path.write_bytes(zipped(path, {"a.ics": ONE}).read_bytes()[:-30])
    with pytest.raises(SourceError, match="damaged or cut off"):
        import_source(ctx, str(path))


def test_the_size_limit_holds_for_files_folders_and_what_a_zip_unpacks_to(ctx, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MAX_BYTES", 10_000)
    (folder := tmp_path / "vdir").mkdir()
    (folder / "big.ics").write_text(ONE * 100)
    archive = zipped(tmp_path / "big.zip", {"a.ics": ONE * 100})
    for path in (folder / "big.ics", folder, archive):
        with pytest.raises(SourceError, match="larger than the limit"):
            import_source(ctx, str(path))
    archive.write_bytes(archive.read_bytes().replace(struct.pack("<I", len(ONE) * 100), struct.pack("<I", 100)))
    with pytest.raises(SourceError, match="damaged"):
        import_source(ctx, str(archive))


def test_a_vdir_is_followed_as_it_changes(ctx, tmp_path):
    (folder := tmp_path / "vdir").mkdir()
    with pytest.raises(SourceError, match=r"no \.ics file"):
        import_source(ctx, str(folder))
    for name, text in {"a.ics": ONE, "b.ics.tmp": TWO, "displayname": "Team\n"}.items():
        (folder / name).write_text(text)
    result = import_source(ctx, str(folder))
    assert (result.source.name, result.source.kind, result.source.events) == ("Team", "folder", 1)
    assert ctx.reader.fetch(result.source, ctx.zone, ctx.watch) is None
    (folder / "b.ics.tmp").rename(folder / "b.ics")
    assert import_source(ctx, str(folder)).source.events == 2


def test_a_missing_file_is_named(ctx, tmp_path):
    with pytest.raises(SourceError, match=r"nowhere\.ics"):
        import_source(ctx, str(tmp_path / "nowhere.ics"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_rather_than_waited_for(ctx, tmp_path):
    os.mkfifo(tmp_path / "pipe.ics")
    with pytest.raises(SourceError, match="not an ordinary file"):
        import_source(ctx, str(tmp_path / "pipe.ics"))
