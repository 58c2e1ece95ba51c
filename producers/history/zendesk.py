"""Solved tickets and macros from Zendesk's API."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from infra.conversations.past import PastTicket
from infra.tabular.rows import BadRow
from producers.channels import ChannelFailure
from producers.history.canned import Canned
from producers.history.rows import PastRow
from producers.history.zendesk_tickets import past_ticket
from producers.intake.html_bodies import exported_text
from producers.mail.html_text import html_to_text
from producers.zendesk.api import Macro, NotInZendesk, ZendeskApi
from producers.zendesk.conversation import Conversation

_TRIES = 6
_LONGEST_WAIT = 120

T = TypeVar("T")


class ZendeskHistory:
    """Waits out rate limits and short outages. Raises ChannelFailure."""

    def __init__(self, api: ZendeskApi, tell: Callable[[str], None]) -> None:
        self._api, self._tell = api, tell

    def solved(self, is_stored: Callable[[str], bool]) -> Iterator[PastRow | BadRow]:
        """Comments take a call for each ticket, so those that are stored are not fetched again."""
        cursor = None
        while True:
            numbers, cursor = self._patiently(partial(self._api.solved_tickets, cursor))
            for number in numbers:
                if not is_stored(f"ZD-{number}"):
                    try:
                        yield PastRow("Zendesk", number, self.ticket(number))
                    except ValueError as error:
                        yield BadRow("Zendesk", number, str(error))
            if not cursor:
                return

    def ticket(self, number: int) -> PastTicket:
        """Raises ValueError."""
        try:
            conversation: Conversation = self._patiently(partial(self._api.conversation, number))
        except NotInZendesk as failure:
            raise ValueError(str(failure)) from None
        return past_ticket(conversation)

    def macros(self) -> Iterator[Canned]:
        """The active ones that the whole team shares, and that write a public reply."""
        for macro in self._patiently(self._api.macros):
            is_personal = macro.restriction is not None and macro.restriction.get("type") == "User"
            if macro.active and not is_personal and (text := _public_text(macro)):
                # "Billing::Refund time" is a macro in a folder.
                yield Canned(macro.title.replace("::", ": "), text)

    def _patiently(self, call: Callable[[], T]) -> T:
        for tries in range(1, _TRIES):
            try:
                return call()
            except ChannelFailure as failure:
                if not failure.transient:
                    raise
                seconds = min(failure.retry_after or 2**tries, _LONGEST_WAIT)
                self._tell(f"{failure} Trying again in {seconds:.0f} s.")
                time.sleep(seconds)
        return call()


def _public_text(macro: Macro) -> str:
    values = {action.field: action.value for action in macro.actions}
    if str(values.get("comment_mode_is_public")).lower() == "false":
        return ""
    if isinstance(rich := values.get("comment_value_html"), str):
        return html_to_text(rich)
    # With a channel, the value is a list that ends in the text.
    plain = values.get("comment_value")
    text = plain[-1] if isinstance(plain, list) and plain else plain
    return exported_text(text) if isinstance(text, str) else ""
