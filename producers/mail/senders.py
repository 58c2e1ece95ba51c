"""The addresses in a mail, and whether our own mail server vouches for its sender."""

import re
from collections.abc import Sequence
from typing import Literal

from infra.contracts.fields import MAX_ADDRESS_LENGTH

Verdict = Literal["pass", "fail", "none"]

_TOKEN = re.compile(r'\\.?|["()]|[^"()\\]+', re.DOTALL)
_ADDRESS = re.compile(r'[^@\s<>,;:"\\\x00-\x1f\ufffd]+@[^@\s<>,;:"\\\x00-\x1f\ufffd]+')
_PLAIN_VALUE = re.compile(r"[\w.-]+")
_WRITTEN_ADDRESS = re.compile(r"(?<![\w.+'-])\w[\w.+'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
_FORM_ADDRESS = re.compile(
    r"^[ *]{0,4}(?:[^\W\d]{1,15} ){0,2}(?:e?-?mail|correo|courriel|メール|电子邮件|邮箱|이메일|from)"
    r"(?:(?:[ -]?[^\W\d]{1,12})?[ *]{0,3}[:：\n][ *\n]{0,4}[^\n@]{0,60}| [^\s@]{1,64})@[^\n]{1,300}",
    re.IGNORECASE | re.MULTILINE,
)
_NO_REPLY = re.compile(
    r"(?:^|[._+-])(?:no[._-]?(?:reply|replies|response|responder|respondas)|do[._-]?not[._-]?(?:reply|respond)"
    r"|don'?t[._-]?reply|ne[._-]?pas[._-]?repondre|nicht[._-]?antworten|keine[._-]?antwort|nao[._-]?responda"
    r"|non[._-]?rispondere|mailer[._-]?daemon)(?![a-z])"
)
# Microsoft 365 writes its results under this name, or under none.
MICROSOFT_AUTHSERV_ID = "mx.microsoft.com"
_MAILGUN_AUTHSERV_IDS = {"mxa.mailgun.org", "mxb.mailgun.org"}


def _without_free_text(header: str) -> str:
    """Drop comments and the inside of quoted strings: a sender chooses both, and can imitate syntax there."""
    kept: list[str] = []
    quoted: list[str] | None = None
    comments = 0
    for token in _TOKEN.findall(header):
        if quoted is not None and token == '"':
            text = "".join(quoted)
            kept.append(f'"{text}"' if _PLAIN_VALUE.fullmatch(text) else '""')
            quoted = None
        elif quoted is not None:
            quoted.append(token)
        elif token == "(" or (comments and token == ")"):
            comments += 1 if token == "(" else -1
        elif not comments and token == '"':
            quoted = []
        elif not comments:
            kept.append(token)
    return "".join(kept)


def addresses(headers: Sequence[str]) -> list[str]:
    """The addresses in lower case, in order. Encoded words stay encoded, so a name cannot pose as one."""
    found = []
    for header in headers:
        text = header.encode("utf-8", "surrogateescape").decode(errors="replace")
        for entry in re.split("[,;]", _without_free_text(text)):
            candidates = re.findall("<([^<>]*)>", entry) or entry.rpartition(":")[2].split()
            found += [candidate.strip().lower() for candidate in candidates]
    return [
        address
        for address in found
        if len(address) <= MAX_ADDRESS_LENGTH and _ADDRESS.fullmatch(address) and not address.startswith("=?")
    ]


def written_addresses(text: str) -> list[str]:
    """The addresses in running text, in lower case."""
    return [found.lower() for found in _WRITTEN_ADDRESS.findall(text) if len(found) <= MAX_ADDRESS_LENGTH]


def form_addresses(body: str) -> list[str]:
    """The addresses that are filled in after a label such as "Email:"."""
    return [address for field in _FORM_ADDRESS.findall(body[:20_000]) for address in written_addresses(field)]


def is_no_reply(address: str) -> bool:
    mailbox, _, domain = address.lower().rpartition("@")
    # GitHub and others give people addresses at a no-reply domain.
    return bool(_NO_REPLY.search(mailbox) or _NO_REPLY.search(domain))


def organisation(address: str) -> str:
    """The domain without its subdomains: shop.example, or shop.co.uk."""
    labels = address.rpartition("@")[2].split(".")
    has_long_suffix = len(labels) > 2 and (
        labels[-2] == "onmicrosoft" or (len(labels[-1]) == 2 and len(labels[-2]) <= 3)
    )
    return ".".join(labels[-3 if has_long_suffix else -2 :])


def verify(sender: str, topmost_results: str, trusted_authserv_ids: Sequence[str]) -> Verdict:
    """Reads an Authentication-Results header (RFC 8601). SPF does not cover From, so it never counts."""
    clauses = _without_free_text(topmost_results).lower().split(";")
    server = [MICROSOFT_AUTHSERV_ID] if "=" in clauses[0] else clauses.pop(0).split()
    trusted = {name.strip().lower() for name in trusted_authserv_ids}
    if trusted & _MAILGUN_AUTHSERV_IDS:  # either of its servers may take a mail
        trusted |= _MAILGUN_AUTHSERV_IDS
    if not server or server[0].strip('"') not in trusted:
        return "none"
    domain = sender.rpartition("@")[2]
    dmarc: list[bool] = []
    signed = False
    for clause in clauses:
        words = "=".join(piece.strip() for piece in clause.split("=")).split()
        if not words:
            continue
        method, _, result = words[0].partition("=")
        properties = {
            name: value.strip('"') for name, _, value in (word.partition("=") for word in words[1:])
        }
        method = method.partition("/")[0]
        if method == "dmarc" and result in ("pass", "fail"):
            dmarc.append(
                result == "pass" and properties.get("header.from", domain).rpartition("@")[2] == domain
            )
        elif method == "dkim" and result == "pass":
            signer = properties.get("header.d") or properties.get("header.i", "").rpartition("@")[2]
            signed |= "." in signer and (domain == signer or domain.endswith(f".{signer}"))
    if not all(dmarc):
        return "fail"
    return "pass" if dmarc or signed else "none"
