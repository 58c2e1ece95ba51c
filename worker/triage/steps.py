"""One ticket, from its claimed job to its first decision."""

import logging
from dataclasses import replace

from infra.observability.spans import span
from infra.queues import outbox
from infra.queues.outbox import Job
from infra.store.usage import BUDGET_SPENT
from worker.agent.gathering import Gathered, gather
from worker.agent.models.base import Model
from worker.agent.models.meter import Meter
from worker.agent.proposals import Proposals
from worker.gate.decide import decide, give_up
from worker.gate.input import GateInput
from worker.gate.risks import silence
from worker.gate.ruling import Ruling
from worker.knowledge.library import Library
from worker.procedures.proposal import Calls
from worker.triage.composing import compose
from worker.triage.deps import WorkerDeps
from worker.triage.loading import LoadedTicket, load_ticket_in_thread, lock_stored_facts, look_up_offers
from worker.triage.outages.joining import find_group, see_to_notice
from worker.triage.outages.reports import read_report
from worker.triage.recording import record
from worker.understanding.reader import Reader

log = logging.getLogger(__name__)

MAX_CRASHES = 3
MAX_RETRIES = 2
_LONGEST_RETRY_AFTER = 120


class _TryAgain(Exception):
    """Rolls the commit back, because the ticket would only go to a person for a failure that may pass."""


def triage(deps: WorkerDeps, job: Job) -> None:
    with span("triage") as attributes:
        attributes |= {"ticket.id": job.subject, "ticket.retries": job.retries}
        if ruling := _five_steps(deps, job):
            log.info("Decided", extra={"ticket_id": job.subject, "outcome": ruling.outcome})
            attributes |= {"ticket.outcome": ruling.outcome, "ticket.reasons": " ".join(ruling.reasons)}


def _five_steps(deps: WorkerDeps, job: Job) -> Ruling | None:
    """Understand, gather, decide, compose, record. The last three share one transaction.

    Returns None if the ticket is put off for another try.
    """
    crashed = job.crashes > MAX_CRASHES
    loaded = load_ticket_in_thread(deps, job, with_orders=not crashed)
    gathered, over_budget = (Gathered(), False) if crashed else _metered(deps, job, loaded)
    facts, choices = gathered.understanding.facts, gathered.choices
    loaded.read_orders_for_rules(facts, choices)
    lookups = look_up_offers(deps, loaded) if facts.stance == "confirm" else {}
    report = read_report(deps, loaded.ticket, gathered)
    try:
        with deps.store.write() as connection:
            outbox.finish(connection, job)
            stored, pending = lock_stored_facts(
                deps, connection, loaded, facts, bool(choices.views or choices.proposals)
            )
            member = find_group(deps.store, connection, loaded, facts, report, deps.reader.encoder)
            stored.lookups, stored.outage = lookups, member.fact if member else None
            given = GateInput(loaded.envelope, facts, gathered.choices, stored, loaded.policy)
            ruling = give_up(given) if crashed else decide(given)
            if job.retries < MAX_RETRIES and _worth_another_try(gathered, ruling):
                raise _TryAgain
            if over_budget and gathered.run.transcript.entries:
                ruling = replace(ruling, reasons=[*ruling.reasons, BUDGET_SPENT])
            reply = compose(given, ruling, gathered)
            record(connection, loaded, gathered, given, ruling, reply, pending)
            if member:
                see_to_notice(connection, member, ruling, stored.now)
    except _TryAgain:
        _put_off(deps, job, gathered)
        return None
    return ruling


def understand_and_gather(
    loaded: LoadedTicket,
    reader: Reader,
    library: Library,
    model: Model,
    calls: Calls | None,
    prose: bool = False,
) -> Gathered:
    understanding = loaded.understand(reader)
    if silence(understanding.facts):
        return Gathered(understanding, model=model.name)
    brief, records = (
        loaded.brief(understanding, prose=prose),
        loaded.own_records(understanding.facts.language),
    )
    email = None if loaded.ticket.arrival.customer_unknown else loaded.ticket.customer_email
    proposals = Proposals(loaded.policy, reader.encoder, calls, email)
    return gather(model, brief, records, proposals, library, loaded.policy)


def _metered(deps: WorkerDeps, job: Job, loaded: LoadedTicket) -> tuple[Gathered, bool]:
    """The first two steps, with the model's calls counted. Also says whether the day's budget was spent."""
    meter = Meter(deps.model, deps.store, job)
    over_budget = meter.is_past(deps.daily_tokens)
    with meter.counting(over_budget=over_budget) as model:
        gathered = understand_and_gather(
            loaded, deps.reader, deps.library, model, deps.procedure_calls, deps.allow_prose
        )
    return replace(gathered, run=meter.with_all_attempts(gathered.run)), over_budget


def _worth_another_try(gathered: Gathered, ruling: Ruling) -> bool:
    reasons, error = {hold.reason for hold in ruling.holds}, gathered.run.error
    # A ticket that needs a person anyway does not wait for the model. Only a P0 outranks missing orders.
    is_down = bool(reasons & {"orders_unavailable", "lookup_unavailable"})
    needs_orders = is_down and not reasons & {"account_security", "outage"}
    return needs_orders or bool(error and error.transient and reasons == {"model_failed"})


def _put_off(deps: WorkerDeps, job: Job, gathered: Gathered) -> None:
    error = gathered.run.error
    asked_to_wait = min(error.retry_after, _LONGEST_RETRY_AFTER) if error else 0
    with deps.store.write() as connection:
        outbox.retry(connection, job, deps.consumer.next_try(job.retries, asked_to_wait))
    cause = gathered.choices.failure or "orders_unavailable"
    log.warning("Will try the ticket again", extra={"ticket_id": job.subject, "cause": cause})
