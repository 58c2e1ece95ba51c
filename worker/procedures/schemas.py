"""Checks arguments and conditions against a procedure's JSON Schemas."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from infra.errors import Invalid
from worker.procedures.filling import MOST_VALUE_LENGTH, Value, fits_a_sentence
from worker.procedures.procedure import Schemas

if TYPE_CHECKING:
    from jsonschema import ValidationError

_NOTES = {"title", "description", "examples", "$comment", "then", "else", "minContains", "maxContains"}
_HOLD_SCHEMAS = ("not", "items", "contains", "if", "then", "else", "additionalProperties", "propertyNames")
_HOLD_SEVERAL = ("allOf", "anyOf", "oneOf", "prefixItems", "properties", "patternProperties")
_READ_AS = {"integer": int, "number": float, "boolean": {"true": True, "false": False}.__getitem__}


class BadArguments(Invalid):
    pass


def checked_arguments(schemas: Schemas, given: Mapping[str, object]) -> dict[str, Value]:
    """Raises BadArguments. A number may be given as text, as a form or a command gives it."""
    if unknown := sorted(given.keys() - schemas.keys()):
        raise BadArguments(
            f"there is no argument {unknown[0][:40]!r}; it takes {', '.join(schemas) or 'none'}"
        )
    checked = {}
    for name, schema in schemas.items():
        value = _typed(given.get(name), schema)
        if value in (None, ""):
            raise BadArguments(f"{name} is missing")
        if not (isinstance(value, Value) and fits_a_sentence(value)):
            raise BadArguments(f"{name} must be one value of at most {MOST_VALUE_LENGTH} characters")
        if error := next(_errors(schema, value), None):
            raise BadArguments(f"{name}: {error.message}")
        checked[name] = value
    return checked


def is_free_text(schema: Mapping[str, Any]) -> bool:
    return schema.get("type") == "string" and not schema.keys() & {"enum", "const"}


def unmet_conditions(only_if: Schemas, answer: Mapping[str, object]) -> list[str]:
    return [
        name for name, schema in only_if.items() if name not in answer or any(_errors(schema, answer[name]))
    ]


def schema_problems(schema: object) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each with its path. JSON Schema passes over a keyword that it does not know, and so over a typo."""
    from jsonschema import Draft202012Validator, SchemaError

    if not isinstance(schema, dict):
        yield (), "must be a JSON Schema, such as {const: trialing} or {type: integer, maximum: 14}"
        return
    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        yield tuple(map(str, error.path)), f"not a valid JSON Schema: {error.message}"
        return
    known = (Draft202012Validator.VALIDATORS.keys() | _NOTES) - {"$ref", "$dynamicRef"}
    for path, inner in _nested(schema, ()):
        yield from (((*path, key), f"unknown keyword {key}") for key in inner if key not in known)
        if "format" in inner and inner["format"] not in Draft202012Validator.FORMAT_CHECKER.checkers:
            yield (*path, "format"), f"the format {inner['format']} cannot be checked; use a pattern"


def _nested(schema: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    if not isinstance(schema, dict):
        return
    yield path, schema
    for key in _HOLD_SCHEMAS:
        yield from _nested(schema.get(key), (*path, key))
    for key in _HOLD_SEVERAL:
        several = schema.get(key, ())
        for name, inner in several.items() if isinstance(several, dict) else enumerate(several):
            yield from _nested(inner, (*path, key, str(name)))


def _typed(value: object, schema: Mapping[str, Any]) -> object:
    if isinstance(value, str):
        text = value = " ".join(value.split())
        choices = schema.get("enum", [schema["const"]] if "const" in schema else ())
        value = next((choice for choice in choices if str(choice).casefold() == text.casefold()), text)
        with suppress(KeyError, ValueError):
            value = _READ_AS[schema["type"]](text.lower())  # type: ignore[operator]
    # 7.0 and 7 are one argument, and must give one offer.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _errors(schema: Mapping[str, Any], value: Any) -> Iterator["ValidationError"]:
    from jsonschema import Draft202012Validator  # slow to import, and most tickets need none of it
    from referencing import Registry

    # An empty registry, so that no schema is ever fetched.
    formats = Draft202012Validator.FORMAT_CHECKER
    return iter(Draft202012Validator(schema, format_checker=formats, registry=Registry()).iter_errors(value))
