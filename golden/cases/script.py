"""The scripted model, and the short words in which a case writes its turns."""

import re
from collections import deque
from collections.abc import Sequence
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field

from golden.cases.files import Record
from infra.contracts import ApprovalKind, Intent
from worker.agent.models.base import Brief, ModelError, ToolCall, ToolResult, Turn
from worker.agent.tool_schemas import CLOSE, MAX_QUESTION_LENGTH

_CALL = re.compile(
    r"lookup_order( \S+)?|lookup_policy( .+)?|draft_reply( \S+)*"
    rf"|request_approval ({'|'.join(get_args(ApprovalKind))})"
    rf"|close ({'|'.join(get_args(Intent))})( P[012])?( approval)?"
)
_FAULT = re.compile(r"text .+|cut_off|refused|(error|outage) \w+", re.DOTALL)
_AND = " + "


def _known_words(turn: str) -> str:
    if not _FAULT.fullmatch(turn) and not all(map(_CALL.fullmatch, turn.split(_AND))):
        raise ValueError(
            f"cannot read the turn {turn!r}. Write lookup_order [ID], lookup_policy [QUESTION], draft_reply "
            "[EVIDENCE...], request_approval KIND or close INTENT [PRIORITY] [approval], joined by ' + '; "
            "or one of text WORDS, cut_off, refused, error CLASS and outage CLASS"
        )
    return turn


class Call(Record):
    """A call spelled out, for what the short words cannot say. Text arguments are sent as they are."""

    tool: str
    arguments: dict[str, Any] | str = Field(default={})


ScriptTurn = Annotated[str, AfterValidator(_known_words)] | Call | tuple[Call, ...]


class ScriptedModel:
    """Strict: being asked for a turn too many, or leaving one unused, is a fault of the case."""

    name = "scripted"

    def __init__(self) -> None:
        self._turns: deque[ScriptTurn] = deque()
        self._overrun = False
        self._question = ""
        self._fetched: dict[str, None] = {}

    def load(self, turns: Sequence[ScriptTurn]) -> None:
        self._turns, self._overrun = deque(turns), False

    def mismatch(self) -> str | None:
        if self._overrun:
            return "The worker called the model after its script had ended."
        return f"The worker left {len(self._turns)} of the script's turns unused." if self._turns else None

    def start(self, brief: Brief) -> "ScriptedModel":
        self._question, self._fetched = f"{brief.subject}\n{brief.body}".strip()[:MAX_QUESTION_LENGTH], {}
        return self

    def respond(self, results: Sequence[ToolResult]) -> Turn:
        for result in results:
            found = (*result.content.get("orders", ()), *result.content.get("clauses", ()))
            self._fetched |= {part["evidence"]: None for part in found if part.get("answers", True)}
        if not self._turns:
            self._overrun = True
            raise ModelError("script_ended", transient=False)
        turn = self._turns.popleft()
        if isinstance(turn, str) and _FAULT.fullmatch(turn):
            return _fault(turn)
        if isinstance(turn, str):
            turn = tuple(map(self._call, turn.split(_AND)))
        calls = (turn,) if isinstance(turn, Call) else turn
        return Turn([ToolCall(f"call-{n}", call.tool, call.arguments) for n, call in enumerate(calls, 1)])

    def _call(self, words: str) -> Call:
        tool, _, rest = words.partition(" ")
        if tool == "close":
            intent, *more = rest.split()
            decision = {
                "intent": intent,
                "priority": next((word for word in more if word != "approval"), "P2"),
                "requires_approval": "approval" in more,
                "evidence": list(self._fetched),
            }
            return Call(tool=CLOSE, arguments=decision)
        arguments: dict[str, dict[str, Any]] = {
            "lookup_order": {"order_id": rest} if rest else {},
            "lookup_policy": {"question": rest or self._question},
            "draft_reply": {"parts": rest.split() or list(self._fetched)},
            "request_approval": {"kind": rest, "reason": "A person should decide this."},
        }
        return Call(tool=tool, arguments=arguments[tool])


def _fault(turn: str) -> Turn:
    word, _, rest = turn.partition(" ")
    if word in ("error", "outage"):
        raise ModelError(rest, transient=word == "outage")
    finish: Literal["cut_off", "refused"] = "cut_off" if word == "cut_off" else "refused"
    return Turn(text=rest) if word == "text" else Turn(finish=finish)
