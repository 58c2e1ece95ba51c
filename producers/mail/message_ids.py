"""Our own Message-IDs. Each holds a reply's reference, which leads back to its thread."""

import re

OUR_ID_HEADER = "X-Support-Copilot-ID"
"""Repeats the Message-ID, which some outgoing servers replace."""

_OURS = re.compile(r"<copilot\.([0-9a-f]+)@")
_RETURNED = re.compile(
    rb"^(?:message|x-support-copilot)-id:\s{0,9}<copilot\.([0-9a-f]{1,64})@", re.IGNORECASE | re.MULTILINE
)
# A notice of delay is a bounce too, and says "Action: delayed".
_GAVE_UP = re.compile(rb"^(action: ?failed|x-failed-recipients:)", re.IGNORECASE | re.MULTILINE)


def message_id_for(reference: str, own_address: str) -> str:
    return f"<copilot.{reference}@{own_address.rpartition('@')[2]}>"


def reference_in(message_id: str) -> str | None:
    found = _OURS.match(message_id)
    return found[1] if found else None


def bounced_reference(bounce: bytes) -> str | None:
    """The reply that a bounce says was not delivered."""
    found = _GAVE_UP.search(bounce) and _RETURNED.search(bounce)
    return found[1].decode() if found else None
