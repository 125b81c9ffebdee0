import pkgutil
import uuid
from dataclasses import replace

import pytest

from core.domain.remote import RemoteCalendar
from core.domain.source import password_name
from core.domain.state import Put
from storage.calendars.backend import KINDS, Backend
from tests.support.other_app import FolderApp, PhoneApp
from tests.support.radicale import Radicale

BACKENDS = {kind: pkgutil.resolve_name(name) for kind, name in KINDS.items()}


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    with Radicale(tmp_path_factory.mktemp("dav")) as server:
        yield server


@pytest.fixture
def server(running_server):
    running_server.start()
    return running_server


@pytest.fixture
def phone(ctx, server):
    """An app on a fresh CalDAV calendar, which is Dayloom's target."""
    url = server.make_calendar(uuid.uuid4().hex, "Plan")
    ctx.secrets.put(password_name(url, server.username), server.password)
    target = RemoteCalendar(url=url, username=server.username, name="Plan")
    ctx.store.commit([Put(replace(ctx.store.load().settings, caldav_target=target))], None)
    return PhoneApp(server, url)


@pytest.fixture
def caldav(phone):
    return phone


@pytest.fixture
def folder(home):
    home.create()
    return FolderApp(home.calendar)


@pytest.fixture(params=["folder", *(kind for kind, one in BACKENDS.items() if one.open is not Backend.open)])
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
