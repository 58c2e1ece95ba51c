"""The form for a procedure. It leaves `lookup`, `only_if` and `run` as they are."""

import re
from collections.abc import Sequence
from pathlib import Path

from approvals.inputs import NotFound
from approvals.policy.fields import Field, Group, Typed, list_at, mapping_at, text_at
from approvals.policy.form import Form, Values, ValuesForm
from infra.policy.editor import Folder
from infra.policy.files import PROCEDURES_FOLDER, Changes, is_procedure_file
from infra.policy.mistakes import Mistake, PolicyInvalid
from infra.policy.values import Key, values_in

_KINDS = {
    "integer": "A whole number",
    "enum": "One of some choices",
    "string": "Their own words",
    "boolean": "Yes or no",
}
_NEEDS = {
    "customer,reviewer": "The customer and a reviewer",
    "customer": "The customer",
    "reviewer": "A reviewer",
}
_BOUNDS = ("minimum", "maximum")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")


class ProcedureForm(ValuesForm):
    title = "Procedure"
    intro = (
        "Something that customers ask you to do. It is offered to them, and done once everyone has agreed."
    )

    def __init__(self, folder: Folder, file: str | None = None) -> None:
        super().__init__(folder)
        if file is not None and not (file in folder.texts and is_procedure_file(file)):
            raise NotFound("there is no such procedure; someone may have removed it")
        self.file, self.can_remove = file or "", file is not None
        self._arguments = mapping_at(self.stored, "arguments")

    @property
    def files(self) -> Sequence[str]:
        return [self.file] if self.can_remove else []

    def groups(self) -> Sequence[Group]:
        def words(name: str, label: str, hint: str) -> list[Field]:
            value = text_at(self.stored, name)
            return [Field(name, label, value, "line" if name == "title" else "lines", hint, key=(name,))]

        has_languages = any(mapping_at(self.stored, name) for name in ("offer", "done", "answer"))
        if has_languages or not all(map(_fits, self._arguments.values())):
            raise PolicyInvalid(Mistake(self.file, 1, "it has more than the form can show"))
        about = [
            words("title", "Title", "Such as “Change the number of seats”."),
            words(
                "when", "When it applies", "What customers ask for, and what tells it from other procedures."
            ),
        ]
        if not self.can_remove:
            about.append(
                [Field("name", "Short name", hint="For its file and your API. Blank takes the title.")]
            )
        if "answer" in self.stored:
            said = [words("answer", "The answer", "It is sent as soon as it is looked up.")]
        else:
            needs = ",".join(sorted(list_at(self.stored, "needs"))) or "customer,reviewer"
            said = [
                words("offer", "The offer", "Name each detail in braces: We can set your seats to {seats}."),
                [Field("needs", "Who must agree", needs, "choice", options=_NEEDS, key=("needs",))],
                words("done", "Once it is done", "Optional."),
            ]
        details = [self._argument(number, name) for number, name in enumerate([*self._arguments, ""])]
        return [Group("What it is", about), *details, Group("What the customer is told", said)]

    def values(self, typed: Typed) -> Values:
        values: dict[Key, object] = {(name,): typed.text(name) for name in ("title", "when")}
        for number in range(len(self._arguments) + 1):
            name, schema = typed.text(f"name_{number}"), _schema(typed, number)
            if ("arguments", name) in values:
                typed.errors[f"name_{number}"] = "another detail has this name"
            elif name:
                values["arguments", name] = schema
            elif number == len(self._arguments) and schema.keys() - {"type"}:
                typed.errors[f"name_{number}"] = "give it a name, such as seats"
        if "answer" in self.stored:
            return values | {("answer",): typed.text("answer")}
        for name in ("title", "when", "offer"):
            if not typed.text(name):
                typed.errors[name] = "this is needed"
        needs = {("needs",): typed.lines("needs", commas=True)}
        return values | needs | {(name,): typed.text(name) for name in ("offer", "done")}

    def texts(self, typed: Typed) -> Changes:
        if not self.can_remove:
            from_title = "_".join(re.findall(r"[a-z0-9]+", (typed.text("title") or "").lower()))[:64]
            name = typed.text("name") or from_title
            self.file = f"{PROCEDURES_FOLDER}/{name}.yaml"
            if not _NAME.fullmatch(name):
                typed.errors["name"] = "give a short name of letters, digits and _, such as change_seats"
            elif self.file.casefold() in map(str.casefold, self.folder.texts):
                typed.errors["name"] = f"there is a procedure {name} already"
            return self.written(self.values(typed))
        return super().texts(typed)

    def _argument(self, number: int, name: str) -> Group:
        schema = mapping_at(self._arguments, name)
        kind = "enum" if "enum" in schema else text_at(schema, "type") or "integer"
        key = ("arguments", name) if name else ("arguments",)
        choices, about = ", ".join(list_at(schema, "enum")), text_at(schema, "description")
        rows = [
            [
                Field(
                    f"name_{number}",
                    "Name",
                    name,
                    hint="One word, such as seats. Blank leaves it out.",
                    key=key,
                ),
                Field(f"kind_{number}", "It is", kind, "choice", options=_KINDS),
            ],
            [
                Field(f"minimum_{number}", "Lowest number", text_at(schema, "minimum"), "short"),
                Field(f"maximum_{number}", "Highest number", text_at(schema, "maximum"), "short"),
                Field(f"choices_{number}", "Or the choices, with commas", choices),
            ],
            [Field(f"about_{number}", "A note for the model", about, hint="Such as “The new total”.")],
        ]
        title = f"Detail: {name}" if name else "Add a detail that the customer must give"
        return Group(title, rows, is_folded=not name)


def procedure_files(folder: Folder) -> dict[str, str]:
    """By the procedure's name."""
    return {Path(file).stem: file for file in folder.texts if is_procedure_file(file)}


def addresses_in(form: Form) -> dict[str, str] | None:
    """The `lookup` and `run` of the procedure that a form shows. None if it shows something else."""
    if not (isinstance(form, ProcedureForm) or is_procedure_file(form.file)):
        return None
    try:
        stored = values_in(form.file, form.folder.texts.get(form.file, "") if form.can_remove else "")
    except PolicyInvalid:
        return None
    return {name: text_at(stored, name) for name in ("lookup", "run", "answer")}


def _fits(schema: object) -> bool:
    if not isinstance(schema, dict):
        return False
    if "enum" in schema:
        plain = all("," not in each for each in list_at(schema, "enum"))
        return plain and schema.keys() <= {"enum", "description"}
    whole = all(text_at(schema, each).removeprefix("-").isdecimal() for each in schema.keys() & _BOUNDS)
    return whole and text_at(schema, "type") in _KINDS and schema.keys() <= {"type", "description", *_BOUNDS}


def _schema(typed: Typed, number: int) -> dict[str, object]:
    kind, choices = typed.text(f"kind_{number}"), typed.lines(f"choices_{number}", commas=True)
    low, high = (typed.whole(f"{bound}_{number}") for bound in _BOUNDS)
    if bool(choices) != (kind == "enum"):
        typed.errors[f"choices_{number}"] = f"choices go with “{_KINDS['enum']}”; give both or neither"
    if (low, high) != (None, None) and kind != "integer":
        typed.errors[f"minimum_{number}"] = "only a number has a lowest and a highest"
    if low is not None and high is not None and low > high:
        typed.errors[f"maximum_{number}"] = "this is below the lowest"
    are_numbers = all(re.fullmatch(r"0|[1-9][0-9]{0,8}", each) for each in choices)
    schema = {"enum": [*map(int, choices)] if are_numbers else choices} if choices else {"type": kind}
    given = {**schema, "minimum": low, "maximum": high, "description": typed.text(f"about_{number}")}
    return {name: value for name, value in given.items() if value is not None}
