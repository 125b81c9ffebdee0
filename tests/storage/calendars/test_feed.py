import base64
import gzip

import httpx2
import pytest

from core.assistant.calendars.sources import import_source, list_sources, refresh_sources
from core.domain.errors import InvalidInput, SourceError
from core.domain.source import password_name
from storage.calendars import backend as download
from storage.calendars import feed, web
from tests.support.feed import FeedServer
from tests.support.ics import AT_TEN, vcalendar, vevent

PATH = "/private-token/basic.ics"
ONE = vcalendar(vevent())
LOGIN = "Basic " + base64.b64encode(b"ada:p@ss word").decode()


@pytest.fixture
def server():
    with FeedServer() as server:
        server.replies[PATH] = (200, {}, ONE)
        yield server


@pytest.mark.parametrize(
    ("given", "asked", "value"),
    [("ETag", "If-None-Match", '"v1"'), ("Last-Modified", "If-Modified-Since", "Mon, 01 Mar 2027 00:00:00 GMT")],
)
def test_an_unchanged_feed_is_not_downloaded_again(ctx, server, given, asked, value):
    server.replies[PATH] = lambda headers: (304, {}, "") if headers[asked] == value else (200, {given: value}, ONE)
    import_source(ctx, server.url + PATH)
    result = refresh_sources(ctx)
    assert (result.changed, result.errors) == (False, ())
    assert server.requests[-1][1][asked] == value


def test_the_same_events_under_a_new_etag_and_new_stamps_are_not_parsed(ctx, server, monkeypatch):
    def reply(_):
        count = len(server.requests)
        return 200, {"ETag": f'"{count}"'}, vcalendar(vevent(f"{AT_TEN}|DTSTAMP:20270308T06000{count}Z"))

    server.replies[PATH] = reply
    import_source(ctx, server.url + PATH)
    monkeypatch.setattr("storage.ical.scan.calendars", pytest.fail)
    assert not refresh_sources(ctx).changed


@pytest.mark.parametrize("refusal", [(500, {}, ""), (302, {"Location": "/error"}, "")])
@pytest.mark.parametrize(("path", "tries"), [("/owa/calendar/a@example.org/b/calendar.ics", 1), (PATH, 2)])
def test_a_server_that_admits_only_browsers(ctx, server, refusal, path, tries):
    server.replies[path] = lambda headers: (200, {}, ONE) if "Chrome/" in headers["User-Agent"] else refusal
    server.replies["/error"] = (200, {}, "<!DOCTYPE html><p>Something went wrong")
    assert import_source(ctx, server.url + path).source.events == 1
    assert ["Dayloom" in headers["User-Agent"] for asked, headers in server.requests if asked == path] == [True] * tries


def test_webcal_redirects_gzip_and_spaces(ctx, server):
    server.replies["/old%20B%C3%BCro"] = (301, {"Location": "/new"}, "")
    server.replies["/new"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(ONE.encode()))
    result = import_source(ctx, f"webcal://{server.host}/old Büro")
    assert (result.source.events, result.source.name) == (1, "127.0.0.1")
    assert not import_source(ctx, f"{server.url}/old Büro").changed


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((500, {}, ONE), "HTTP 500"),
        ((404, {}, ""), "HTTP 404"),
        ((401, {}, ""), "needs a login"),
        ((200, {}, ""), "empty"),
        ((200, {}, vcalendar()), "empty now"),
        ((200, {}, vcalendar(vevent("DTSTART:?"))), "None of its events"),
        ((200, {}, "<html><body>Sign in</body></html>"), "web page"),
        ((200, {}, ONE[:-20]), "cut off"),
        ((200, {"Content-Length": 2 * len(ONE)}, ONE), "cut off"),
        ((200, {}, gzip.compress(ONE.encode())[:-9]), "cut off"),
        ((200, {"Content-Length": 10**12}, ""), "limit"),
        ((200, {}, gzip.compress(ONE.encode() * 100)), "limit"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(ONE.encode() * 100)), "limit"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(ONE.encode())[:-9]), "cut off"),
        ((302, {"Location": PATH}, ""), "circle"),
        ((302, {"Location": "file:calendar.ics"}, ""), "not secure"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_download_keeps_the_last_good_copy(ctx, server, caplog, monkeypatch, reply, cause):
    monkeypatch.setattr(download, "MAX_BYTES", 10_000)
    good = import_source(ctx, server.url + PATH).source
    server.replies[PATH] = reply
    [error] = refresh_sources(ctx).errors
    [source] = list_sources(ctx)
    assert cause in error
    assert "last good copy" in source.last_error
    assert source.snapshot == good.snapshot
    assert "private-token" not in error + source.last_error + caplog.text
    server.replies[PATH] = (200, {}, ONE)
    refresh_sources(ctx)
    assert list_sources(ctx)[0].last_error is None


def test_a_server_that_is_silent_slow_or_gone(ctx, server, monkeypatch):
    monkeypatch.setattr(feed, "MAX_SECONDS", -1)
    with pytest.raises(SourceError, match="in time"):
        import_source(ctx, server.url + PATH)
    monkeypatch.setattr(web, "TIMEOUT_SECONDS", 0.05)
    server.replies[PATH] = lambda _: server.closing.wait() and (500, {}, "")
    with pytest.raises(SourceError, match="in time"):
        import_source(ctx, server.url + PATH)
    server.stop()
    with pytest.raises(SourceError, match=r"connection to 127\.0\.0\.1 failed"):
        import_source(ctx, server.url + PATH)
    assert list_sources(ctx) == []


def test_a_redirect_from_https_to_http_is_refused():
    request = httpx2.Request("GET", "https://127.0.0.1/")
    with pytest.raises(SourceError, match="not secure"):
        feed._check_redirect(httpx2.Response(302, headers={"Location": "HTTP://127.0.0.1/"}, request=request))


def test_a_redirect_is_followed_without_reading_its_body(ctx, server):
    server.replies["/"] = (302, {"Location": f"webcal://{server.host}{PATH}", "Content-Length": 10**12}, "Moved")
    assert import_source(ctx, server.url).source.events == 1


def test_a_gzipped_file_with_an_etag_that_is_not_ascii(ctx, server):
    server.replies[PATH] = (200, {"ETag": '"März"'}, gzip.compress(ONE.encode()))
    assert import_source(ctx, server.url + PATH).source.events == 1
    assert refresh_sources(ctx).errors == ()


def test_https_to_a_server_without_it(ctx, server):
    with pytest.raises(SourceError, match="No secure connection"):
        import_source(ctx, f"https://{server.host}{PATH}")


def test_a_password_in_the_address_goes_to_the_keyring_once_it_works(ctx, server, home):
    server.replies[PATH] = lambda headers: (200, {}, ONE) if headers["Authorization"] == LOGIN else (401, {}, "")
    import_source(ctx, f"http://ada:p%40ss%20word@{server.host}{PATH}")
    with pytest.raises(SourceError, match="user name or password"):
        import_source(ctx, f"http://ada:wrong@{server.host}{PATH}")
    assert ctx.secrets.get(password_name(server.url, "ada")) == "p@ss word"
    assert refresh_sources(ctx).errors == ()
    stored = b"".join(path.read_bytes() for path in home.root.rglob("*") if path.is_file())
    assert b"p@ss" not in stored
    assert b"p%40ss" not in stored


def test_a_redirect_does_not_take_the_password_to_another_server(ctx, server):
    with FeedServer() as other:
        other.replies["/"] = (200, {}, ONE)
        server.replies[PATH] = (302, {"Location": other.url + "/"}, "")
        assert import_source(ctx, f"http://ada:secret@{server.host}{PATH}").source.events == 1
        assert "Authorization" not in other.requests[0][1]


@pytest.mark.parametrize(
    "address", ["ftp://127.0.0.1/secret", "https://", "http://ada:secret/x@127.0.0.1", "http://[secret"]
)
def test_a_bad_address_is_refused_without_being_quoted(ctx, address):
    with pytest.raises(InvalidInput) as refusal:
        import_source(ctx, address)
    assert "secret" not in str(refusal.value)
