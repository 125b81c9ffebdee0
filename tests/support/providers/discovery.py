"""Holds requests and replies to Google's own description of its Calendar interface, where that is at hand."""

import datetime as dt
import json
import re
from functools import cache
from pathlib import Path

DOCUMENT = Path(__file__).parents[4] / "shared" / "providers" / "calendar.v3.json"
_TYPES = {"object": dict, "array": list, "string": str, "boolean": bool, "integer": int}
_FORMATS = {"date": dt.date.fromisoformat, "date-time": lambda text: dt.datetime.fromisoformat(text).tzinfo.dst}


@cache
def _document():
    return json.loads(DOCUMENT.read_bytes())


def check(method, path, query, body, scopes, reply):
    """Of a request that succeeded."""
    if not DOCUMENT.exists():
        return
    [described] = [
        one
        for resource in _document()["resources"].values()
        for one in resource["methods"].values()
        if one["httpMethod"] == method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", one["path"]), path)
    ]
    assert scopes & set(described["scopes"]), f"{described['id']} is not within {scopes}"
    parameters = _document()["parameters"] | described.get("parameters", {})
    for name, text in query.items():
        assert name in parameters, f"{described['id']} takes no {name}"
        _conform(text if parameters[name]["type"] == "string" else json.loads(text), parameters[name], name)
    assert (body is None) != ("request" in described) and (reply is None) != ("response" in described)
    if body is not None:
        schema = _document()["schemas"][described["request"]["$ref"]]
        for name, one in schema["properties"].items():
            assert name in body or described["id"] not in one.get("annotations", {}).get("required", ()), name
        _conform(body, schema, "request", nulls=method == "PATCH")
    if reply is not None:
        _conform(reply, described["response"], "reply")


def _conform(value, schema, where, nulls=False):
    schema = _document()["schemas"][schema["$ref"]] if "$ref" in schema else schema
    if value is None and nulls:
        return
    assert type(value) is _TYPES[schema["type"]], f"{where} is no {schema['type']}"
    assert value in schema.get("enum", [value]), where
    _FORMATS.get(schema.get("format"), str)(value)
    for one in value if isinstance(value, list) else ():
        _conform(one, schema["items"], where, nulls)
    for name, one in value.items() if isinstance(value, dict) else ():
        inner = schema.get("properties", {}).get(name) or schema.get("additionalProperties")
        assert inner, f"{where} has no {name}"
        _conform(one, inner, f"{where}.{name}", nulls)
