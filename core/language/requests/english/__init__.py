"""The English table of requests, by topic. Where two readings hold, the earlier topic's is preferred."""

from core.language.requests.english import (
    ahead,
    availability,
    day_gist,
    days,
    filing,
    gist,
    items,
    looking_back,
    presence,
    progress,
    questions,
    sizes,
    standing,
    verbs,
    wording,
)

_TOPICS = (
    wording,
    verbs,
    availability,
    looking_back,
    questions,
    ahead,
    progress,
    standing,
    days,
    presence,
    sizes,
    items,
    filing,
    gist,
    day_gist,
)
TABLES = tuple(topic.TABLE for topic in _TOPICS)
