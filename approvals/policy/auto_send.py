"""The form that switches auto-send on and off."""

from collections.abc import Sequence
from typing import get_args

from approvals.policy.fields import Field, Group, Typed, at, list_at
from approvals.policy.form import Values, ValuesForm
from approvals.policy.routing import CATEGORIES
from infra.auto_send import MARK, entries_in
from infra.contracts import Intent
from infra.policy.editor import Folder
from infra.policy.files import SENDING_FILE


def _entries(origin: str) -> dict[str, str]:
    """Named as the dashboard's advice names them."""
    return {
        f"{MARK * (name in get_args(Intent))}{name}:{origin}": words for name, words in CATEGORIES.items()
    }


_STANDARD, _WORDED = _entries("policy"), _entries("model")
_ANY_KIND = {
    "*:holding": "“A person will reply” notices",
    "*:reviewer": "Reviewers’ words from the API or a command",
}


class AutoSendForm(ValuesForm):
    title = "Auto-send"
    intro = "Replies by mail or helpdesk wait as drafts. What you tick here goes to the customer unread."
    file = SENDING_FILE

    def __init__(self, folder: Folder, in_force: Sequence[str]) -> None:
        """`in_force` is what the workers have, which is their environment's until the folder says."""
        super().__init__(folder)
        in_file = at(self.stored, "auto_send") is not None
        self._on = entries_in(" ".join(list_at(self.stored, "auto_send"))) if in_file else list(in_force)

    @property
    def summary(self) -> str:
        words = (
            _STANDARD
            | {entry: f"{words} (worded by the LLM)" for entry, words in _WORDED.items()}
            | _ANY_KIND
        )
        on = ", ".join(words.get(entry, entry) for entry in self._on)
        return f"On for: {on}" if on else "Off. Every reply by mail waits as a draft."

    def groups(self) -> Sequence[Group]:
        def boxes(name: str, label: str, options: dict[str, str], hint: str = "") -> list[Field]:
            picked = [entry for entry in self._on if entry in options]
            return [Field(name, label, picked, "boxes", hint, options, ("auto_send",))] if options else []

        others = {entry: entry for entry in self._on if entry not in _STANDARD | _WORDED | _ANY_KIND}
        rows = [
            boxes("standard", "Replies made of articles and standard wording", _STANDARD),
            boxes("any_kind", "For any kind of ticket", _ANY_KIND),
            boxes("others", "Also on", others, "These were set by hand, and may cover several kinds."),
        ]
        worded = [boxes("worded", "Replies in the LLM’s own words", _WORDED)]
        return [
            Group(
                "Send unread",
                rows,
                "Reports shows which kinds are ready. A few still wait, to stay measured.",
            ),
            Group("If an LLM may word answers", worded, is_folded=not worded[0][0].value),
        ]

    def values(self, typed: Typed) -> Values:
        return {("auto_send",): [entry for field in self.fields for entry in typed.picked(field.name)]}
