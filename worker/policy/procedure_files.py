"""Reads `procedures/NAME.yaml`, and finds each mistake with its line."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import yaml

from infra.outbound import check_url
from infra.policy.mistakes import LocatedYaml, Mistake, PolicyInvalid
from worker.languages import LANGUAGES
from worker.procedures.filling import Value, Wording, placeholders_in
from worker.procedures.procedure import Party, Procedure
from worker.procedures.runners import BUILT_IN, CANCEL_NOW
from worker.procedures.schemas import schema_problems

MOST_PROCEDURES = 50
_MOST_CHARACTERS = 16_000
_MOST_ARGUMENTS = 10
_LONGEST = {"title": 100, "when": 500}
_WORDINGS = ("offer", "done", "answer")
_KEYS = (*_LONGEST, "arguments", "lookup", "only_if", "needs", "run", *_WORDINGS)
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")
_FIELD = re.compile(r"(lookup|result)(\.[\w-]+)+")
_RESERVED = ("lookup", "result", "customer_email")


def read_procedure(text: str, file: str) -> Procedure:
    """Raises PolicyInvalid."""
    located = _parse(text, file)
    if mistakes := sorted(_mistakes(located), key=lambda mistake: mistake.line):
        raise PolicyInvalid(*mistakes)
    given = located.values
    return Procedure(
        name=Path(file).stem,
        title=" ".join(given["title"].split()),
        when=" ".join(given["when"].split()),
        digest=_digest(given),
        version=_digest({key: given[key] for key in given.keys() - {"title", "when", "done"}}),
        arguments=given.get("arguments", {}),
        lookup=given.get("lookup"),
        only_if=given.get("only_if", {}),
        needs=frozenset(() if "answer" in given else given.get("needs", get_args(Party))),
        run=given.get("run"),
        where=file,
        **{key: Wording(_by_language(given[key])) if key in given else None for key in _WORDINGS},
    )


def _digest(given: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()[:16]


def _parse(text: str, file: str) -> LocatedYaml:
    """Only the schemas get YAML's types. Elsewhere `no` is a word."""
    if len(text) > _MOST_CHARACTERS:
        raise PolicyInvalid(Mistake(file, 1, f"a procedure can have {_MOST_CHARACTERS:,} characters at most"))
    try:
        # A few aliases can unfold to any size.
        if alias := next((t for t in yaml.scan(text) if isinstance(t, yaml.AliasToken)), None):
            raise PolicyInvalid(Mistake(file, alias.start_mark.line + 1, "write this out; * is not allowed"))
    except yaml.YAMLError:
        pass  # parsing names it
    try:
        located = LocatedYaml.parse(text, file)
        typed = yaml.safe_load(text)
        for key in located.values.keys() & {"arguments", "only_if"}:
            located.values[key] = json.loads(json.dumps(typed[key] or {}, default=str, allow_nan=False))
    except (yaml.YAMLError, RecursionError, TypeError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise PolicyInvalid(Mistake(file, mark.line + 1 if mark else 1, "JSON could not hold this")) from None
    return located


def _mistakes(located: LocatedYaml) -> Iterator[Mistake]:
    given = located.values
    if not (_NAME.fullmatch(Path(located.file).stem) and located.file.endswith(".yaml")):
        yield located.mistake((), "name the file with letters, digits, _ and -, and end it in .yaml")
    for key in given.keys() - set(_KEYS):
        yield located.mistake((key,), f"unknown setting {key}; choose from {', '.join(_KEYS)}")
    for key, most in _LONGEST.items():
        if not (isinstance(given.get(key), str) and 0 < len(given[key].strip()) <= most):
            yield located.mistake((key,), f"it needs a {key}: text of at most {most} characters")
    problems = (*_shape(given), *_calls(given), *_schemas(given), *_wordings(given))
    yield from (located.mistake(path, cause) for path, cause in problems)


_Problems = Iterator[tuple[tuple[str, ...], str]]


def _shape(given: dict[str, Any]) -> _Problems:
    if "answer" in given:
        for key in given.keys() & {"offer", "run", "done", "needs"}:
            yield (key,), f"an answer only reads, so it cannot have {key}"
    elif "offer" not in given:
        yield (), "it needs an offer, or a lookup and an answer"
    for key in given.keys() & {"answer", "only_if"} if "lookup" not in given else ():
        yield (key,), f"{key} needs a lookup"
    needs = given.get("needs", ["customer"])
    if not (isinstance(needs, list) and needs and all(each in get_args(Party) for each in needs)):
        yield ("needs",), "needs must be [customer], [reviewer] or [customer, reviewer]"


def _calls(given: dict[str, Any]) -> _Problems:
    for key in given.keys() & {"lookup", "run"}:
        if key == "run" and (built_in := BUILT_IN.get(str(given[key]))):
            if lacking := [name for name in built_in.takes if name not in given.get("arguments", {})]:
                yield (key,), f"{given[key]} needs the argument {', '.join(lacking)}"
            if given[key] == CANCEL_NOW and given.keys() & {"arguments", "lookup"}:
                yield (key,), f"{CANCEL_NOW} follows a refund, and takes no arguments or lookup"
            continue
        try:
            check_url(str(given[key]))
        except ValueError as error:
            others = f", or one of {', '.join(BUILT_IN)}" if key == "run" and BUILT_IN else ""
            yield (key,), f"{key} {error}{others}"
        else:
            if "{" in given[key]:
                yield (key,), f"{key} is a fixed address, and takes no placeholder"


def _schemas(given: dict[str, Any]) -> _Problems:
    for key in ("arguments", "only_if"):
        if not isinstance(schemas := given.get(key, {}), dict):
            yield (key,), f"{key} must give a JSON Schema under each name"
            continue
        if key == "arguments" and len(schemas) > _MOST_ARGUMENTS:
            yield (key,), f"a procedure can have {_MOST_ARGUMENTS} arguments at most"
        for name, schema in schemas.items():
            problems = list(schema_problems(schema))
            yield from (((key, name, *path), f"{name}: {cause}") for path, cause in problems)
            if key == "arguments" and not problems:
                yield from (((key, name), cause) for cause in _argument_problems(name, schema, given))


def _argument_problems(name: str, schema: dict[str, Any], given: dict[str, Any]) -> Iterator[str]:
    built_in = BUILT_IN.get(str(given.get("run")))
    if not _NAME.fullmatch(name) or name in (*_RESERVED, *(built_in.adds if built_in else ())):
        yield f"an argument cannot be called {name}"
    choices = schema.get("enum", [schema["const"]] if "const" in schema else [])
    is_choice = choices and all(isinstance(choice, Value) for choice in choices)
    if not (is_choice or schema.get("type") in ("string", "integer", "number", "boolean")):
        yield f"{name} needs an enum, or the type string, integer, number or boolean"


def _wordings(given: dict[str, Any]) -> _Problems:
    arguments = list(given["arguments"]) if isinstance(given.get("arguments"), dict) else []
    for key in given.keys() & set(_WORDINGS):
        texts = _by_language(given[key])
        if not texts or texts.keys() - set(LANGUAGES) or not all(texts.values()):
            codes = ", ".join(LANGUAGES)
            yield (key,), f"{key} must be text, or text under any of {codes}; quote it if it starts with {{"
            continue
        sources = ["lookup"] * ("lookup" in given)
        sources += ["result"] * (key == "answer" or (key == "done" and "run" in given))
        built_in = BUILT_IN.get(str(given.get("run")))
        plain = [*arguments, *(built_in.adds if built_in else ())]
        choices = ", ".join([*plain, *(f"{source}.FIELD" for source in sources)])
        for language, text in texts.items():
            try:
                used = placeholders_in(text)
            except ValueError:
                yield (key, language), f"{key}: a brace is not closed; write {{{{ or }}}} for a literal one"
                continue
            for name in used:
                if name not in plain and not ((field := _FIELD.fullmatch(name)) and field[1] in sources):
                    advice = f"choose from {choices}" if choices else "this procedure has none"
                    yield (key, language), f"{key}: unknown placeholder {{{name}}}; {advice}"
            for name in (*arguments, *(built_in.states if built_in else ())) if key == "offer" else ():
                if name not in used:
                    yield (key, language), f"the offer must state {{{name}}}, since a yes agrees to it"


def _by_language(wording: object) -> dict[str, str]:
    texts = wording if isinstance(wording, dict) else {"en": wording}
    return {language: text.strip() if isinstance(text, str) else "" for language, text in texts.items()}
