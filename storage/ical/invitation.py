"""What a VEVENT says besides its times: the description as plain text, the people, and the call's link."""

import re
from functools import lru_cache
from html import unescape as resolve_entities

from core.domain.source import Guest, Reply
from core.domain.weblinks import call_link, is_web_link, unwrapped
from storage.ical.scan import Component, Line, unescape

MAX_NOTES_LENGTH = 8000
_READ_LENGTH = 100_000  # markup is many times as long as its text, and the link tends to come last
_CALL_PROPERTIES = (
    "CONFERENCE",
    "X-GOOGLE-CONFERENCE",
    "X-MICROSOFT-SKYPETEAMSMEETINGURL",
    "X-MICROSOFT-ONLINEMEETINGEXTERNALLINK",
)
_REPLIES: dict[str, Reply] = {"ACCEPTED": "accepted", "TENTATIVE": "tentative", "DECLINED": "declined"}
_MARKUP = re.compile(
    r"<(?:br ?/?|/(?:a|b|i|u|p|div|span|li|td|h\d|strong|em|body|html|html-blob)|p|a (?=[^<>]*href)[^<>]*)>", re.I
)
_BRACKETED = re.compile(r"<(https?://[^<> ]*|(?:mailto|tel|sip):[^<>]*|[\w.+-]+@[\w.-]+)>", re.I)
_RULER = re.compile(r"^[-_:~=*.─ ]{12,}$", re.M)
# Not html.parser, which takes minutes over a few thousand tags that never close.
_PIECE = re.compile(r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>|<(/?[a-z][\w:-]*+)([^<>]*+)>|(<|[^<]++)", re.I | re.S)
_HREF = re.compile(r"""\shref\s*+=\s*+(?:"([^"]*+)|'([^']*+)|(\S++))""", re.I)
_NO_CHARACTER = re.compile(r"&#\d{8,}")
_LINE_TAGS = {"br", "p", "div", "li", "tr", "ul", "ol", "hr", "h1", "h2", "h3", "h4"}


def notes_of(component: Component) -> str:
    return plain_text(component.text("DESCRIPTION") or component.text("X-ALT-DESC"))


def link_of(event: Component, notes: str) -> str | None:
    for line in (line for name in _CALL_PROPERTIES for line in event.all(name)):
        features = line.parameter("FEATURE").upper() or "VIDEO"  # RFC 7986 5.11 also lists chats and phone numbers
        if re.search("VIDEO|AUDIO", features) and "MODERATOR" not in features and is_web_link(unescape(line.value)):
            return unwrapped(unescape(line.value))
    found = call_link(event.text("LOCATION"), event.text("URL"), notes)
    return found or call_link(plain_text(event.text("X-ALT-DESC")))


def guests_of(event: Component) -> tuple[Guest, ...]:
    """Sorted, so that a server that shuffles them does not seem to have changed the event."""
    return tuple(sorted(set(filter(None, map(guest, event.all("ATTENDEE"))))))


@lru_cache(maxsize=4096)  # the same colleagues stand in most of a calendar
def guest(line: Line) -> Guest | None:
    """None for a room or a projector."""
    addresses = (one.lower().removeprefix("mailto:").strip() for one in (line.value, line.parameter("EMAIL")))
    address = next((one for one in addresses if "@" in one), "")  # iCloud's value is an account path
    name = " ".join(unescape(line.parameter("CN")).replace("^'", '"').split())
    if not (name or address) or line.parameter("CUTYPE").upper() in ("ROOM", "RESOURCE"):
        return None
    reply = _REPLIES.get(line.parameter("PARTSTAT").upper(), "")
    return Guest("" if name.lower() == address else name, unescape(address), reply)


def plain_text(description: str) -> str:
    """Google writes HTML where the standard has text. A link keeps its address, in brackets as Outlook writes it."""
    description = description[:_READ_LENGTH]
    if "<" in description:
        is_html = _MARKUP.search(description)
        opens = "&lt;" if is_html else "<"
        description = _BRACKETED.sub(lambda found: opens + found[1].replace("\n", "") + ">", description)
        if is_html:
            description = _without_markup(description)
    if "\n" not in description:
        return description.strip()
    lines = "\n".join(line.strip() for line in description.splitlines())
    return re.sub(r"\n{3,}", "\n\n", _RULER.sub("", lines)).strip()


def _without_markup(markup: str) -> str:
    if re.search("<(html|body)[ >]", markup, re.I):  # only a fragment's line ends are meant
        markup = " ".join(markup.split())
    parts: list[str] = []
    link, link_start, hidden = "", 0, False
    for tag, attributes, text in _PIECE.findall(_NO_CHARACTER.sub("", markup)):
        if tag := tag.lower():
            hidden = tag in ("style", "script", "title")
        if text and not hidden:
            parts.append(resolve_entities(text))
        elif tag == "a":
            href = _HREF.search(attributes)
            link, link_start = "".join(href.groups("")).replace("&amp;", "&").strip() if href else "", len(parts)
        elif tag == "/a" and is_web_link(link):
            parts += [f" <{link}>"] * ("".join(parts[link_start:]).strip() != unwrapped(link))
            link = ""
        elif tag in ("br", "/td"):
            parts.append("\n" if tag == "br" else " ")
        elif tag.lstrip("/") in _LINE_TAGS:
            parts += ["\n"] * bool(parts and not parts[-1].endswith(("\n", "• "))) + ["• "] * (tag == "li")
    return "".join(parts).replace("\xa0", " ")
