"""Mistakes in a policy folder, each with its file and line."""

from dataclasses import dataclass
from typing import Any

import yaml
from pydantic import ValidationError

from infra.errors import Invalid

_MOST_ENTRIES = 20_000
_PLAIN_CAUSES = {
    "extra_forbidden": "there is no such setting",
    "decimal_parsing": "write only the number, such as 200.00",
}


@dataclass(frozen=True)
class Mistake:
    file: str
    line: int
    cause: str
    key: tuple[str, ...] = ()
    """The way to the value, so that a form can show the mistake at its field."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class PolicyInvalid(Invalid):
    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__("\n".join(map(str, mistakes)))
        self.mistakes = mistakes


@dataclass(frozen=True)
class LocatedYaml:
    """A YAML mapping that remembers each key's line. Scalars stay text, so money is never a float."""

    file: str
    values: dict[str, Any]
    lines: dict[tuple[str, ...], int]

    @classmethod
    def parse(cls, text: str, file: str, first_line: int = 1) -> "LocatedYaml":
        try:
            root = yaml.compose(text, yaml.BaseLoader)
            values = (root and yaml.BaseLoader("").construct_document(root)) or {}
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            cause = f"not valid YAML: {getattr(error, 'problem', error)}"
            raise PolicyInvalid(Mistake(file, first_line + (mark.line if mark else 0), cause)) from None
        except RecursionError:
            raise PolicyInvalid(Mistake(file, first_line, "this is nested too deeply")) from None
        if not isinstance(values, dict):
            raise PolicyInvalid(Mistake(file, first_line, "expected lines of the form 'name: value'"))
        lines: dict[tuple[str, ...], int] = {(): first_line}

        def walk(node: yaml.Node | None, path: tuple[str, ...]) -> None:
            if len(lines) > _MOST_ENTRIES:  # a few aliases can unfold to any size
                raise PolicyInvalid(Mistake(file, first_line, f"this has over {_MOST_ENTRIES:,} entries"))
            for number, entry in enumerate(node.value if isinstance(node, yaml.SequenceNode) else ()):
                lines[*path, str(number)] = first_line + entry.start_mark.line
                walk(entry, (*path, str(number)))
            for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
                here, line = (*path, key.value), first_line + key.start_mark.line
                if here in lines:
                    raise PolicyInvalid(
                        Mistake(file, line, f"{key.value} is already set on line {lines[here]}")
                    )
                lines[here] = line
                walk(value, here)

        walk(root, ())
        return cls(file, values, lines)

    def refusal(self, error: ValidationError) -> PolicyInvalid:
        """A model's complaints about these values, each at its line."""
        mistakes = []
        for problem in error.errors():
            path = tuple(map(str, problem["loc"]))
            cause = _PLAIN_CAUSES.get(problem["type"], problem["msg"].removeprefix("Value error, "))
            if problem["type"] != "default_factory_not_called":  # it only echoes another
                mistakes.append(self.mistake(path, f"{'.'.join(path)}: {cause}"))
        return PolicyInvalid(*mistakes)

    def mistake(self, path: tuple[str, ...], cause: str) -> Mistake:
        nearest = path
        while nearest not in self.lines:
            nearest = nearest[:-1]
        return Mistake(self.file, self.lines[nearest], cause, path)
