"""A customer's message, as a gateway hands it over."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from infra.contracts.fields import Email, Identifier, Moment, display_name, storable

MAX_BODY_LENGTH = 200_000
MAX_SUBJECT_LENGTH = 2_000
_TEXT_FIELDS = ("body", "subject")


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


class Ticket(BaseModel):
    """Only `body` is required. Unknown keys are kept in `metadata`, which no model or rule reads."""

    model_config = ConfigDict(frozen=True)

    ticket_id: Identifier = Field(default="", description="Derived from the content when missing.")
    customer_email: Email | None = None
    subject: str = Field(default="", max_length=MAX_SUBJECT_LENGTH)
    body: str = Field(max_length=MAX_BODY_LENGTH, description="May be empty.")
    thread_id: Identifier | None = Field(default=None, description="Defaults to the ticket's id.")
    received_at: Moment = Field(
        default_factory=lambda: datetime.now(UTC), description="UTC if it has no zone."
    )
    sender_verified: bool = Field(default=True, description="Whether the caller vouches for the sender.")
    metadata: dict[str, Any] = Field(default_factory=dict)
    _display_name: str | None = PrivateAttr(default=None)

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given: Any = storable(data)
        fields = {
            name: value
            for name, value in given.items()
            if name in cls.model_fields and value is not None and (value != "" or name in _TEXT_FIELDS)
        }
        metadata = fields.get("metadata", {})
        fields["metadata"] = {
            **(metadata if isinstance(metadata, dict) else {"metadata": metadata}),
            **{str(name): value for name, value in given.items() if name not in cls.model_fields},
        }
        return fields

    @model_validator(mode="after")
    def _derive_id(self) -> "Ticket":
        if not self.ticket_id:
            # A time that the sender gave tells two identical messages apart; one that we made up must not.
            when = self.received_at if "received_at" in self.model_fields_set else None
            object.__setattr__(self, "ticket_id", f"T-{_digest(self.fingerprint, when, self.metadata)[:16]}")
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _keep_display_name(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        ticket = validate(data)
        if isinstance(data, dict):
            ticket._display_name = display_name(data.get("customer_email"))
        return ticket

    @property
    def display_name(self) -> str | None:
        """The name that `customer_email` came with. It is no part of the content or the id."""
        return self._display_name

    @property
    def fingerprint(self) -> str:
        """What tells a repeat from a conflict. Times and metadata may differ between a gateway's retries."""
        thread = None if self.thread_id == self.ticket_id else self.thread_id
        return _digest(self.customer_email, self.subject, self.body, thread)
