"""A systemd user timer, an XDG autostart entry and freedesktop notifications."""

import html
import os
import re
from pathlib import Path

from core.ports import Autostart
from storage.system.desktop import TIMER_MINUTES, Desktop, SystemJob, filled


class Linux(Desktop):
    def job(self, what: Autostart) -> SystemJob:
        config = Path(os.environ.get("XDG_CONFIG_HOME") or self.user / ".config")
        words = self.command(what)
        if what == "login":
            entry = filled("autostart.desktop", command=" ".join(map(_desktop_word, words)))
            return SystemJob(files={config / "autostart" / f"{self.name}.desktop": entry.encode()})
        units, timer = config / "systemd" / "user", f"{self.name}.timer"
        service = filled("replan.service", command=" ".join(map(_unit_word, words)))
        systemctl = ["systemctl", "--user"]
        return SystemJob(
            files={
                units / f"{self.name}.service": service.encode(),
                units / timer: filled("replan.timer", minutes=TIMER_MINUTES).encode(),
            },
            start=[[*systemctl, "daemon-reload"], [*systemctl, "enable", "--now", timer]],
            stop=[[*systemctl, "disable", "--now", timer]],
        )

    def notify(self, title: str, text: str) -> str | None:
        # The body is read as markup, after notify-send has expanded its backslash escapes.
        body = html.escape(text, quote=False).replace("\\", "\\\\")
        return self.run(["notify-send", "--app-name=Dayloom", "--", title, body], {})


def _unit_word(word: str) -> str:
    """systemd.service(5), "Command lines". The template's ":" switches $ off."""
    return '"' + re.sub(r'(["\\])', r"\\\1", word).replace("%", "%%").replace("\n", "\\n") + '"'


def _desktop_word(word: str) -> str:
    """Desktop Entry Specification, "The Exec key": quoted as an argument, then escaped as a string."""
    quoted = '"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"'
    return quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
