"""Messages that get no reply, and no model call."""

from infra.arrival import Arrival
from worker.understanding.findings import Screen


def silence(screen: Screen, arrival: Arrival) -> str | None:
    """The reason to stay silent, if there is one."""
    if arrival.machine in ("bounce", "own_mail"):
        return arrival.machine
    if screen.meaning.security:
        return None
    if arrival.machine or screen.found.auto_reply:
        # A request for money is never dropped on the strength of a header.
        return None if screen.meaning.wants_refund and not screen.found.auto_reply else "auto_reply"
    return "thanks" if screen.found.thanks_only and not arrival.attachments else None
