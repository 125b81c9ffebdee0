"""Web links in text, and which of them joins a call."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qs, unquote, urlsplit

_LINK = re.compile(r"(?<![\w/=])https?://[^\s<>\"\\“”«»、。，（）「」]{1,4000}", re.I)
_PUNCTUATION = ".,;:!?'’"
_CLOSERS = {")": "(", "]": "[", "}": "{"}
# By domain, the paths that join a call. Help, dial-in and options pages are on the same domains.
_CALLS = {
    r"meet\.google\.com": r"/([a-z]{3}-[a-z]{4}-[a-z]{3}\b|lookup/)",
    r"teams\.(microsoft\.(com|us)|live\.com|cloud\.microsoft)": r"/(l/meetup-join|meet)/",
    r"zoom\.(us|com)|zoomgov\.com": r"/(j|w|s|my|wc|wc/join)/\w",
    r"webex\.com": r"/((meet|join)/|[^/]+/j\.php|wbxmjs/joinservice/)",
    r"meet\.goto\.com|gotomeet\.me|gotomeeting\.com": r"/(join/)?(?!install)[\w-]+$",
    r"meet\.jit\.si|8x8\.vc|(?<!www\.)whereby\.com": r"/(?!.*static/)\w",
    r"chime\.aws|bluejeans\.com": r"/\d",
    r"join\.skype\.com|meet\.lync\.com": r"/\w",
    r"facetime\.apple\.com": r"/join",
    r"app\.slack\.com": r"/huddle/",
}
_SERVICES = [(re.compile(rf"(^|\.)({domain})$"), re.compile(path, re.I)) for domain, path in _CALLS.items()]
_OWN_SERVER = re.compile(r"(meet|call|video|vc|jitsi|bbb)\.")
_INVITES = re.compile(r"\bjoin (the |this |our )?(online |video )?(meeting|call|webinar)( here| now| at)?\W*$", re.I)
_ASIDE = re.compile(r"help|support|dial|phone|options|settings|download|privacy|recording", re.I)


def is_web_link(address: str) -> bool:
    """Nothing else is ever opened: other schemes start programs or read files."""
    return bool(_LINK.fullmatch(address) and address.isprintable() and host_of(address))


def host_of(link: str) -> str:
    try:
        return urlsplit(link).hostname or ""
    except ValueError:
        return ""


def web_links(text: str) -> Iterator[tuple[int, str]]:
    """Each with where it starts, and without the punctuation of the sentence around it."""
    for found in _LINK.finditer(text):
        link = found[0].rstrip(_PUNCTUATION)
        while (opener := _CLOSERS.get(link[-1])) and link.count(opener) < link.count(link[-1]):
            link = link[:-1].rstrip(_PUNCTUATION)
        if is_web_link(link):
            yield found.start(), link


def call_link(*texts: str) -> str | None:
    """The first link of a known service, or else the first that is plainly a call on some other server."""
    likely = None
    for text in texts:
        for start, found in web_links(text) if "://" in text else ():
            link = unwrapped(found)
            host, path = host_of(link), urlsplit(link).path
            if joins := next((paths for domain, paths in _SERVICES if domain.search(host)), None):
                if joins.match(path):
                    return link
            elif not likely and path.strip("/") and not _ASIDE.search(host + path):
                invited = _INVITES.search(text[max(0, start - 60) : start])
                likely = link if invited or _OWN_SERVER.match(host) else None
    return likely


def unwrapped(link: str) -> str:
    """Where a link leads that Outlook, Google or Proofpoint has put behind a redirect."""
    parts, host = urlsplit(link), host_of(link)
    if ".safelinks.protection." in host or (host in ("google.com", "www.google.com") and parts.path == "/url"):
        query = parse_qs(parts.query)
        inner = (query.get("url") or query.get("q") or [""])[0]
    elif host == "urldefense.proofpoint.com":
        inner = unquote(parse_qs(parts.query).get("u", [""])[0].translate(str.maketrans("-_", "%/")))
    elif host == "urldefense.com":
        inner = link.partition("/v3/__")[2].partition("__;")[0].replace("*", "%")
    else:
        return link
    return unwrapped(inner) if is_web_link(inner) else link
