"""What every policy form does: show a part of the folder as fields, and turn them back into files."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from approvals.policy.fields import Field, Group, Typed
from infra.policy.editor import Folder
from infra.policy.files import Changes
from infra.policy.mistakes import Mistake
from infra.policy.values import Key, values_in, with_values

Values = Mapping[Key, object]


class Form(ABC):
    title: str
    """Also what the audit log calls the change."""
    intro = ""
    file: str
    """The file that it changes, and that opens as text when the form cannot show it."""
    can_remove = False

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    @property
    def files(self) -> Sequence[str]:
        """A save is refused if one of these has changed since the form was opened."""
        return [self.file]

    @abstractmethod
    def groups(self) -> Sequence[Group]:
        """Raises PolicyInvalid if fields cannot show the file."""

    @abstractmethod
    def texts(self, typed: Typed) -> Changes: ...

    def removed(self) -> Changes:
        return {self.file: None}

    @cached_property
    def fields(self) -> list[Field]:
        return [field for group in self.groups() for row in group.rows for field in row]

    def changes(self, typed: Typed) -> Changes:
        texts = self.removed() if self.can_remove and typed.picked("remove") else self.texts(typed)
        was = self.folder.texts
        return {name: text for name, text in texts.items() if text != was.get(name, text and "")}

    def field_for(self, mistake: Mistake) -> Field | None:
        fitting = (f for f in self.fields if f.key is not None and mistake.key[: len(f.key)] == f.key)
        return (
            max(fitting, key=lambda f: len(f.key or ()), default=None) if mistake.file == self.file else None
        )


class ValuesForm(Form):
    """A form on some of a YAML file's values. It writes only those that were changed in it."""

    @cached_property
    def stored(self) -> dict[str, Any]:
        return values_in(self.file, self.folder.texts.get(self.file, ""))

    @abstractmethod
    def values(self, typed: Typed) -> Values: ...

    def texts(self, typed: Typed) -> Changes:
        shown = self.values(Typed({field.name: field.values for field in self.fields}))
        wanted = {**dict.fromkeys(shown), **self.values(typed)}
        faulty = [mistake.key for mistake in self.folder.mistakes if mistake.file == self.file]

        def stays(key: Key) -> bool:
            """A value that the form reads and the workers do not, such as $100, is written anew."""
            is_faulty = any(each[: len(key)] == tuple(map(str, key)) for each in faulty)
            return key in shown and wanted[key] == shown[key] and not is_faulty

        return self.written({key: value for key, value in wanted.items() if not stays(key)})

    def written(self, values: Values) -> Changes:
        return {self.file: with_values(self.file, self.folder.texts.get(self.file, ""), values)}
