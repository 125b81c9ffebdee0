import os
import pkgutil
import uuid
from contextlib import suppress
from dataclasses import replace
from urllib.error import HTTPError

import pytest

from core.domain.remote import RemoteCalendar
from core.domain.source import password_name
from core.domain.state import Put
from storage.calendars.backend import KINDS, Backend
from tests.support.other_app import FolderApp, PhoneApp
from tests.support.providers.app import as_target
from tests.support.radicale import Radicale, Server, Xandikos

BACKENDS = {kind: pkgutil.resolve_name(name) for kind, name in KINDS.items()}
WRITTEN = ["folder", *(kind for kind, one in BACKENDS.items() if one.open is not Backend.open)]
OWN_SERVER = os.environ.get("DAYLOOM_TEST_CALDAV")  # see docs/calendars.md


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    with Radicale(tmp_path_factory.mktemp("dav")) as server:
        yield server


@pytest.fixture
def server(running_server):
    running_server.start()
    return running_server


def _phone(ctx, server):
    """An app on a fresh CalDAV calendar, which is Dayloom's target."""
    url = server.make_calendar(uuid.uuid4().hex, "Plan")
    ctx.secrets.put(password_name(url, server.username), server.password)
    target = RemoteCalendar(url=url, username=server.username, name="Plan")
    ctx.store.commit([Put(replace(ctx.store.load().settings, caldav_target=target))], None)
    return PhoneApp(server, url)


@pytest.fixture
def phone(ctx, server):
    return _phone(ctx, server)


@pytest.fixture(scope="session")
def running_xandikos(tmp_path_factory):
    with Xandikos(tmp_path_factory.mktemp("xandikos")) as server:
        yield server


@pytest.fixture
def xandikos(ctx, running_xandikos):
    return _phone(ctx, running_xandikos)


@pytest.fixture
def own_server(ctx):
    phone = _phone(ctx, Server(OWN_SERVER))
    yield phone
    with suppress(HTTPError):
        phone.remove_calendar()


def pytest_generate_tests(metafunc):
    """The contract meets further CalDAV servers. What is built on it needs only one."""
    if "app" in metafunc.fixturenames:
        further = ["xandikos"] * (metafunc.definition.path.name == "test_contract.py")
        metafunc.parametrize("app", [*WRITTEN, *further, *["own_server"] * bool(OWN_SERVER)], indirect=True)


@pytest.fixture
def caldav(phone):
    return phone


@pytest.fixture
def folder(home):
    home.create()
    return FolderApp(home.calendar)


@pytest.fixture
def app(request):
    """The other app, on each kind of calendar that is written. A new kind needs a fixture of its name."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def calendar(ctx, app):
    """Dayloom's side of the calendar that `app` sees."""
    if target := ctx.store.load().settings.caldav_target:
        with ctx.outlets.remote(target) as remote:
            yield remote
    else:
        yield ctx.outlets.local


@pytest.fixture
def google(ctx, fake_google):
    return as_target(ctx, fake_google)


@pytest.fixture
def microsoft(ctx, fake_microsoft):
    return as_target(ctx, fake_microsoft)
