"""Turns a form that was sent into changes, or into the errors to show at its fields."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from approvals.policy.fields import Typed
from approvals.policy.form import Form
from approvals.policy.saving import differences
from infra.policy.editor import Effects, PolicyEditor
from infra.policy.files import Changes
from infra.policy.mistakes import Mistake, PolicyInvalid


@dataclass
class Draft:
    seen: str
    """Stands for the form's files as they were when it was first opened."""
    changes: Changes = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    """The difference that the changes make."""
    errors: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """By field: each cause, with the line of text that it is about."""
    elsewhere: list[Mistake] = field(default_factory=list)
    is_stale: bool = False
    is_ready: bool = False
    refusal: str = ""
    effects: Effects | None = None

    @property
    def digest(self) -> str:
        return _digest(self.changes)

    @property
    def has_errors(self) -> bool:
        return bool(self.errors or self.elsewhere)

    def place(self, form: Form, mistakes: Iterable[Mistake], texts: Changes) -> None:
        for mistake in mistakes:
            if not (found := form.field_for(mistake)):
                self.elsewhere.append(mistake)
            elif found.kind == "file":
                line = "".join((texts.get(mistake.file) or "").splitlines()[mistake.line - 1 : mistake.line])
                self.errors.setdefault(found.name, []).append((f"Line {mistake.line}: {mistake.cause}", line))
            else:
                name, _, rest = mistake.cause.partition(": ")
                cause = rest if name in (*mistake.key, ".".join(mistake.key)) else mistake.cause
                self.errors.setdefault(found.name, []).append((cause, ""))


def token_of(form: Form) -> str:
    return _digest({name: form.folder.texts.get(name) for name in form.files})


def draft_of(form: Form, typed: Typed, editor: PolicyEditor) -> Draft:
    draft = Draft(typed.text("seen") or "")
    if draft.seen != token_of(form):
        draft.is_stale = True
        return draft
    try:
        draft.changes = form.changes(typed)
        draft.errors = {name: [(cause, "")] for name, cause in typed.errors.items()}
        # Saving the built-in values as they are still makes the policy the team's own.
        if not draft.errors and (draft.changes or not form.folder.is_own):
            editor.check(form.folder, draft.changes)
            draft.is_ready, draft.lines = True, list(differences(form.folder, draft.changes))
    except PolicyInvalid as error:
        draft.place(form, error.mistakes, {**form.folder.texts, **draft.changes})
    return draft


def _digest(texts: Changes) -> str:
    return hashlib.sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()[:16]
