"""Replaces personal data in a captured case. It goes by patterns, so read the result."""

import hashlib
import re
from collections.abc import Iterable
from typing import Any

from infra.privacy.masking import mask_secrets

_EMAIL = re.compile(
    r"(?<![A-Za-z0-9._%+'-])[A-Za-z0-9._%+'-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+"
)
_WORD = r"[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿĀ-ž'’-]{1,30}(?:[A-Z][a-z]{1,20})?"
_NAME = rf"{_WORD}(?: (?:[A-Z]\. |van |von |de |da )?{_WORD}){{0,2}}"
_NAMED = re.compile(
    r"(?:\b(?i:my name is|my name's|this is|i am|i'm|attn:?|name:|from:|cc:|dear|hi|hello|hey"
    r"|mrs?\.?|ms\.?|dr\.?|colleague|coworker|co-worker|manager|boss|assistant|employee|wife|husband"
    r"|ask for|(?:spoke|talked) (?:to|with))"
    r",? |\b(?i:thanks|thank you|regards|best|cheers|sincerely|wishes|yours)[,.!]?\s{1,6}(?=[^\n]{1,40}$)"
    rf"|^(?:--?|—)\s{{0,3}})({_NAME})",
    re.MULTILINE,
)
_SIGNED = re.compile(rf"(?:[.?!] |\n)({_NAME})\s{{0,9}}\Z")
_NAMED_IN_CHINESE = re.compile(
    r"(?:我叫|我是(?=[一-鿿]{2,3}[，。,\s])|(?:姓名|联系人|收件人|收货人)[是为:： ]{0,2})"
    r"([一-鿿]{2,3})(?![一-鿿])"
    r"|([一-鿿](?:先生|女士|小姐))|\n([一-鿿]{2,3})\s{0,9}\Z"
)
_NOT_NAMES = frozenset(
    """a about account accounting accounts admin again all and any billing can contact could customer everyone
    example finance folks gmail hello help hotmail how info invoice invoices it kind madam mail no not office
    ok okay ops order orders our outlook please refund regards reply sales security sir support team thank
    thanks the there this urgent user we what yahoo yes you best cheers sincerely confirm confirmed will may
    谢谢 谢谢你 谢谢您 感谢 多谢 好的 确认 退款 管理员 客户""".split()  # noqa: SIM905
)
_SHAPES = [
    (re.compile(pattern), marker)
    for pattern, marker in (
        (r"(?:https?://|www\.)[!-~]*[A-Za-z0-9/]", "https://example.com/link"),
        (r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?\d{1,3})?\b", "[bank account]"),
        (r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d|,\d)", "192.0.2.1"),
        (r"(?<!\d)(?:\d{17}[\dXx]|\d{3}-\d\d-\d{4})(?!\d)", "[id number]"),
        (
            r"(?<![A-Za-z0-9#$€£¥-])(?:\+\d{1,3}(?:[ .-]?\(?\d{1,4}\)?){2,5}\d"
            r"|\(?\d{3}\)?[ .-]?\d{3}[ .-]\d{4}"
            r"|0\d{2,4}[ -]?\d{3,4}[ -]?\d{3,4}|1[3-9]\d[ -]?\d{4}[ -]?\d{4}|\d{10})(?![A-Za-z0-9]|[.,]\d)",
            "[phone]",
        ),
        (
            r"\b\d{1,5}[A-Za-z]? (?:[A-Z][a-z]+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Way"
            r"|Blvd|Boulevard|Court|Place|Square|Terrace)\b"
            r"(?:\.?,? (?:[A-Z][A-Za-z]+|[A-Z]*\d[A-Z\d-]*)(?=[,\s.]|$)){0,6}"
            r"|\b[A-Z][a-zäöüß]+(?:straße|strasse|str\.|weg|platz) \d+\w?"
            r"|(?:[一-鿿]{2,3}[省市区县]){1,3}[一-鿿]{1,10}[路街道巷][\d一-十]{1,5}号"
            r"(?:[\dA-Z-]{1,5}(?:号楼|[栋楼层室]|单元)){0,4}",
            "[address]",
        ),
    )
]


def customer_hash(email: str) -> str:
    """Slow on purpose: addresses are easy to guess, and cases end up in version control."""
    address = email.strip().lower().encode(errors="replace")
    return hashlib.scrypt(address, salt=b"support-copilot golden", n=2**14, r=8, p=1, dklen=16).hex()


class Masker:
    """The same value always gets the same stand-in, so that a case's parts still agree."""

    def __init__(
        self,
        emails: Iterable[str],
        tracking: Iterable[str],
        keep: Iterable[str],
        texts: Iterable[str],
        names: Iterable[str] = (),
    ) -> None:
        """`keep` must survive, as order ids and item names do. `texts` are searched for more `names`."""
        self._emails: dict[str, str] = {}
        self._exact = {number: f"TRACKING{n}" for n, number in enumerate(dict.fromkeys(tracking), 1)}
        self._exact |= {fact: fact for fact in keep}
        texts, emails = list(texts), list(emails)
        emails += [found for text in texts for found in _EMAIL.findall(text)]
        self._exact |= {email: self.email(email) for email in emails}
        facts = {word.casefold() for fact in keep for word in fact.split()}
        words = {word for text in texts for word in names_in(text)}
        words |= {word for name in names for word in re.findall(r"[^\W\d_]{2,}", name)}
        # An address often spells out its owner's name and company.
        words |= {word for email in emails for word in re.findall(r"[^\W\d_]{3,}", email.rpartition(".")[0])}
        self._names = _any_of(
            {word for word in words if word.casefold() not in _NOT_NAMES | facts}, re.IGNORECASE
        )
        self._known = _any_of(self._exact)

    def email(self, address: str) -> str:
        return self._emails.setdefault(address.lower(), f"person{len(self._emails) + 1}@example.com")

    def text(self, text: str) -> str:
        pieces = self._known.split(mask_secrets(text))
        return "".join(
            self._exact[piece] if n % 2 else self._unknown(piece) for n, piece in enumerate(pieces)
        )

    def data(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.data(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self.data, value))
        return self.text(value) if isinstance(value, str) else value

    def _unknown(self, text: str) -> str:
        text = _EMAIL.sub(lambda found: self.email(found[0]), text)
        for shape, marker in _SHAPES:
            text = shape.sub(marker, text)
        text = self._names.sub(
            lambda found: "Alex" if found[0].isascii() or found[0][0] < "一" else "某某", text
        )
        return re.sub(r"Alex(?: Alex)+", "Alex", text)


def names_in(text: str) -> Iterable[str]:
    for name in (*_NAMED.findall(text), *_SIGNED.findall(text)):
        if name.split()[0].casefold() not in _NOT_NAMES:
            yield from (
                word for word in name.split() if len(word) > 1 and word[-1] != "." and word[0].isupper()
            )
    for groups in _NAMED_IN_CHINESE.findall(text):
        yield from filter(None, groups)


def _any_of(words: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True))) or "(?!)"
    return re.compile(
        rf"(?:(?<![A-Za-z0-9])|(?![A-Za-z0-9]))({choices})(?:(?![A-Za-z0-9])|(?<![A-Za-z0-9]))", flags
    )
