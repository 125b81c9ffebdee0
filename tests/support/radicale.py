"""A real CalDAV server on loopback, behind a password. Use it as `with Radicale(folder) as server:`."""

import base64
import socket
import subprocess
import sys
import time
import urllib.request
from xml.sax.saxutils import escape


class Radicale:
    username = "ada"
    password = "correct-horse"

    def __init__(self, folder):
        self.folder = folder
        self._process = None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "users").write_text(f"{self.username}:{self.password}\n")
        (folder / "config").write_text(
            f"[server]\nhosts = 127.0.0.1:{self.port}\n"
            f"[auth]\ntype = htpasswd\nhtpasswd_filename = {folder / 'users'}\nhtpasswd_encryption = plain\ndelay = 0\n"
            f"[storage]\nfilesystem_folder = {folder / 'collections'}\n"
        )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """After `stop`, it comes back on the same port with the same calendars."""
        if self._process:
            return
        command = [sys.executable, "-m", "radicale", "--config", str(self.folder / "config")]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        deadline = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
                return
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError("Radicale did not start:\n" + (self.folder / "log").read_text())

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    def request(self, method, url, body="", headers=None):
        """What another calendar app would send. Returns the reply's text."""
        login = base64.b64encode(f"{self.username}:{self.password}".encode()).decode()
        headers = {"Authorization": f"Basic {login}", **(headers or {})}
        request = urllib.request.Request(url, body.encode() or None, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
            return reply.read().decode()

    def make_calendar(self, slug, name=None):
        """Returns its URL, which ends in a slash."""
        url = f"{self.url}{self.username}/{slug}/"
        body = (
            '<C:mkcalendar xmlns:D="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav"><D:set><D:prop>'
            f"<D:displayname>{escape(name or slug)}</D:displayname></D:prop></D:set></C:mkcalendar>"
        )
        self.request("MKCALENDAR", url, body, {"Content-Type": "text/xml; charset=utf-8"})
        return url

    def put(self, url, text):
        self.request("PUT", url, text, {"Content-Type": "text/calendar; charset=utf-8"})

    def get(self, url):
        """One entry, or for a calendar's URL all of them."""
        return self.request("GET", url)

    def delete(self, url):
        self.request("DELETE", url)
