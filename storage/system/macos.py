"""launchd agents and Notification Centre."""

import plistlib

from core.ports import Autostart
from storage.system.desktop import TIMER_MINUTES, Desktop, SystemJob

_NOTIFY = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"]


class MacOS(Desktop):
    def job(self, what: Autostart) -> SystemJob:
        label = f"local.{self.name}.{what}"
        path = self.user / "Library" / "LaunchAgents" / f"{label}.plist"
        agent = {"Label": label, "ProgramArguments": self.command(what), "RunAtLoad": True}
        if what == "login":  # launchd finds it at the next login; loading it now would open a second Dayloom
            return SystemJob(files={path: plistlib.dumps({**agent, "LimitLoadToSessionType": "Aqua"})})
        # Unlike StartInterval, a calendar interval that passes during sleep fires on waking.
        times = [{"Minute": minute} for minute in range(0, 60, TIMER_MINUTES)]
        return SystemJob(
            files={path: plistlib.dumps({**agent, "StartCalendarInterval": times})},
            start=[["launchctl", "load", str(path)]],
            stop=[["launchctl", "unload", str(path)]],
        )

    def notify(self, title: str, text: str) -> str | None:
        return self.run(["osascript", *(word for line in _NOTIFY for word in ("-e", line)), "--", title, text], {})
