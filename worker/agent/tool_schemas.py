"""The four tools and the structured close, as a model sees them. Each docstring is its description."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from infra.contracts import ApprovalKind, Intent, Priority
from worker.account.views import View
from worker.understanding.llm_reading import LlmReading

MAX_QUESTION_LENGTH = 2000
_MAX_PROSE_LENGTH = 8000


class _Arguments(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class LookupOrder(_Arguments):
    """Read-only. Look up one of the sender's orders or invoices, or list their latest."""

    order_id: str | None = None


class LookupPolicy(_Arguments):
    """Read-only. Search the help centre. Returns procedures, and passages that may or may not answer."""

    question: str = Field(default="", description="A short query, in the words that an article would use.")
    article: str | None = Field(default=None, description="Instead of a query: an article to read in full.")

    @model_validator(mode="after")
    def _asks_something(self) -> "LookupPolicy":
        if not (self.question.strip() or self.article):
            raise ValueError("give a question or an article")
        return self


class ProseSentence(_Arguments):
    text: str = Field(max_length=_MAX_PROSE_LENGTH)
    cites: list[str] = []


def _as_sentences(prose: Any) -> Any:
    return [{"text": prose}] if isinstance(prose, str) else prose or []


class DraftReply(_Arguments):
    """Choose the answer. Code adds the greeting, links, order statuses and refund quotes."""

    parts: list[str] = Field(default=[], description="`evidence` of the passages that answer, best first.")
    prose: Annotated[list[ProseSentence], BeforeValidator(_as_sentences)] = Field(
        default=[],
        description="The answer in your own words: one entry a sentence or step, citing `evidence`.",
    )
    views: list[View] = Field(default=[], description="Facts from the sender's own billing records.")
    unanswered: list[str] = Field(default=[], description="The customer's questions that these leave open.")
    for_reviewer: bool = Field(default=False, description="Send none of it: a person finishes this draft.")
    ask_customer: bool = Field(default=False, description="Ask which of the `parts` they mean, instead.")


class RequestApproval(_Arguments):
    """Pass the ticket to a person, or propose a procedure. It does nothing, and always answers `pending`."""

    kind: Literal[ApprovalKind, "procedure"]
    reason: str = ""
    procedure: str = Field(default="", description="Its name, for the kind `procedure`.")
    arguments: dict[str, Any] = {}


class SubmitDecision(_Arguments, LlmReading):
    """Close the ticket. Call this exactly once, last."""

    intent: Intent
    priority: Priority
    requires_approval: bool
    evidence: list[str] = Field(default=[], description="Leave it out if you called `draft_reply`.")
    summary: str = Field(
        default="", description="For a reviewer, two lines: what they want, and what is open."
    )


TOOLS: dict[str, type[BaseModel]] = {
    "lookup_order": LookupOrder,
    "lookup_policy": LookupPolicy,
    "draft_reply": DraftReply,
    "request_approval": RequestApproval,
}
READ_ONLY = frozenset({"lookup_order", "lookup_policy"})
CLOSE = "submit_decision"
