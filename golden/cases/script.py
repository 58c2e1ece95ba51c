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
from worker.replies.judge import Judge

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
    judge: Judge | None = None
    """A script has no model to judge its prose, so the reply quotes."""

    def __init__(self) -> None:
        self._turns: deque[ScriptTurn] = deque()
        self._overrun = False
        self._questions: list[str] = []
        self._fetched: dict[str, None] = {}

    def load(self, turns: Sequence[ScriptTurn]) -> None:
        self._turns, self._overrun = deque(turns), False

    def mismatch(self) -> str | None:
        if self._overrun:
            return "The worker called the model after its script had ended."
        return f"The worker left {len(self._turns)} of the script's turns unused." if self._turns else None

    def start(self, brief: Brief) -> "ScriptedModel":
        asked = [ask.quote for ask in brief.understanding.questions] or [
            f"{brief.subject}\n{brief.body}".strip()
        ]
        self._questions, self._fetched = [words[:MAX_QUESTION_LENGTH] for words in asked], {}
        return self

    def respond(self, results: Sequence[ToolResult]) -> Turn:
        for result in results:
            orders = [order["evidence"] for order in result.content.get("orders", ())]
            self._fetched |= dict.fromkeys([*orders, *result.content.get("search_is_sure_of", ())])
            if result.content.get("error", {}).get("code") == "not_closed":
                return Turn([result.call])  # a script cannot repair, so it insists
        if not self._turns:
            self._overrun = True
            raise ModelError("script_ended", transient=False)
        turn = self._turns.popleft()
        if isinstance(turn, str) and _FAULT.fullmatch(turn):
            return _fault(turn)
        if isinstance(turn, str):
            turn = tuple(self._call(each) for words in turn.split(_AND) for each in self._spelled_out(words))
        calls = (turn,) if isinstance(turn, Call) else turn
        return Turn([ToolCall(f"call-{n}", call.tool, call.arguments) for n, call in enumerate(calls, 1)])

    def _spelled_out(self, words: str) -> list[str]:
        """A bare `lookup_policy` looks up each of the customer's questions."""
        return (
            [f"{words} {question}" for question in self._questions] if words == "lookup_policy" else [words]
        )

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
            "lookup_policy": {"question": rest},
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
