"""Takes the greeting and the signature off a mail, leaving anything that might be part of the message."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import filterfalse

from worker.languages import language_file, phrases, source
from worker.text.language import detect_language
from worker.text.mail.notices import without_boilerplate
from worker.text.plain import UNSPACED

_NAME = r"(?-i:[A-ZÀ-ÖØ-Þ][^\W\d]{0,20}\.?(?:[ '-][A-ZÀ-ÖØ-Þ][^\W\d]{0,20}\.?){0,2})"
_LINK = r"(?:https?://|www\.)[^\s>]+"
_CONTACT = re.compile(
    rf"(?<![\w.+-])[\w.+-]++@[\w.-]+|{_LINK}|\b[a-z-]+\.(?:com|io|org|net|example|co\.[a-z]{{2}})\b"
    r"|(?<![\w#-])\+?\(?\d[\d ()./-]{6,}|\[(?:cid|image|logo)[^\]]{0,80}\]"
)
_BETWEEN_SIGN_OFFS = re.compile(" ?[/|,] ?")
_RULE = re.compile(r"[-_=*~—]{2,}")
_PRICE = re.compile(r"[$€£¥] ?\d|\d ?[$€£¥]|\b(?:USD|EUR|GBP|CAD|AUD)\b")
_ORDER_ID = re.compile(r"[\ue000\ue001]|#\d{3}|\b[A-Za-z]{2,}[-_/]\d|\b[A-Z]{3}\d{2}")
# A question, money, an order's id, or the marks that stand for the last two.
_MESSAGE_SIGN = re.compile(rf"[?$€£¥]|{_ORDER_ID.pattern}")
_LONGEST_LINE = 200
_LONGEST_SIGNATURE = 30
_FEWEST_SLOGAN_WORDS = 3


@dataclass(frozen=True)
class Signed:
    """A mail's text, parted from its signature."""

    message: str
    signature: str = ""
    """Its names, addresses and slogans. Job titles and a mail app's line are in neither part."""
    first_name: str | None = None


@cache
def _pattern(template: str) -> re.Pattern[str]:
    """A regular expression in which `<sign_off>` stands for that list of courtesies."""
    filled = re.sub(r"(?<!P)<(\w+)>", lambda name: source(f"courtesies.{name[1]}"), template)
    return re.compile(filled, re.IGNORECASE)


def split_signature(text: str, is_standing: Callable[[str], bool] = lambda _: False) -> Signed:
    """Part plain text from its signature. A line below it that says something stays in the message.

    `is_standing` says whether a line can be taken for one that the sender puts under every mail.
    """
    lines = text.split("\n")
    lines[-2 * _LONGEST_SIGNATURE :] = filterfalse(_is_device, lines[-2 * _LONGEST_SIGNATURE :])
    start = _signature_start(lines)
    message, signature = lines[:start], []
    slogans = _slogans([line.strip() for line in lines[start:] if line.strip()], is_standing)
    for line in lines[start:]:
        if line.strip() not in slogans and _speaks(line.strip()):
            message.append(line)
        elif re.search(r"\w", line) and not _is_job_title(line):
            signature.append(line.strip())
    said = "\n".join(message).strip()
    name = _first_name(lines[start]) if start < len(lines) else _closing_name(said)
    return Signed(said, "\n".join(signature), name)


@lru_cache(maxsize=32)
def message_of(text: str) -> str:
    """What is left of plain text without its greeting, sign-off, signature and boilerplate."""
    text = split_signature(without_boilerplate(text)).message
    greeting = _pattern(rf"<greeting>(?: (?P<name>{_NAME})(?= ?(?:[,!:\n-]|$)))?[ ,.。、!:~\n-]*").match(text)
    if greeting:
        named = greeting["name"] and _has_message_word(greeting["name"])
        text = text[greeting.start("name") if named else greeting.end() :]
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    while lines and (
        _is_sign_off(lines[-1]) or (len(lines) > 1 and not is_thanks(lines[-1]) and _is_name(lines[-1]))
    ):
        lines.pop()
    if lines and (inline := _inline_name(lines[-1])):
        lines[-1] = lines[-1][: inline.start("cut")]
    return "\n".join(lines)


def is_thanks(line: str) -> bool:
    return bool(phrases("courtesies.thanks").fullmatch(line.rstrip(" ,.!。")))


def _is_sign_off(line: str) -> bool:
    words, is_one = line.rstrip(" ,.!。"), phrases("courtesies.sign_off").fullmatch
    # "Best regards / Viele Grüße"
    return bool(
        is_one(words) or all(map(is_one, _BETWEEN_SIGN_OFFS.split(words, 1))) or _RULE.fullmatch(line)
    )


def _is_device(line: str) -> bool:
    if len(line) > _LONGEST_LINE:
        return False
    words = re.sub(rf"[<(\[]? ?{_LINK} ?[>)]?", "", line).strip(" \t-_*.!。")
    return bool(_pattern("<device>").fullmatch(words)) and not phrases("courtesies.mishap").search(words)


def _signature_start(lines: list[str]) -> int:
    """The index of the signer's name: below a sign-off, or above a title, a company or contact details."""
    written = [(at, line.strip()) for at, line in enumerate(lines) if line.strip()][-_LONGEST_SIGNATURE:]
    for index in range(1, len(written)):
        (_, above), (at, line) = written[index - 1], written[index]
        if _is_sign_off(line) or is_thanks(line) or above.endswith(":"):
            continue
        if _is_sign_off(above) or _pattern(r"(?<![a-z])<thanks>[,!.。]?$").search(above[-60:]):
            if _is_name(line) or _is_job_title(line) or (line.isalpha() and _is_casual_name(line, above)):
                return at
        elif _is_name(line) and not _pattern("<greeting>.{0,30}[,:]").fullmatch(above):
            block = [line for _, line in written[index : index + 3]]
            if _ends_a_message(above, lines[at - 1]) and any(map(_shows_a_signature, block)):
                return at
    return len(lines)


def _ends_a_message(above: str, line_above: str) -> bool:
    return not line_above.strip() or above[-1] in ".!?。"


def _is_casual_name(word: str, above: str) -> bool:
    """One word in lower case, as in "cheers,\\nana". Below a bare "Thanks" it could be an answer."""
    return word.isascii() and not _has_message_word(word) and (above.endswith(",") or _is_sign_off(above))


def _shows_a_signature(line: str) -> bool:
    if _speaks(line):
        return False
    marks = (_CONTACT, phrases("courtesies.company"), phrases("notices.tagline"))
    return " | " in line or _is_job_title(line) or any(mark.search(line) for mark in marks)


def _speaks(line: str) -> bool:
    """Whether a line below the signer's name may be part of the message."""
    if len(line) > _LONGEST_LINE or phrases("courtesies.postscript").search(line):
        return True
    if _is_job_title(line) or _is_name(line) or _is_sign_off(line) or is_thanks(line):
        return False
    if tagline := phrases("notices.tagline").search(line):
        rest = f"{line[: tagline.start()]} {line[tagline.end() :]}"
        return bool(phrases("notices.objection").search(rest))
    rest = _without_contacts(line)
    if _has_message_word(rest) or _PRICE.search(rest) or re.fullmatch(r"[\d.,]+", rest):
        return True
    # Addresses and slogans are short and tell of no event. In a script without capitals there is no telling.
    uncased = re.search(f"[{UNSPACED}]", rest)
    return bool(uncased or phrases("courtesies.event_word").search(rest)) or len(rest.split()) > 12


def _slogans(signature: list[str], is_standing: Callable[[str], bool]) -> set[str]:
    """Its lines that name money only to advertise, which `_speaks` would take for part of the request.

    One stands below a workplace or a contact, above any postscript, and has no tie to the customer's case.
    """
    slogans, below_details = set(), False
    for at, line in enumerate(signature):
        if len(line) > _LONGEST_LINE or phrases("courtesies.postscript").search(line):
            break
        advertises = below_details and _may_advertise(line)
        if advertises and (phrases("notices.to_the_public").search(line) or is_standing(line)):
            slogans.add(line)
        below_details |= (at > 0 and _is_name(line)) or _shows_a_signature(line)
    return slogans


def _may_advertise(line: str) -> bool:
    if not (_PRICE.search(line) or phrases("notices.guarantee").search(line)) or _ORDER_ID.search(line):
        return False
    # A bare sum may be an answer, and so may any line in a language whose ties we cannot tell.
    words, language = re.findall(r"[^\W\d]{2,}", _PRICE.sub("", line)), detect_language(line)
    can_tell = len(words) >= _FEWEST_SLOGAN_WORDS and "this_case" in language_file(language, "notices")
    return can_tell and not phrases("notices.this_case", language).search(line)


def _holds_any(text: str, *lists: str) -> bool:
    return any(phrases(f"courtesies.{name}").search(text) for name in lists)


def _has_message_word(text: str) -> bool:
    return bool(_MESSAGE_SIGN.search(text) or phrases("courtesies.message_word").search(text))


def _without_contacts(line: str) -> str:
    return phrases("courtesies.contact_label").sub(" ", _CONTACT.sub(" ", line)).strip(" -—|:,*_")


def _capitalised_words(line: str) -> list[str] | None:
    """Its words, if none but "of" and the like starts in lower case."""
    words = re.findall(r"[^\W_]+(?:'\w+)?", phrases("courtesies.small_word").sub(" ", line))
    return words if all(word[0].isupper() or word[0].isdigit() for word in words) else None


def _is_name(line: str) -> bool:
    """Whether it is nothing but names and contact details."""
    return len(line) <= _LONGEST_LINE and _holds_only_names(line)


@lru_cache(maxsize=64)  # each line of a signature is asked about several times
def _holds_only_names(line: str) -> bool:
    rest = _without_contacts(line)
    parts = [part for part in re.split(r" ?[|,·•] ?| - ", rest) if not _names_a_workplace(part)]
    if _has_message_word(" ".join(parts)) or rest.endswith("!") or re.fullmatch(r"[\d.,]+", rest):
        return False
    if re.search(f"[{UNSPACED}]", rest):
        return bool(phrases("courtesies.uncased_name").fullmatch(rest))
    words = _capitalised_words(rest)
    return words is not None and len(words) <= 9 and not (words and words[0][0].isdigit())


def _is_job_title(line: str) -> bool:
    return bool(phrases("courtesies.job_title").search(line[:100])) and _names_a_workplace(line)


def _names_a_workplace(line: str) -> bool:
    """A job title or a company, either of which may hold a word such as "Fraud" or "Bank"."""
    if len(line) > 100 or not _holds_any(line, "job_title", "company"):
        return False
    says_more = _MESSAGE_SIGN.search(line) or phrases("courtesies.event_word").search(line)
    return not says_more and 0 < len(_capitalised_words(_without_contacts(line)) or ()) <= 9


def _inline_name(line: str) -> re.Match[str] | None:
    """The name in "Go ahead. Thanks, Ana"."""
    closing = r"(?:(?<![a-z])<thanks>(?=[,.!]? )|(?=[.,!] <sign_off>, | [-—]))"
    gap = r"(?P<cut>[.,!] <sign_off>, |[,.!]? | [-—] ?)"
    found = _pattern(rf"{closing}{gap}(?P<name>{_NAME})[.!]?$").search(line, max(0, len(line) - 120))
    return found if found and not _has_message_word(found["name"]) else None


def _closing_name(message: str) -> str | None:
    """The first name of someone who signs with no signature block."""
    above, _, last = message.rpartition("\n")
    if inline := _inline_name(last):
        # "Thanks Sam" is as likely to name one of us.
        return _first_name(inline["name"]) if "," in inline["cut"] and len(message) > 40 else None
    alone = above.rstrip().endswith((".", "?", "!")) and last[-1:].isalpha() and _is_name(last)
    return _first_name(last) if alone else None


def _first_name(line: str) -> str | None:
    name = re.split(r" ?[|,(·•] ?| - ", line.strip(" -—*_~"))[0]
    # A line that ends in a comma is a sign-off, whether or not a list has it.
    if line.rstrip().endswith(",") or not re.fullmatch(_NAME, name) or _has_message_word(name):
        return None
    if _holds_any(name, "not_a_name", "job_title", "company") or _is_sign_off(name) or is_thanks(name):
        return None
    first = name.split()[0]
    return first if len(first) > 1 and first.istitle() and not first.endswith(".") else None
