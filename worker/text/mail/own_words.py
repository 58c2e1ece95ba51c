"""Parts what the customer wrote from everything else in a mail."""

from collections.abc import Sequence
from dataclasses import dataclass

from worker.text.mail.courtesies import split_signature
from worker.text.mail.notices import without_boilerplate, without_listed
from worker.text.mail.quotes import History, new_subject, split_body
from worker.text.plain import plain


@dataclass(frozen=True)
class Separated:
    """A message as plain text. Only boilerplate and what the thread has seen are in none of its parts."""

    topic: str = ""
    """The subject, unless the thread has had it."""
    body: str = ""
    """What the customer typed, with their greeting, their sign-off and any postscript."""
    quoted: str = ""
    """Quoted or forwarded text that the thread has not seen."""
    signature: str = ""
    """Names, addresses and slogans. They ask for nothing, but the safety floor reads them."""
    first_name: str | None = None

    @property
    def own_words(self) -> str:
        return "\n".join(filter(None, (self.topic, self.body)))

    @property
    def other(self) -> str:
        """What the safety floor must read besides the customer's own words."""
        return "\n\n".join(filter(None, (self.signature, self.quoted)))


def separate(
    subject: str,
    body: str,
    known_texts: Sequence[str] = (),
    boilerplate: str = "",
    opens_thread: bool = False,
    our_wording: tuple[str, ...] = (),
) -> Separated:
    """Part a message, in time linear in its length.

    `known_texts` is what the thread has seen, and `boilerplate` what the operator lists as such.
    `our_wording` is what our replies are made of.
    """
    history = History(known_texts, our_wording)
    typed, quoted = split_body(without_listed(plain(body), boilerplate), history)
    # A new line below a signature may be a condition on a yes, but a first mail agrees to nothing.
    signed = split_signature(without_boilerplate(typed), lambda line: opens_thread or history.has(line))
    topic = new_subject(plain(subject), history)
    return Separated(topic, signed.message, quoted, signed.signature, signed.first_name)
