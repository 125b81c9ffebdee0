"""However a calendar was saved, it reads the same; what is not a whole calendar is refused."""

import textwrap

import pytest

from core.domain.errors import SourceError
from tests.support.ics import AT_TEN, component, events, read, times, vcalendar, vevent

TITLE = "Café Müller – 5 €"
CLEAN = vcalendar(vevent(title=TITLE))
FOLDED = CLEAN.replace("Müller", "Mül\r\n ler").replace("DTSTART;", "DTST\r\n\tART;")

SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "folded": FOLDED.encode(),
    "folded UTF-16": FOLDED.encode("utf-16"),
    "folded cp1252": CLEAN.replace("€", "\r\n €").encode("cp1252"),
    "fold inside a character": CLEAN.encode().replace(b"\xe2\x82\xac", b"\xe2\r\n \x82\xac"),
    "LF": FOLDED.replace("\r\n", "\n").encode(),
    "CR": FOLDED.replace("\r\n", "\r").encode(),
    "CR CR LF": FOLDED.replace("\r\n", "\r\r\n").encode(),
    "blank lines": ("\r\n\r\n" + FOLDED.replace("\r\n", "\r\n\r\n")).encode(),
    "trailing spaces": CLEAN.replace("\r\n", "  \r\n").encode(),
    "no last line end": CLEAN.strip().encode(),
    "indented": textwrap.indent(CLEAN, "    ").encode(),
    "lower case": CLEAN.lower().replace(TITLE.lower(), TITLE).encode(),
    "a script's warning first": ("<br />Deprecated in feed.php\n" + CLEAN).encode(),
    "a comment last": (CLEAN + "<!-- cached -->").encode(),
    "no VCALENDAR": vevent(title=TITLE).encode(),
    "no END:VEVENT": CLEAN.replace("END:VEVENT\r\n", "").encode(),
    "no BEGIN:VEVENT": CLEAN.replace("BEGIN:VEVENT\r\n", "").encode(),
    "a description that was never folded": CLEAN.replace("DTSTART", "stray words\r\nBegin: 9:00\r\nDTSTART").encode(),
    "a colon in a parameter": CLEAN.replace("SUMMARY:", 'SUMMARY;ALTREP="cid:a;b";LANGUAGE=de:').encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_reads_the_same_however_it_was_saved(way):
    assert events(SAVED[way]) == events(CLEAN)
    assert [one.title for one in events(SAVED[way])] == [TITLE]


@pytest.mark.parametrize("plain_events", [0, 300])
@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("gbk", "项目评审会议"),
        ("big5", "專案審查會議"),
        ("shift_jis", "歯医者の予約"),
        ("cp949", "치과 예약"),
        ("cp1250", "Schůzka s lékařem"),
        ("cp1250", "Spotkanie zespołu"),
        ("cp1251", "Совещание отдела"),
        ("cp1252", "Hääpäivä"),
        ("cp1252", "Frühstück"),
        ("cp1252", "Mañana"),
        ("cp1252", "Pay £5"),
    ],
)
def test_one_title_tells_the_code_page(encoding, title, plain_events):
    plain = [vevent(uid=f"plain{n}", title="Review") for n in range(plain_events)]
    saved = title.encode(encoding)
    data = vcalendar(*plain, vevent(title="?")).encode().replace(b"?", saved[:3] + b"\r\n " + saved[3:])
    assert {one.title for one in events(data)} - {"Review"} == {title}


def test_a_file_in_two_encodings_keeps_its_times_and_its_plain_letters():
    mixed = vcalendar(vevent(title=TITLE), vevent(title="Z?rich", uid="two")).encode().replace(b"?", b"\xfc")
    assert times(mixed) == 2 * times(CLEAN)
    assert sorted(one.title.encode("ascii", "ignore")[:3] for one in events(mixed)) == [b"Caf", b"Zri"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"<!DOCTYPE html><html><pre>\n" + CLEAN.encode() + b"</pre></html>", "web page"),
        (b"Subject,Start Date\nReview,2027-03-08\n", "not an iCalendar"),
        (b"BEGIN:VCARD\nFN:Ada\nEND:VCARD\n", "not an iCalendar"),
        (bytes(range(256)) * 4, "not an iCalendar"),
        (CLEAN.removesuffix("END:VCALENDAR\r\n").encode(), "cut off"),
        ((CLEAN + CLEAN[:90]).encode(), "cut off"),
        (vevent()[:60].encode(), "cut off"),
        (vcalendar(vevent(title="END:VCALENDAR")).removesuffix("END:VCALENDAR\r\n").encode(), "cut off"),
    ],
)
def test_refuses_what_is_not_a_whole_calendar(data, cause):
    with pytest.raises(SourceError, match=cause):
        read(data)


def test_text_stays_text():
    title = "a\\, b\\; c\\nEND:VEVENT \\\\n \x1b[31m\r\n END:VEVENT"
    assert [one.title for one in events(vcalendar(vevent(title=title)))] == ["a, b; c END:VEVENT \\n [31mEND:VEVENT"]


def test_decodes_quoted_printable_titles():
    text = vcalendar(component("VEVENT", f"SUMMARY;ENCODING=QUOTED-PRINTABLE:Gr=C3=BC=C3=9Fe|{AT_TEN}"))
    assert events(text)[0].title == "Grüße"


@pytest.mark.parametrize("ending", ["|END:VALARM", "", "|BEGIN:VLOCATION|END:VLOCATION|DURATION:PT9M|END:VALARM"])
def test_an_alarm_lends_nothing_to_its_event(ending):
    lines = f"DTSTART:20270308T090000Z|BEGIN:VALARM|TRIGGER:soon|DURATION:PT5M|UID:alarm{ending}"
    assert times(vcalendar(vevent(lines))) == ["03-08 09:00 09:00"]


def test_reads_every_calendar_of_a_file():
    second = "\ufeff" + vcalendar(vevent(uid="two", title="Other"))
    assert read(CLEAN + second).events == read(CLEAN.strip() + second).events == 2
