"""The forms for one routing rule, and for one topic."""

from collections.abc import Mapping, Sequence
from typing import get_args

from approvals.inputs import NotFound
from approvals.policy.fields import Field, Group, Typed, at, flag_at, list_at, mapping_at, text_at
from approvals.policy.form import Values, ValuesForm
from approvals.wording import reason_words
from infra.contracts import Intent
from infra.policy.editor import Folder
from infra.policy.files import ROUTING_FILE, Changes
from infra.reasons import REASONS

CATEGORIES = {
    "how_to": "How-to questions",
    "account": "Questions about their account",
    "refund": "Refunds",
    "action": "Requests to change something",
    "order_status": "Order status",
    "feature": "Suggestions",
    "bug": "Faults",
    "outage": "Outages",
    "security": "Security",
    "other": "Anything else",
}
_PRIORITIES = {"": "Leave it as it is", "P1": "High", "P0": "Urgent"}
_LABELS = {
    "sender_domain": "Sender’s domain",
    "plan": "Plan",
    "category": "Kind of ticket",
    "topic": "Topic",
    "words": "Words in the message",
    "language": "Language",
    "intent": "Intent",
    "reason": "Reason for the decision",
    "metadata": "Extra details of the ticket",
}
_TYPED = {
    "sender_domain": "Such as bigcorp.example. Separate several with commas.",
    "plan": "As your billing names it.",
    "language": "Codes, such as de, fr.",
}


class RuleForm(ValuesForm):
    title = "Routing rule"
    intro = "Every rule that fits a ticket applies, and the first team wins. A rule never lowers or releases."
    file = ROUTING_FILE

    def __init__(self, folder: Folder, number: int | None = None) -> None:
        super().__init__(folder)
        self.count = len(rules) if isinstance(rules := at(self.stored, "rules"), list) else 0
        if number is not None and number >= self.count:
            raise NotFound("there is no such routing rule; someone may have removed it")
        self.number, self.can_remove = self.count if number is None else number, number is not None
        self._rule = mapping_at(self.stored, "rules", self.number)

    @property
    def summary(self) -> tuple[str, str]:
        """What it looks for, and what it does."""
        said = {
            field.name: " or ".join(field.options.get(v, v) for v in field.values).replace("\n", ", ")
            for field in self.fields
            if any(field.values)
        }
        does = {"team": "assign to {}", "priority": "priority {}", "tags": "tag {}", "hand_over": "hand over"}
        return (
            "; ".join(f"{label}: {said[name]}" for name, label in _LABELS.items() if name in said)
            or "Any ticket",
            ", ".join(words.format(said[name]) for name, words in does.items() if name in said),
        )

    def groups(self) -> Sequence[Group]:
        when, then = mapping_at(self._rule, "when"), mapping_at(self._rule, "then")

        def key(*rest: str) -> tuple[str, ...]:
            return ("rules", str(self.number), *rest)

        def line(name: str) -> Field:
            value = ", ".join(list_at(when, name))
            return Field(name, _LABELS[name], value, hint=_TYPED[name], key=key("when", name))

        def boxes(name: str, options: Mapping[str, str]) -> list[Field]:
            picked = [each.strip().casefold() for each in list_at(when, name)]
            field = Field(name, _LABELS[name], picked, "boxes", options=options, key=key("when", name))
            return [field] if options or picked else []

        def lines(name: str, value: list[str], hint: str) -> list[Field]:
            return [Field(name, _LABELS[name], "\n".join(value), "lines", hint, key=key("when", name))]

        details = [
            f"{name}: {', '.join(list_at(when, 'metadata', name))}" for name in mapping_at(when, "metadata")
        ]
        priority, tags = text_at(then, "priority").replace("P2", ""), ", ".join(list_at(then, "tags"))
        hand_over = {"yes": "Hand it to a person, even if it could be answered"}
        plain = [
            [line("sender_domain"), line("plan")],
            boxes("category", CATEGORIES),
            boxes("topic", {name.casefold(): name for name in mapping_at(self.stored, "topics")}),
            lines("words", list_at(when, "words"), "One word or phrase on each line."),
        ]
        more = [
            [line("language")],
            boxes("intent", {name: name.capitalize() for name in get_args(Intent)}),
            boxes("reason", {name: reason_words(name) for name in REASONS}),
            lines("metadata", details, "What your gateway adds, one on each line, such as tier: gold."),
        ]
        actions = [
            [
                Field("team", "Assign to the team", text_at(then, "team"), key=key("then")),
                Field("priority", "Raise the priority to", priority, "choice", options=_PRIORITIES),
            ],
            [Field("tags", "Add tags", tags, hint="Separate several with commas.", key=key("then", "tags"))],
            [Field("hand_over", "Hand over", flag_at(then, "hand_over"), "boxes", options=hand_over)],
        ]
        return [
            Group(
                "When", plain, "All that you fill in must hold. Within one field, any of the values will do."
            ),
            Group("More conditions", more, is_folded=not any(any(f.values) for row in more for f in row)),
            Group("Then", actions),
        ]

    def values(self, typed: Typed) -> Values:
        when: dict[str, object] = {name: typed.lines(name, commas=True) for name in _TYPED}
        # People write the domain as it stands in an address.
        when["sender_domain"] = [each.removeprefix("@") for each in typed.lines("sender_domain", commas=True)]
        if any(
            set(each.removeprefix("@")) & set("@/ ") for each in typed.lines("sender_domain", commas=True)
        ):
            typed.errors["sender_domain"] = "write only what follows the @, such as bigcorp.example"
        when |= {name: typed.picked(name) for name in ("category", "topic", "intent", "reason")}
        details = [line.partition(":") for line in typed.lines("metadata")]
        when["words"] = typed.lines("words")
        when["metadata"] = {name.strip(): [v.strip() for v in given.split(",")] for name, _, given in details}
        then = {
            "team": typed.text("team"),
            "priority": typed.text("priority"),
            "tags": typed.lines("tags", commas=True),
            "hand_over": bool(typed.picked("hand_over")),
        }
        rule = {name: {k: v for k, v in part.items() if v} for name, part in (("when", when), ("then", then))}
        return {("rules", self.number): rule}

    def removed(self) -> Changes:
        return self.written({("rules", self.number): None})


class TopicForm(ValuesForm):
    title = "Topic"
    intro = "A routing rule can look for a topic. It is matched by meaning, and only roughly."
    file = ROUTING_FILE

    def __init__(self, folder: Folder, name: str | None = None) -> None:
        super().__init__(folder)
        self.names = list(mapping_at(self.stored, "topics"))
        if name is not None and name not in self.names:
            raise NotFound("there is no such topic; someone may have removed it")
        self._name, self.can_remove = name or "", name is not None

    def groups(self) -> Sequence[Group]:
        examples = "\n".join(list_at(self.stored, "topics", self._name))
        hint = "Five or more things that a customer might write, in English, one on each line."
        rows = [
            [Field("name", "Name", self._name, hint="Such as churn.")],
            [Field("examples", "Examples", examples, "lines", hint, key=("topics",))],
        ]
        return [Group("What it is about", rows)]

    def values(self, typed: Typed) -> Values:
        name, examples = typed.text("name") or "", typed.lines("examples")
        if not name or name.casefold() in (each.casefold() for each in self.names if each != self._name):
            typed.errors["name"] = "give it a name that no other topic has"
        if not examples:
            typed.errors["examples"] = "give at least one example"
        return {("topics", name): examples}

    def removed(self) -> Changes:
        return self.written({("topics", self._name): None})
