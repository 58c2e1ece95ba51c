"""The page behind "Did this help?". A no gives the conversation to a person."""

from sqlalchemy import Connection, select

from infra.contracts.fields import storable
from infra.outcomes.ratings import RatingPage, linked_decision
from infra.privacy.masking import mask_secrets
from infra.store import Store
from infra.store.conversation import StoredDecision, lock_thread, thread_tickets
from infra.store.outcome_tables import ratings
from infra.store.outcomes import mark_changed
from infra.store.state import upsert
from worker.actions.handover import handover_for
from worker.actions.stored_facts import Records, StoredFacts
from worker.policy.live import LivePolicy
from worker.threads.announcing import record_with
from worker.threads.pending_records import put_on_record


class WorkerRatingLinks:
    def __init__(self, store: Store, policy: LivePolicy) -> None:
        self._store, self._policy = store, policy

    def show(self, token: str) -> RatingPage:
        with self._store.read() as connection:
            return self._page(connection, linked_decision(connection, token), asking=True)

    def rate(self, token: str, helped: bool, comment: str) -> RatingPage:
        """A yes can still become a no. A no stands, since a person has it by then."""
        if (page := self.show(token)).state != "open":
            return page
        with self._store.write() as connection:
            if decision := linked_decision(connection, token):
                lock_thread(connection, decision.thread_id)
            if decision and _rating(connection, decision) is not False:
                self._save(connection, decision, helped, mask_secrets(str(storable(comment)).strip()))
            return self._page(connection, decision, asking=False)

    def _save(self, connection: Connection, decision: StoredDecision, helped: bool, comment: str) -> None:
        now, thread_id = self._store.now(), decision.thread_id
        said = {"helped": helped, "comment": comment, "rated_at": now}
        row = upsert(connection, ratings).values(decision_id=decision.id, thread_id=thread_id, **said)
        again = {"comment": comment or ratings.c.comment} if helped else said
        connection.execute(row.on_conflict_do_update(index_elements=["decision_id"], set_=again))
        mark_changed(connection, thread_id)
        if not helped:
            ticket = next(t for t in thread_tickets(connection, thread_id) if t.id == decision.ticket_id)
            note = "The customer answered no to “Did this help?”" + (f": “{comment}”" if comment else "")
            known = Records(StoredFacts(now=now), self._policy.on(now.date()))
            record = record_with(connection, ticket, known, "not_helped", note, like=decision)
            put_on_record(connection, handover_for(record), record)

    def _page(self, connection: Connection, decision: StoredDecision | None, asking: bool) -> RatingPage:
        policy = self._policy.on(self._store.now().date())
        if decision is None:
            return RatingPage("unknown", "en", policy.say("en", "page_unknown"))
        language = decision.language or "en"
        if _rating(connection, decision) is False:
            return RatingPage("with_person", language, policy.say(language, "page_with_person"))
        if not asking:
            return RatingPage("helped", language, policy.say(language, "rating_thanks"))
        labels = {name: policy.say(language, f"rating_{name}") for name in ("yes", "no", "comment")}
        return RatingPage("open", language, policy.say(language, "rating_question"), labels)


def _rating(connection: Connection, decision: StoredDecision) -> bool | None:
    helped: bool | None = connection.scalar(
        select(ratings.c.helped).where(ratings.c.decision_id == decision.id)
    )
    return helped
