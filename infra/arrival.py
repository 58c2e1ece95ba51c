"""What our own side knows about how a ticket came in. Of this, a sender chooses only names."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator

_LONGEST_NAME = 200


class Arrival(BaseModel):
    model_config = ConfigDict(frozen=True)

    channel: str | None = None
    """The channel that carries the reply back. None when the gateway sends replies itself."""
    route: dict[str, JsonValue] = Field(default_factory=dict)
    """What that channel needs in order to reply, such as a Message-ID. Only the channel reads it."""
    outside_id: str | None = None
    """What the channel calls the message."""
    from_file: bool = False
    """A row that someone submitted, and so no sign that a gateway works."""
    machine: Literal["bounce", "auto_reply", "own_mail", "bulk_mail"] | None = None
    """Set when the channel is sure that no person wrote it."""
    auto_header: bool = False
    """It carries an automatic-mail header. Web forms do too, so this alone silences nothing."""
    customer_unknown: bool = False
    """It speaks for someone whom we cannot safely name or answer, so no order is shown and no money moves."""
    attachments: tuple[str, ...] = ()
    """File names. No rule or model reads their content."""
    sender_name: str | None = None
    """The whole name beside the customer's address. Anyone can claim any, so no rule or model reads it."""

    @field_validator("sender_name")
    @classmethod
    def _one_short_line(cls, name: str | None) -> str | None:
        visible = "".join(filter(str.isprintable, " ".join((name or "")[:_LONGEST_NAME].split())))
        return visible.strip("\"' ") or None
