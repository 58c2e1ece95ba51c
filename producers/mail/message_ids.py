"""Reads Message-IDs, and makes ours, which hold the reference that leads back to a reply."""

import hashlib
import re

OUR_ID_HEADER = "X-Support-Copilot-ID"
"""Repeats the Message-ID, which some outgoing servers replace."""

_ID_CHARACTERS = r"[!-;=?-~]{1,900}"
DERIVED_ENDING = "@support-copilot.invalid>"
_OURS = re.compile(r"<copilot\.([0-9a-f]+)@")
_RETURNED = re.compile(
    rb"^(?:message|x-support-copilot)-id:\s{0,9}<copilot\.([0-9a-f]{1,64})@", re.IGNORECASE | re.MULTILINE
)
# A notice of delay is a bounce too, and says "Action: delayed".
_GAVE_UP = re.compile(rb"^(action: ?failed|x-failed-recipients:)", re.IGNORECASE | re.MULTILINE)


def read_ids(header: str) -> tuple[str, ...]:
    """Printable ASCII only, so that each is safe to write into a reply's headers."""
    if "@" in header and re.fullmatch(_ID_CHARACTERS, header):
        return (f"<{header}>",)
    return tuple(dict.fromkeys(re.findall(f"<{_ID_CHARACTERS}>", "".join(header.split()))))


def derived_id(raw: bytes) -> str:
    # The same mail has CRLF over IMAP and LF in a file.
    digest = hashlib.sha256(raw.replace(b"\r\n", b"\n").strip()).hexdigest()
    return f"<{digest[:40]}{DERIVED_ENDING}"


def message_id_for(reference: str, own_address: str) -> str:
    return f"<copilot.{reference}@{own_address.rpartition('@')[2]}>"


def reference_in(message_id: str) -> str | None:
    found = _OURS.match(message_id)
    return found[1] if found else None


def bounced_reference(bounce: bytes) -> str | None:
    """The reply that a bounce says was not delivered."""
    found = _GAVE_UP.search(bounce) and _RETURNED.search(bounce)
    return found[1].decode() if found else None
