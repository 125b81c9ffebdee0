"""A slip in a seldom used rule must not wait for a user to find it."""

import inspect

from core.language.engine.notation import compile_pattern
from core.language.items.languages import tables as item_tables
from core.language.requests.reader import request_tables
from core.language.trips.request import tables as trip_tables
from core.language.values.languages import ENGLISH_TABLES, VALUE_TABLES

TABLES = (*request_tables(cjk=True), *trip_tables())
RULES = [
    pair
    for table in TABLES
    for rule in table.values()
    for pair in ({rule: True} if isinstance(rule, str) else rule).items()
]
BUILT_IN = {"DIGITS", "TOKEN", "HERE", "word", "digits", "kanji", "kana", "hangul", "sign", "literal"}


def rules_named(node):
    return ({node.name} if node.operator == "rule" else set()).union(*map(rules_named, node.parts))


def test_patterns_name_only_rules_that_exist():
    named = set().union(*(rules_named(compile_pattern(pattern)) for pattern, _ in RULES))
    assert named - BUILT_IN - {name for table in TABLES for name in table} == set()


def accepts(action, count):
    try:
        inspect.signature(action).bind(*[None] * count)
    except TypeError:
        return False
    return True


def test_each_action_takes_as_many_values_as_its_pattern_yields():
    assert [p for p, action in RULES if callable(action) and not accepts(action, compile_pattern(p).width)] == []


def test_each_meaning_that_the_data_names_exists():
    """An unknown name would stand for itself, and only these rules mean plain words."""
    rules = [(name, rule) for table in request_tables(cjk=True) for name, rule in table.items()]
    plain = {name for name, rule in rules if not isinstance(rule, str) and str in map(type, rule.values())}
    assert plain == {
        *("PART", "PARTS", "JA_PART", "KO_PART", "HALF", "JA_HALF", "KO_HALF", "MERIDIEM", "HINT", "ZONE", "PERIOD"),
        *("ANCHOR", "AREA", "PRIORITY", "TOO", "JA_DIRECTION", "KO_DIRECTION", "DISLIKED", "ALL", "TOPIC"),
        *("JA_PERIOD", "KO_PERIOD", "JA_EVERY_PART", "JA_THIS_PART", "JA_NEXT_PART", "NAMELESS"),
        *("JA_NAMED_HOLIDAY", "KO_NAMED_HOLIDAY"),
        *("ITEM_HINT", "ASKED", "DETAIL", "ASKED_FOR"),
        *("ITEM_CUE", "DAY_CUE", "BIT", "DAY_BIT", "AREA_NAMED", "SIDE", "JOB_KIND", "SPENT_ON"),
        *("NAMED_HOLIDAY", "BARE_HALF"),
    }


def names(tables):
    return {name for table in tables for name in table}


def test_a_topic_adds_to_the_rules_of_another_only_on_purpose():
    """Rules of one name merge. Give a new rule another name, or list it here if it is meant to add to the old one."""
    items = item_tables(cjk=True)
    assert names(items[len(VALUE_TABLES) :]) & names(VALUE_TABLES) == set()
    assert names(request_tables(cjk=True)[len(items) :]) & names(items) == {"greeting"}
    assert names(trip_tables()[len(ENGLISH_TABLES) :]) & names(ENGLISH_TABLES) == {
        *("DAY", "MONTH_DAY", "WRITTEN_DATE", "NUMBER", "no_day", "no_year", "counted", "to")
    }
