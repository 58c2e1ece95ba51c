"""The named messages that services exchange. The part before the dot is the queue."""

TICKETS = "tickets"
APPROVALS = "approvals"
DELIVERIES = "deliveries"
QUEUES = (TICKETS, APPROVALS, DELIVERIES)

INGEST_TICKET = "tickets.ingest"
"""Public, and the only message that carries data: a gateway sends it with a `ticket` argument."""
TRIAGE_TICKET = "tickets.triage"
"""Subject: a ticket id."""
RESUME_TICKET = "tickets.resume"
"""Subject: an approval id."""
TELL_REPORTER = "tickets.tell_reporter"
"""Subject: an outage's id, and `notice` or `all_clear`. The lane is the reporter's thread."""
ANNOUNCE_OUTAGE = "approvals.announce_outage"
"""Subject: an outage's id and the occasion."""
OPEN_APPROVAL = "approvals.open"
"""Subject: an approval id."""
PLAN_REPLY = "deliveries.plan"
"""Subject: the row id of a decision whose ticket came through a channel."""
RUN_ACTION = "deliveries.run_action"
"""Subject: the row id of an action that has every consent it needs."""
SETTLE_CHARGE = "deliveries.settle_charge"
"""Subject: a Stripe charge's id."""


def queue_of(task: str) -> str:
    return task.partition(".")[0]


def wake_task(queue: str) -> str:
    """The Celery task that makes a worker claim the queue's most urgent job."""
    return f"{queue}.work"
