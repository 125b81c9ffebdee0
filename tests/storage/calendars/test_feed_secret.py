"""The secret in the loopback feed's address."""

import re
import socket
from dataclasses import replace

import httpx2
import pytest

from core.assistant.daily.setup import feed_addresses, serve_feed
from core.assistant.settings.general import change_settings
from core.domain.state import Put


@pytest.fixture
def port(ctx):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    yield port
    ctx.outlets.serve_feed(None)


def status(address):
    return httpx2.get(address, trust_env=False).status_code


def test_a_new_feed_answers_only_at_its_secret_address_and_keeps_it(ctx, port):
    change_settings(ctx, {"feed_port": port})
    address = feed_addresses(ctx)[-1]
    assert re.fullmatch(rf"http://127.0.0.1:{port}/[0-9a-f]{{32}}/dayloom.ics", address)
    for path in ("", "dayloom.ics", f"{'0' * 32}/dayloom.ics", "ü/dayloom.ics"):
        assert status(f"http://127.0.0.1:{port}/{path}") == 404
    change_settings(ctx, {"feed_port": None})
    change_settings(ctx, {"feed_port": port})
    assert status(address) == 200


def test_an_address_of_the_first_release_works_until_it_is_renewed(ctx, cli, port):
    assert "Set a feed port" in cli("target", "renew").err
    ctx.store.commit([Put(replace(ctx.store.load().settings, feed_port=port))], None)
    for chosen in (port, None, port):
        change_settings(ctx, {"feed_port": chosen})
    plain = f"http://127.0.0.1:{port}/dayloom.ics"
    assert (feed_addresses(ctx)[-1], status(plain)) == (plain, 200)
    renewed = cli("target", "renew", "--json").json["feeds"][-1]
    serve_feed(ctx)  # as the window's timer does every minute
    assert (status(plain), status(renewed)) == (404, 200)
