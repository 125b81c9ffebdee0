"""Real CalDAV servers on loopback. Use one as `with Radicale(folder) as server:`."""

import base64
import socket
import subprocess
import sys
import time
import urllib.request
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree
from xml.sax.saxutils import escape

_NAMESPACES = 'xmlns:D="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav"'


class Server:
    """One that is running. `home` is the address of the folder that holds the user's calendars."""

    username = "ada"
    password = "correct-horse"

    def __init__(self, home):
        parts = urlsplit(home)
        assert parts.hostname in ("127.0.0.1", "localhost"), "The tests talk only to servers on this computer."
        self.username = unquote(parts.username or self.username)
        self.password = unquote(parts.password or self.password)
        self.url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/"
        self.home = self.url + parts.path.strip("/") + "/"

    def request(self, method, url, body="", headers=None):
        """What another calendar app would send. Returns the reply's text."""
        login = base64.b64encode(f"{self.username}:{self.password}".encode()).decode()
        headers = {"Authorization": f"Basic {login}", **(headers or {})}
        request = urllib.request.Request(url, body.encode() or None, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
            return reply.read().decode()

    def make_calendar(self, slug, name=None):
        """Returns its URL, which ends in a slash."""
        url = f"{self.home}{slug}/"
        body = (
            f"<C:mkcalendar {_NAMESPACES}><D:set><D:prop>"
            f"<D:displayname>{escape(name or slug)}</D:displayname></D:prop></D:set></C:mkcalendar>"
        )
        self.request("MKCALENDAR", url, body, {"Content-Type": "text/xml; charset=utf-8"})
        return url

    def put(self, url, text):
        self.request("PUT", url, text, {"Content-Type": "text/calendar; charset=utf-8"})

    def get(self, url):
        """One entry, or on Radicale a whole calendar."""
        return self.request("GET", url)

    def delete(self, url):
        self.request("DELETE", url)

    def entries(self, url):
        """The texts of a calendar's entries."""
        body = (
            f"<C:calendar-query {_NAMESPACES}><D:prop><C:calendar-data/></D:prop>"
            '<C:filter><C:comp-filter name="VCALENDAR"/></C:filter></C:calendar-query>'
        )
        reply = self.request("REPORT", url, body, {"Content-Type": "text/xml; charset=utf-8", "Depth": "1"})
        return [one.text for one in ElementTree.fromstring(reply).iterfind(".//{*}calendar-data")]


class _Started(Server):
    def __init__(self, folder, path):
        self.folder = folder
        self._process = None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        super().__init__(f"http://127.0.0.1:{self.port}/{path}")
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """After `stop`, it comes back on the same port with the same calendars."""
        if self._process:
            return
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen([sys.executable, "-m", *self.arguments], stdout=log, stderr=log)
        deadline = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
                return
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError("The server did not start:\n" + (self.folder / "log").read_text())

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None


class Radicale(_Started):
    def __init__(self, folder):
        super().__init__(folder, self.username)
        self.arguments = ["radicale", "--config", folder / "config"]
        (folder / "users").write_text(f"{self.username}:{self.password}\n")
        (folder / "config").write_text(
            f"[server]\nhosts = 127.0.0.1:{self.port}\n"
            f"[auth]\ntype = htpasswd\nhtpasswd_filename = {folder / 'users'}\nhtpasswd_encryption = plain\ndelay = 0\n"
            f"[storage]\nfilesystem_folder = {folder / 'collections'}\n"
        )


class Xandikos(_Started):
    """It asks for no password."""

    def __init__(self, folder):
        super().__init__(folder, "user/calendars")
        self.arguments = ["xandikos", "serve", "--defaults", "--no-detect-systemd", "-d", folder / "data"]
        self.arguments += ["--state-dir", folder / "state", "-l", "127.0.0.1", "-p", str(self.port)]
