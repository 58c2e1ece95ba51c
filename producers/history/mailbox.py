"""Past tickets from a mailbox that holds both what customers wrote and what the team answered."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile

from infra.contracts.fields import storable
from infra.contracts.ticket import MAX_BODY_LENGTH, MAX_SUBJECT_LENGTH
from infra.conversations.past import PastTicket, Said
from infra.tabular.rows import BadRow, UnreadableFile
from producers.history.rows import PastRow
from producers.intake.accepting import digest
from producers.mail.customers import OurSide, find_customer
from producers.mail.mailbox_files import read_mail_file
from producers.mail.parsing import Mail, UnreadableMail, parse_mail

_TOLD_EVERY = 5000


@dataclass(frozen=True)
class _Filed:
    line: int
    mail: Mail
    at: datetime


class _Threads:
    """Joins mails that name one another, in whatever order they come."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def join(self, names: Sequence[str]) -> int:
        first, *others = (self.root(hash(name)) for name in names)
        self._parents.update((other, first) for other in others if other != first)
        return first

    def root(self, key: int) -> int:
        trail = []
        while key in self._parents:
            trail.append(key)
            key = self._parents[key]
        self._parents.update(dict.fromkeys(trail, key))
        return key


def read_past_mail(
    path: Path, team: Sequence[str], tell: Callable[[str], None]
) -> Iterator[PastRow | BadRow]:
    """`team` has addresses and @domains. With none, the address on most mails is the team's."""
    threads, places = _Threads(), []
    addresses: Counter[str] = Counter()
    # A thread's mails lie anywhere in the file, which may be larger than the memory.
    with TemporaryFile() as parsed:
        for count, (line, raw) in enumerate(read_mail_file(path), start=1):
            if count % _TOLD_EVERY == 0:
                tell(f"Read {count:,} mails.")
            try:
                mail = parse_mail(raw)
            except UnreadableMail as error:
                yield BadRow(str(path), line, error.cause)
                continue
            if mail.machine or mail.our_reference:
                continue
            if not (mail.sender and mail.date):
                yield BadRow(str(path), line, f"it has no usable {'Date' if mail.sender else 'From'} header")
                continue
            addresses.update({mail.sender, *mail.recipients})
            names = [*mail.references, *filter(None, [mail.in_reply_to]), mail.message_id]
            places.append((threads.join(names), parsed.tell()))
            pickle.dump(_Filed(line, replace(mail, files=()), mail.date), parsed)
        sides = _Sides(team or _guessed_team(path, addresses, tell))
        by_thread = defaultdict(list)
        for key, place in places:
            by_thread[threads.root(key)].append(place)

        def filed_at(place: int) -> _Filed:
            parsed.seek(place)
            filed: _Filed = pickle.load(parsed)
            return filed

        for thread in by_thread.values():
            copies = {each.mail.message_id: each for each in map(filed_at, thread)}
            yield from sides.tickets(str(path), sorted(copies.values(), key=lambda each: each.at))


def _guessed_team(path: Path, addresses: Counter[str], tell: Callable[[str], None]) -> list[str]:
    commonest = addresses.most_common(2)
    if len(commonest) < 2 or commonest[0][1] == commonest[1][1]:
        raise UnreadableFile(f"{path}: cannot tell which side is the team; name it with --team ADDRESS")
    tell(f"Taking {commonest[0][0]} and its colleagues for the team. If that is wrong, use --team ADDRESS.")
    return [commonest[0][0]]


class _Sides:
    def __init__(self, team: Sequence[str]) -> None:
        self._ours = [OurSide(name.lower()) for name in team]

    def is_team(self, address: str | None) -> bool:
        return any(side.includes(address) for side in self._ours)

    def tickets(self, file: str, thread: Sequence[_Filed]) -> Iterator[PastRow]:
        """One for each customer who wrote. What the team did not address to them is a private note."""
        openings: dict[str, tuple[_Filed, str]] = {}
        said: dict[str, list[Said]] = defaultdict(list)
        for filed in thread:
            mail = filed.mail
            told = [each for each in mail.recipients if each in openings]
            if self.is_team(mail.sender) and told:
                if not mail.auto_header:
                    reply = Said(
                        "staff", _text(mail.body), filed.at, _text(mail.names.get(mail.sender or "", ""))
                    )
                    said[told[0]].append(reply)
                continue
            customer = find_customer(mail, self._ours[0], lambda _: False)
            # A web form opens a thread from the team's own address. Later, such mail is between colleagues.
            is_outside = not self.is_team(mail.sender) or (
                not openings and all(map(self.is_team, mail.recipients))
            )
            if customer.address and is_outside and not self.is_team(customer.address):
                openings.setdefault(customer.address, (filed, customer.subject))
                name = _text(mail.names.get(customer.address, "")) or None
                said[customer.address].append(Said("customer", _text(customer.body), filed.at, name))
        for address, (first, subject) in openings.items():
            ticket_id = f"M-{digest(first.mail.message_id, address)[:16]}"
            past = PastTicket(ticket_id, address, _text(subject)[:MAX_SUBJECT_LENGTH], tuple(said[address]))
            yield PastRow(file, first.line, past)


def _text(text: str) -> str:
    return str(storable(text[:MAX_BODY_LENGTH])).strip()
