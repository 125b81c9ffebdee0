"""Passwords and keys, kept in the system's keyring and never in Dayloom's own files."""

import logging
import os
from contextlib import suppress

from core.domain.errors import StorageError
from core.domain.source import PASSWORD_PREFIX

PASSWORD_VARIABLE = "DAYLOOM_CALDAV_PASSWORD"
_SERVICE = "Dayloom"

log = logging.getLogger(__name__)


class KeyringSecrets:
    """Keyring back ends raise errors of their own, such as D-Bus's, so every kind is caught."""

    def get(self, name: str) -> str | None:
        import keyring

        try:
            stored = keyring.get_password(_SERVICE, name)
        except Exception as error:
            log.info("The keyring is unavailable: %s", type(error).__name__)
            stored = None
        return stored or (name.startswith(PASSWORD_PREFIX) and os.environ.get(PASSWORD_VARIABLE)) or None

    def put(self, name: str, secret: str) -> None:
        import keyring

        if secret == self.get(name):
            return
        try:
            keyring.set_password(_SERVICE, name, secret)
        except Exception:
            variable = PASSWORD_VARIABLE if name.startswith(PASSWORD_PREFIX) else "DAYLOOM_LLM_KEY"
            raise StorageError(
                "There is no usable keyring, and Dayloom keeps no secrets in its own files. Install or unlock one"
                f" (GNOME Keyring, KWallet, KeePassXC), or set the environment variable {variable} instead."
            ) from None

    def remove(self, name: str) -> None:
        import keyring

        with suppress(Exception):
            keyring.delete_password(_SERVICE, name)
