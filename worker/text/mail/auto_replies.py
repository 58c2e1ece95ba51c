"""Recognises out-of-office notes, acknowledgements, reactions and bounces that ask nothing of us."""

import re
from collections.abc import Sequence

from worker.languages import LANGUAGES, phrases
from worker.text.links import LINK
from worker.text.mail.courtesies import message_of
from worker.text.mail.notices import without_boilerplate
from worker.text.plain import UNSPACED

_LONGEST_NOTE = 6000
# A question mark, or the mark of an order id or an amount.
_REQUEST_SIGN = re.compile("[?\ue000\ue001]")


def has_automatic_subject(subject: str) -> bool:
    return _has_label(subject) or bool(phrases("auto_replies.bounce_subject").match(subject))


def is_auto_reply(subject: str, body: str, new_subject: str) -> bool:
    """`body` is the sender's own words, ids and amounts marked. `new_subject` is empty in a reply."""
    if len(body) > _LONGEST_NOTE:
        return False
    if phrases("auto_replies.bounce").search(body) or phrases("auto_replies.bounce_subject").match(subject):
        return "?" not in body and not phrases("auto_replies.own_voice").search(body)
    if _is_reaction(body):
        return True
    away = [language for language in LANGUAGES if phrases("auto_replies.away", language).search(body)]
    if _has_label(subject):
        return not _asks(without_boilerplate(body), away or LANGUAGES)
    if not away or not _keeps_to_note_words(body):
        return False
    return not _asks(f"{new_subject}\n{without_boilerplate(body)}", away)


def _has_label(subject: str) -> bool:
    """Whether it starts with "Automatic reply:" or the like."""
    label = re.split(r"(?<=:)|[\])】]| -|- |-$", re.sub(r"^\W+", "", subject[:200]))[0].strip()
    return any(map(phrases("auto_replies.subject").fullmatch, (label, label.rstrip(": "))))


def _is_reaction(body: str) -> bool:
    """An emoji, a name and the mail program's line, with nothing typed beside them."""
    found = phrases("auto_replies.reaction").search(body)
    if not found:
        return False
    rest = re.sub(rf"\[\w+\]|{LINK.pattern}", " ", f"{body[: found.start()]} {body[found.end() :]}")
    words = re.findall(r"\w+", rest)
    return len(words) <= 4 and not phrases("courtesies.message_word").search(rest)


def _asks(text: str, languages: Sequence[str]) -> bool:
    rest = phrases("auto_replies.usual").sub(" ", text)
    requests = (phrases("auto_replies.request", language) for language in {*languages, "en"})
    return bool(_REQUEST_SIGN.search(rest)) or any(request.search(rest) for request in requests)


def _keeps_to_note_words(body: str) -> bool:
    message = re.sub(r"(?<!\S)[^\s@/]*+[@/][!-~]*", " ", message_of(body)[:1500])
    is_known = phrases("auto_replies.note_word").fullmatch
    # Capitalised words are names, months and days.
    words = {word for word in re.findall(rf"(?:[^\W\d_{UNSPACED}]|')+", message) if word[0].islower()}
    odd_words = sum(not is_known(word) for word in words)
    odd_characters = sum(not is_known(sign) for sign in set(re.findall(f"[{UNSPACED}]", message)))
    return odd_words <= len(message) // 120 and odd_characters <= 3
