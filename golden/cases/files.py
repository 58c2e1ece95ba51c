"""Records as files that read well in a diff."""

import hashlib
import json
import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import to_jsonable_python

from infra.contracts.fields import explain
from infra.tabular.rows import UnreadableFile, decode

_KEPT_TAGS = ("tag:yaml.org,2002:null", "tag:yaml.org,2002:merge")

Format = Annotated[int, Field(ge=1, le=1)]
"""The version of a file's layout."""


class Record(BaseModel):
    """A misspelt key is an error: ignoring it would switch a check off."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


R = TypeVar("R", bound=BaseModel)


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Scalars stay text, so that 200.10 is never a float and a customer's "Yes" never a boolean."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is set twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


_Loader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in resolvers if tag in _KEPT_TAGS]
    for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
}
_Loader.add_implicit_resolver("tag:yaml.org,2002:bool", re.compile("^(?:true|false)$"), ["t", "f"])


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # YAML reads these characters as line breaks unless they are escaped.
        style = '"' if re.search("[\x85\u2028\u2029]", text) else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise UnreadableFile(f"cannot read {path}: {error.strerror}") from None


def read_data(path: Path) -> Any:
    try:
        if path.suffix == ".json":
            return json.loads(read_text(path), parse_float=str)
        return yaml.load(read_text(path), _Loader)
    except json.JSONDecodeError as error:
        raise UnreadableFile(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or error
        raise UnreadableFile(f"{path}:{mark.line + 1 if mark else 1}: not valid YAML: {cause}") from None


def validated(model: type[R], data: object, where: object) -> R:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise UnreadableFile(f"{where}: {explain(error)}") from None


def read_record(model: type[R], path: Path) -> R:
    return validated(model, read_data(path), path)


def write_record(path: Path, record: BaseModel, *, brief: bool = False) -> None:
    """`brief` leaves out what has its default value."""
    write_data(path, {"format": 1} | record.model_dump(mode="json", exclude_defaults=brief))


def write_data(path: Path, data: object) -> None:
    if path.suffix == ".json":
        write_text(path, json.dumps(data, indent=1, ensure_ascii=False) + "\n")
    else:
        write_text(path, yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110))


def write_text(path: Path, text: str) -> None:
    """A crash leaves the old file or the new one, never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(path)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(to_jsonable_python(parts), sort_keys=True).encode()).hexdigest()[:16]


def next_id(folder: Path, prefix: str) -> str:
    numbers = (path.stem.removeprefix(f"{prefix}-") for path in folder.glob(f"{prefix}-*.yaml"))
    return f"{prefix}-{max((int(number) for number in numbers if number.isdecimal()), default=0) + 1}"
