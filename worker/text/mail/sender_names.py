"""The first name in the name beside a sender's address, if that is plainly a person's."""

import re
import unicodedata

from worker.languages import phrases

_WORD = r"[A-Za-zÀ-ÖØ-öø-ž]{1,20}"
_NAME_PART = re.compile(rf"{_WORD}(?:['’-]{_WORD}){{0,2}}\.?")
# "Ana Ruiz (Acme)", "Ana Ruiz | Acme", "'Ana Ruiz' via Help"
_AFTER_THE_NAME = re.compile(r" ?[(\[|].*| (?:[-–—@]|via|at|from) .*")
_LETTERS_AFTER = re.compile(r",? (?:Jr|Sr|II|III|Ph\.?D|MD|MBA|CPA|Esq)\.?$")
_MOST_WORDS = 5


def first_name_of(display_name: str | None, address: str | None) -> str | None:
    """None in any doubt: "Hello," is never wrong, and "Hello Accounts," is."""
    name = _LETTERS_AFTER.sub("", _AFTER_THE_NAME.sub("", display_name or "")).strip("\"' ")
    family, _, given = name.rpartition(",")
    if title := phrases("courtesies.title").match(given := given.strip()):
        given = given[title.end() :]
    words = [*given.split(), *family.split()]
    if not 0 < len(words) <= _MOST_WORDS or not all(map(_NAME_PART.fullmatch, words)):
        return None
    if _names_no_person(" ".join(words)) or (title and len(words) == 1):
        return None
    if len(words) > 1 and words[0].isupper() and len(words[0]) > 3 and words[-1].istitle():
        words.reverse()  # "RUIZ Ana"
    first = words[0]
    if len(first) < 2 or first.endswith(".") or (first.isupper() and len(first) < 4 and not name.isupper()):
        return None
    if not re.search("[aeiouy]", _bare(first)) or not _fits(words, address or ""):
        return None
    return first.title() if first.islower() or first.isupper() else first


def _names_no_person(text: str) -> bool:
    lists = ("not_a_person", "not_a_name", "job_title", "company", "mishap")
    return any(phrases(f"courtesies.{name}").search(text) for name in lists)


def _fits(words: list[str], address: str) -> bool:
    """A firm's name looks like a person's, so the address has to agree, or at least not object."""
    mailbox, _, domain = address.partition("@")
    first, *others = map(_bare, words)
    is_the_firm = "".join([first, *others[:1]]) in _bare(domain) or first in re.split("[.-]", domain)
    mailbox_words = [_bare(word) for word in re.split(r"[._+\d]+", mailbox)]
    if first in mailbox_words:
        return bool(others) or not is_the_firm
    if not others or is_the_firm:
        return False
    if any(len(word) > 2 and word in _bare(mailbox) for word in (first, *others)):
        return True
    return words[0][0].isupper() and not _names_no_person(" ".join(mailbox_words))


def _bare(text: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text.lower()))
