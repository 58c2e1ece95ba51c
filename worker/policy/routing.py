"""routing.yaml: the team's own rules, topics and business hours."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from infra.business_hours import BusinessHours
from infra.contracts import Category, Intent, Priority
from infra.policy.mistakes import LocatedYaml, Mistake
from infra.reasons import REASONS
from worker.languages import LANGUAGES


def _listed(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


def _folded(given: Any) -> Any:
    values = _listed(given)
    return (
        [v.strip().casefold() if isinstance(v, str) else v for v in values]
        if isinstance(values, list)
        else values
    )


_Name = Annotated[str, Field(min_length=1, max_length=200)]
_Names = Annotated[tuple[_Name, ...], BeforeValidator(_listed)]
_AnyOf = Annotated[tuple[_Name, ...], BeforeValidator(_folded), Field(min_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Conditions(_Strict):
    sender_domain: _AnyOf = ()
    intent: _AnyOf = ()
    category: _AnyOf = ()
    reason: _AnyOf = ()
    language: _AnyOf = ()
    topic: _AnyOf = ()
    words: _AnyOf = ()
    plan: _AnyOf = ()
    metadata: dict[str, _AnyOf] = {}


class Actions(_Strict):
    priority: Priority = "P2"
    hand_over: bool = False
    team: _Name | None = None
    tags: _Names = ()

    @model_validator(mode="after")
    def _does_something(self) -> "Actions":
        if not (self.priority < "P2" or self.hand_over or self.team or self.tags):
            raise ValueError("this does nothing: a rule can raise the priority, hand over, assign or tag")
        return self


class RoutingRule(_Strict):
    when: Conditions
    then: Actions


class Routing(_Strict):
    topics: dict[Annotated[str, BeforeValidator(lambda name: str(name).casefold())], _Names] = {}
    """Example sentences for each topic, which is matched by meaning."""
    rules: tuple[RoutingRule, ...] = ()
    business_hours: BusinessHours | None = None

    @property
    def words(self) -> set[str]:
        return {words for rule in self.rules for words in rule.when.words}

    @property
    def metadata_keys(self) -> set[str]:
        return {key for rule in self.rules for key in rule.when.metadata}


def read_routing(located: LocatedYaml) -> Routing:
    """Raises PolicyInvalid with each mistake's line."""
    try:
        return Routing.model_validate(located.values)
    except ValidationError as error:
        raise located.refusal(error) from None


def unknown_names(routing: Routing, located: LocatedYaml) -> Iterator[Mistake]:
    """A misspelt name would make a rule that silently never applies."""
    known: dict[str, Collection[str]] = {
        "topic": routing.topics,
        "intent": get_args(Intent),
        "category": get_args(Category),
        "language": (*LANGUAGES, "unknown"),
        "reason": REASONS,
    }
    for number, rule in enumerate(routing.rules):
        for condition, choices in known.items():
            for name in set(getattr(rule.when, condition)) - set(choices):
                cause = (
                    f"unknown {condition} {name}; choose from {', '.join(choices) or 'those under `topics`'}"
                )
                yield located.mistake(("rules", str(number), "when", condition), cause)
