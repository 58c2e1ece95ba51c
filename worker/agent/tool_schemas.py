"""The four tools and the structured close, as a model sees them. Each docstring is its description."""

from pydantic import BaseModel, ConfigDict, Field

from infra.contracts import ApprovalKind, Intent, Priority

MAX_QUESTION_LENGTH = 2000
_MAX_PROSE_LENGTH = 8000


class _Arguments(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class LookupOrder(_Arguments):
    """Read-only. Look up one of the sender's orders, or list their latest. Nobody else's can be seen."""

    order_id: str | None = Field(default=None, description="Leave out to list the sender's latest orders.")


class LookupPolicy(_Arguments):
    """Read-only. Find the policy clauses nearest in meaning to a question."""

    question: str = Field(min_length=1)


class DraftReply(_Arguments):
    """Choose and order the parts of the reply. Refund quotes and holding texts are added for you."""

    parts: list[str] = Field(default=[], description="`evidence` values from your lookups, in reply order.")
    prose: str | None = Field(
        default=None,
        max_length=_MAX_PROSE_LENGTH,
        description="Your own wording, as a suggestion for reviewers.",
    )


class RequestApproval(_Arguments):
    """Open a pending record for a person. It always answers `pending`: only a person can approve."""

    kind: ApprovalKind
    reason: str = Field(default="", description="One sentence for the reviewer.")


class SubmitDecision(_Arguments):
    """Close the ticket. Call this exactly once, last."""

    intent: Intent
    priority: Priority
    requires_approval: bool
    evidence: list[str] = Field(default=[], description="`evidence` values from your lookups.")


TOOLS: dict[str, type[BaseModel]] = {
    "lookup_order": LookupOrder,
    "lookup_policy": LookupPolicy,
    "draft_reply": DraftReply,
    "request_approval": RequestApproval,
}
READ_ONLY = frozenset({"lookup_order", "lookup_policy"})
CLOSE = "submit_decision"
