"""The page behind an offer's link. Its button is the customer's consent, and proves their address."""

from dataclasses import replace

from sqlalchemy import Connection

from infra.actions.consent import ConsentRefused, SignedLink
from infra.actions.links import LinkState, OfferPage, linked_offer
from infra.actions.model import Action
from infra.actions.offers import action_offered
from infra.conversations.parts import Offer
from infra.store.conversation import lock_thread
from infra.store.records import pending_records
from worker.actions.kinds import KINDS
from worker.actions.mechanism import agree
from worker.actions.procedure import answered
from worker.actions.record_source import Outside, RecordSource
from worker.review.settlements import holding_records
from worker.threads.announcing import announce
from worker.threads.revisions import thread_context


class WorkerOfferLinks:
    def __init__(self, source: RecordSource) -> None:
        self._source, self._store = source, source.store

    def show(self, token: str) -> OfferPage:
        with self._store.read() as connection:
            return self._page(connection, linked_offer(connection, token))

    def confirm(self, token: str) -> OfferPage:
        with self._store.read() as connection:
            found = linked_offer(connection, token)
            if found is None or self._page(connection, found).state != "open":
                return self._page(connection, found)
            action = action_offered(connection, found[1])
        outside = self._source.ask(action)
        outside = replace(outside, lookups=answered(outside.lookups))
        with self._store.write() as connection:
            if linked_offer(connection, token) is None:
                return self._page(connection, None)  # erased meanwhile
            lock_thread(connection, found[0])
            if action:
                self._source.locked(connection, action, outside)  # another thread can change a refund
            page, action = self._page(connection, found), action_offered(connection, found[1])
            if page.state != "open" or action is None:
                return page
            return self._page(connection, found, self._agree(connection, found[0], action, outside))

    def _agree(self, connection: Connection, thread_id: str, action: Action, outside: Outside) -> LinkState:
        records = self._source.locked(connection, action, outside)
        doubts = [doubt.note for doubt in KINDS[action.kind].check(action, records).doubts]
        if records.stored.security_pending:
            doubts.append("The address has a security record pending.")
        elif holding_records(connection, thread_id):
            doubts.append("A person has the thread.")
        pressed = f"The customer confirmed {_name_of(action)} on its page."
        try:
            action = agree(connection, action, SignedLink(), records, thread_id, doubted=bool(doubts))
        except ConsentRefused as refusal:
            doubts = [str(refusal)]
        if action.state == "waiting":
            note = " ".join([pressed, *doubts])
            if not any(note in record.notes for record in pending_records(connection, action.thread_id)):
                announce(connection, action, records, note)
            return "with_person"
        if action.state == "done":
            announce(
                connection,
                action.but(thread_id=thread_id),
                self._source.locked(connection, action, outside),
                None,
            )
        return "confirmed"

    def _page(
        self, connection: Connection, found: tuple[str, Offer] | None, state: LinkState | None = None
    ) -> OfferPage:
        policy = self._source.policy.on(self._store.now().date())
        if found is None:
            return OfferPage("unknown", "en", policy.say("en", "page_unknown"), "")
        thread_id, offer = found
        language = thread_context(connection, thread_id).language or "en"
        state = state or self._state(connection, offer)
        heading = policy.say(language, f"page_{state}")
        if state != "open":
            return OfferPage(state, language, heading, "")
        return OfferPage(state, language, heading, offer.text, policy.say(language, "page_button"))

    def _state(self, connection: Connection, offer: Offer) -> LinkState:
        action, now = action_offered(connection, offer), self._store.now()
        if action is None:
            return "replaced"
        if action.as_of(now).waits_for("customer"):
            return "open"
        if "customer" in action.consents and action.state != "closed":
            return "used"
        lapsed = action.expires_at and action.expires_at < min(now, action.finished_at or now)
        return "expired" if lapsed else "replaced"


def _name_of(action: Action) -> str:
    return f"RF-{action.refund_id}" if action.refund_id else action.action_id
