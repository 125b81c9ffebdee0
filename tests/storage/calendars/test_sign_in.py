"""Signing in to Google and Microsoft, against fakes of both and against a third party's OAuth server."""

import logging
import re
import threading
import urllib.error
import urllib.request
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import httpx2
import keyring
import pytest
from keyring.backends import fail

from core.assistant.calendars import accounts
from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.calendars.sources import connect_account, refresh_sources
from core.domain.account import Account, Registration
from core.domain.errors import Cancelled, InvalidInput, SourceError, StorageError
from core.domain.watch import Watch
from storage.calendars.google import GoogleApi
from storage.calendars.microsoft import Graph
from storage.calendars.oauth import Tokens, ask_consent
from tests.support.doubles import MemoryKeyring
from tests.support.providers.app import as_target, signed_in
from tests.support.providers.server import USER


def kept_names():
    return [name for _, name in keyring.get_keyring().passwords]


@pytest.mark.parametrize(
    ("kind", "access", "scopes"),
    [
        ("google", "read", "calendar.calendarlist.readonly calendar.events.readonly"),
        ("google", "write_own", "calendar.app.created calendar.calendarlist.readonly"),
        ("google", "write", "calendar.calendarlist.readonly calendar.events"),
        ("microsoft", "read", "Calendars.Read offline_access"),
        ("microsoft", "write_own", "Calendars.ReadWrite offline_access"),
    ],
)
def test_it_asks_for_the_least_scopes(ctx, request, kind, access, scopes):
    fake = request.getfixturevalue(f"fake_{kind}")
    assert signed_in(ctx, fake, access).username == USER
    assert [one["scope"].replace("https://www.googleapis.com/auth/", "") for one in fake.asked] == [scopes]


def test_signing_in_for_writing_keeps_what_reading_needs(ctx, provider):
    account = signed_in(ctx, provider)
    connect_account(ctx, accounts.calendars_of(ctx, account, for_writing=False))
    assert signed_in(ctx, provider, "write_own").may("read")
    assert refresh_sources(ctx).errors == ()


@pytest.mark.parametrize(
    ("error", "description", "said"),
    [
        ("invalid_client", "AADSTS90094: Admin consent is required", "An administrator .* iCal address"),
        ("admin_policy_enforced", "", "An administrator .* iCal address"),
        ("access_denied", "AADSTS65004: User declined", "not allowed .* administrator's approval.* iCal address"),
        ("invalid_request", "AADSTS50194: not multi-tenant\r\nTrace ID: 1", "It says: AADSTS50194: not multi-tenant$"),
    ],
)
def test_a_refusal_says_what_to_do(ctx, fake_microsoft, error, description, said):
    fake_microsoft.answer = {"error": error, "error_description": description}
    with pytest.raises(SourceError, match=said):
        signed_in(ctx, fake_microsoft)
    assert accounts.accounts(ctx) == kept_names() == []


def test_a_wrong_secret_and_a_scope_that_was_unticked(ctx, fake_google):
    accounts.register_client(ctx, "google", replace(fake_google.client, secret="wrong"))
    with pytest.raises(SourceError, match="does not accept the client"):
        accounts.sign_in(ctx, Account("google", ""), "read", fake_google.browse)
    fake_google.unticked = {"https://www.googleapis.com/auth/calendar.events.readonly"}
    with pytest.raises(SourceError, match="Not all was allowed"):
        signed_in(ctx, fake_google)
    assert accounts.accounts(ctx) == []


@pytest.mark.parametrize("wrong", [{"id": "Dayloom"}, {"tenant": "../other"}])
def test_a_registration_that_cannot_be_one(ctx, fake_microsoft, wrong):
    with pytest.raises(InvalidInput, match=r"client id|tenant"):
        accounts.register_client(ctx, "microsoft", replace(fake_microsoft.client, **wrong))


def test_without_a_keyring_no_browser_opens(ctx, fake_microsoft):
    keyring.set_keyring(fail.Keyring())
    with pytest.raises(StorageError, match=r"no usable keyring.*iCal address"):
        signed_in(ctx, fake_microsoft)
    assert fake_microsoft.asked == []


def test_the_wait_ignores_other_pages_and_can_be_stopped(ctx, fake_microsoft):
    def visit(address):
        back = parse_qs(urlsplit(address).query)["redirect_uri"][0]
        with pytest.raises(urllib.error.HTTPError, match="400") as refused:
            urllib.request.urlopen(f"{back}/?code=1&state=earlier")
        seen.append(refused.value)
        ctx.watch.cancel()

    seen = []
    accounts.register_client(ctx, "microsoft", fake_microsoft.client)
    with pytest.raises(Cancelled):
        accounts.sign_in(ctx, Account("microsoft", ""), "read", lambda to: threading.Timer(0, visit, [to]).start())
    assert seen


def test_a_browser_that_never_comes_back(ctx, fake_google, monkeypatch):
    monkeypatch.setattr("storage.calendars.redirect.PATIENCE_SECONDS", 0)
    fake_google.browse = lambda _: None
    with pytest.raises(SourceError, match=r"did not come back.*administrator.*iCal address"):
        signed_in(ctx, fake_google)


def test_a_long_token_fits_windows_keyring_and_leaves_no_parts_behind(ctx, fake_microsoft):
    class Windows(MemoryKeyring):
        def set_password(self, service, username, password):
            assert len(password) <= 1280
            super().set_password(service, username, password)

    keyring.set_keyring(Windows())
    account = signed_in(ctx, fake_microsoft)
    before = kept_names()
    fake_microsoft.access_tokens.clear()
    assert accounts.calendars_of(ctx, account, for_writing=False)
    assert len(kept_names()) == len(before) == 3 and kept_names() != before
    accounts.sign_out(ctx, account)
    assert kept_names() == []


@pytest.fixture(scope="module")
def nanoidp(tmp_path_factory):
    from nanoidp.app import create_app
    from werkzeug.serving import make_server

    folder, handlers, level = tmp_path_factory.mktemp("idp"), logging.root.handlers[:], logging.root.level
    (folder / "users.yaml").write_text("users: {ada: {password: lovelace}}\ndefault_user: ada\n")
    (folder / "settings.yaml").write_text(
        f"jwt: {{keys_dir: '{folder / 'keys'}'}}\n"
        "oauth:\n"
        "  require_pkce: true\n"
        "  refresh_token_rotation: true\n"
        "  scope_enforcement: false\n"
        "  clients:\n"
        "    - {client_id: google, client_secret: secret, token_endpoint_auth_method: client_secret_post}\n"
        "    - {client_id: microsoft, token_endpoint_auth_method: none}\n"
    )
    server = make_server("127.0.0.1", 0, create_app(str(folder)))
    logging.root.handlers[:], logging.root.level = handlers, level
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


@pytest.mark.parametrize(("api", "secret"), [(GoogleApi, "secret"), (Graph, None)])
def test_a_third_partys_server_takes_the_sign_in_the_renewal_and_the_revocation(ctx, nanoidp, api, secret):
    def log_in(address):
        with httpx2.Client(follow_redirects=True) as browser:
            form = re.search(r'name="transaction_id" value="(.*?)"', browser.get(address).text)
            browser.post(
                f"{nanoidp}/authorize", data={"username": "ada", "password": "lovelace", "transaction_id": form[1]}
            )

    def is_valid(token):
        return httpx2.get(f"{nanoidp}/userinfo", headers={"Authorization": f"Bearer {token}"}).is_success

    authority = replace(api.authority, **{f"{end}_url": f"{nanoidp}/{end}" for end in ("authorize", "token", "revoke")})
    client, scopes = Registration(id=authority.kind, secret=secret), list(authority.scopes["read"])
    consent = ask_consent(authority, client, scopes, "", lambda to: threading.Timer(0, log_in, [to]).start(), Watch())
    tokens = Tokens(authority, ctx.secrets)
    tokens.keep("ada", consent.grant, token := consent.access_token)
    for _ in range(2):  # the second renewal works only with the refresh token that the first one brought
        renewed = tokens.access_token("ada", refused=token)
        assert renewed != token and is_valid(renewed)
        token = renewed
    grant = ctx.secrets.get(name := f"account:{authority.kind}:ada")
    tokens.forget("ada")
    ctx.secrets.put(name, grant)
    with pytest.raises(SourceError, match="has lapsed"):
        Tokens(authority, ctx.secrets).access_token("ada")


def test_reading_and_writing_do_not_keep_renewing_each_others_token(ctx, fake_microsoft):
    as_target(ctx, fake_microsoft)
    for _ in range(3):
        accounts.calendars_of(ctx, accounts.account_named(ctx, "microsoft", None), for_writing=False)
        assert take_outside_edits(ctx) == []
    assert len(fake_microsoft.access_tokens) == 2


def test_a_project_without_the_calendar_api(ctx, fake_google):
    fake_google.fail(1, 403, "accessNotConfigured")
    with pytest.raises(SourceError, match="Calendar API is not enabled"):
        signed_in(ctx, fake_google)
