import datetime as dt
import shlex
import shutil
from dataclasses import replace

from core.assistant.views.search import search
from core.domain.state import Put
from tests.storage.database.test_formats import FIXTURES
from tests.support.ics import AT_TEN, vcalendar, vevent

ZOOM = "https://zoom.us/j/81234567890"
DETAILS = (
    f"DESCRIPTION:<b>Größe</b> of the budget<br>{ZOOM}|ORGANIZER;CN=Ann Lee:mailto:ann@example.org"
    "|ATTENDEE;CN=Bo;PARTSTAT=DECLINED:mailto:bo@example.org"
)


def written(tmp_path, *events):
    (path := tmp_path / "work.ics").write_text(vcalendar(*events), encoding="utf-8", newline="")
    return path


def meeting(cli):
    return next(one for one in cli("agenda", "--json").json if one["title"] == "Review")


def test_the_agenda_and_search_know_notes_people_and_link(cli, ctx, tmp_path):
    cli("import", written(tmp_path, vevent(f"{AT_TEN}|{DETAILS}")))
    one = meeting(cli)
    assert (one["link"], one["notes"]) == (ZOOM, f"Größe of the budget\n{ZOOM}")
    assert (one["attendees"], one["organiser"]) == (["Bo <bo@example.org>"], "Ann Lee <ann@example.org>")
    for words, found in {"GRÖSSE review": 1, "ann lee": 1, "bo@": 1, "zoom": 1, "declined": 0, "berlin": 0}.items():
        assert len(search(ctx, words).coming) == found, words


def test_import_asks_who_the_user_is_and_its_remedy_works(cli, tmp_path):
    path = written(tmp_path, vevent(f"{AT_TEN}|{DETAILS}"))
    question = cli("import", path).err
    assert "Are you bo@example.org?" in question and meeting(cli)["busy"]
    assert cli(*shlex.split(question.partition("say: dayloom")[2])).code == 0
    assert (meeting(cli)["declined"], meeting(cli)["busy"], cli("import", path).err) == (True, False, "")


def test_a_calendar_of_the_first_release_gains_the_details_though_its_file_is_unchanged(cli, ctx, home, tmp_path):
    shutil.copytree(FIXTURES / "format-1" / "home", home.root, dirs_exist_ok=True)
    source = next(iter(ctx.state.sources.values()))
    source = replace(source, location=str(written(tmp_path, vevent(f"{AT_TEN}|{DETAILS}"))))
    digest = ctx.reader.fetch(source, dt.UTC, ctx.watch).fingerprint.partition(":")[2]
    ctx.store.commit([Put(replace(source, fingerprint=source.fingerprint[:2] + digest))], None)
    assert (meeting(cli)["link"], meeting(cli)["attendees"]) == (None, [])
    assert cli("sources", "refresh").code == 0
    assert meeting(cli)["link"] == ZOOM
