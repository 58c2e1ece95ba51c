"""Masks card numbers, IBANs, passwords and keys before a ticket reaches an LLM, a log or a notification."""

import re
from collections.abc import Iterator

_Span = tuple[int, int, str]

# Both keep every offset, so that the text around a secret comes back exactly as it was written.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    (0x3000, 0xA0, 0x202F, 0x2009), 32
)
_NARROW |= dict.fromkeys(range(0x2010, 0x2015), ord("-"))
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060-\u2064\ufeff]")

_DIGIT_RUN = re.compile(r"[0-9]++(?:(?: ?[-.] ?| {1,2}|\n|[/,_](?=[0-9]{4}))[0-9]++)*+")
_PART_OF_AN_ID = re.compile(r"(?:[A-Za-z_#]|[A-Za-z]-)\Z")
_ISSUER = re.compile(
    r"4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7]|6\d|35|81)\d{14,17}|3[47]\d{13}|3[0689]\d{12,14}"
)
_NOT_A_CARD = re.compile(
    r"(?:\b(?:tracking|order|invoice|serial|imei|waybill|awb|fedex|ups|usps|dhl)"
    r"(?: (?:number|no\.?|id|code|is))*"
    r"|(?:单号|订单|序列号)[是为]?)[ :#]{0,3}$",
    re.I,
)
_CARD_CUE = re.compile(
    r"(?:\b(?:(?:master)?card|cc|visa|amex)(?: (?:number|no\.?|is))*|卡号[是为]?)[ :#-]{0,3}$", re.I
)
_AFTER_CARD = re.compile(
    r"[ ,|]{1,3}(?:exp\w*[ .:]{1,3})?\d\d?/\d{2,4}[ ,|]{1,3}(\d{3,4})(?![\w.,]\d|\w)", re.I
)

_IBAN_COUNTRIES = re.findall(
    "[A-Z]{2}",
    "AD AE AL AT AZ BA BE BG BH BI BR BY CH CR CY CZ DE DJ DK DO EE EG ES FI FK FO FR GB GE GI GL GR GT HN "
    "HR HU IE IL IQ IS IT JO KW KZ LB LC LI LT LU LV LY MC MD ME MK MN MR MT MU NI NL NO OM PK PL PS PT QA "
    "RO RS RU SA SC SD SE SI SK SM SO ST SV TL TN TR UA VA VG XK YE",
)
_IBAN_START = re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(_IBAN_COUNTRIES)}) ?[0-9]{{2}}", re.I | re.ASCII)
_IBAN_GROUP = re.compile(r"[ .\n-]{0,2}([A-Za-z0-9]{1,30}+)(?![A-Za-z0-9])")
_IBAN_CUE = re.compile(r"iban\b[^0-9\n]{0,20}$", re.I)

_VALUE = r"""(?P<value>"[^"\n]{1,200}"|'[^'\n]{1,200}'|“[^”\n]{1,200}”|「[^」\n]{1,200}」|[!-~]{1,4096}+)"""
_PASSWORD = re.compile(
    r"(?:(?<![a-z])(?:pass(?:wor[dt]|wd|phrase|code)?|pwd?|pin|contraseña|mot de passe|senha)"
    r"(?![a-z])[\"']?"
    r"(?: (?:for|on|of|to) (?:[\w@.-]{1,40} ){0,2}?[\w@.-]{1,40}(?= is| was|:))?"
    r"(?P<link> ?[:=]>?\s{0,3}| (?:is|was)(?: now| still| set to)?:?\s{1,3}| (?:(?:changed|reset|set) )?to "
    r"| - | )"
    r"|(?:密码|密碼|口令)(?P<han>(?:就?[是为為]|[改设]置?[成为]了?)? ?[:=]? ?))"
    rf"(?={_VALUE})",
    re.I,
)
# In a text about signing in, a word that looks like a password is one, wherever it stands.
_ABOUT_SIGNING_IN = re.compile(r"(?<!\[)password|\b(?:log|sign)[ -]?in\b|credentials(?!\])|密码|登录", re.I)
_LONE_WORD = re.compile(r"(?<![^\s(\"'\x80-\U0010ffff])[A-Za-z0-9!@#$%^&*]{8,64}+(?![-_/=+]|[.:]\S)")
_NAMED_TOKEN = re.compile(
    r"(?:(?<![a-z])(?:(?:api|secret|access|private|license|signing|account)[ _-]?key|secret|token|bearer"
    r"|authorization: basic)"
    r"|密钥|秘钥|令牌)[\"']?(?: is| was|[是为])?[ :=]{0,4}[\"']?"
    r"(?P<value>[A-Za-z0-9_+/~-][A-Za-z0-9_+/=.~-]{7,}+)",
    re.I,
)
_PATTERNS = (
    (
        "[private key]",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:(?:\s|>|\\n)*+(?:[A-Za-z0-9+/=]{16,}+|(?:Proc-Type|DEK-Info|Version):[^\n]*+|[A-Za-z0-9+/=]++"
        r"(?=\s*+-----END)))*+"
        r"(?:[\s>]*+-----END [A-Z ]{0,30}-----)?",
    ),
    (
        "[api key]",
        r"(?<![A-Za-z0-9_-])(?:[sr]k_(?:live|test)_\w{6,}|whsec_\w{8,}|sk-(?=proj-|[\w-]{0,60}\d)[\w-]{16,}"
        r"|gh[pousr]_\w{20,}"
        r"|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abeprs]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}"
        r"|AIza[\w-]{30,}"
        r"|shp(?:at|ss|ca)_\w{20,}|SG\.[\w-]{16,}+\.[\w-]{16,}|(?:hf|npm)_[A-Za-z0-9]{30,}|LTAI\w{12,})",
    ),
    ("[token]", r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"),
    ("[token]", r"hooks\.slack\.com/services/(?P<value>[\w/]+)"),
    ("[token]", r"(?i)[?&](?:\w{0,20}(?:token|secret|signature)|sig|key|code)=(?P<value>[\w%.~+/=-]{8,})"),
    ("[api key]", r"(?i)\bkey(?: is|[:=]) ?(?P<value>(?=[a-z]{0,60}\d)[a-z0-9]{24,})"),
    ("[credentials]", r" (?:-u|--user) (?P<value>[^\s:]{1,100}:\S{1,200})"),
    ("[credentials]", r"://(?P<value>[^\s:/@]{0,100}:[^\s/]{1,200})@"),
    (
        "[cvv]",
        r"(?i)(?:\b(?:cvv2?|cvc2?|csc|security code|(?:digits|code) on the back)|安全码|背面后?三位数?)"
        r"(?: (?:code|number|is|was|are))*[是为]?[ :=#]{0,3}(?P<value>\d{3,4})(?!\d)",
    ),
    (
        "[code]",
        r"(?i)(?:\b(?:otp|(?:2fa|mfa|verification|one-time|recovery|backup|security) code)|验证码|恢复码)"
        r"(?: is| was|[是为])?[ :=]{0,3}(?P<value>\d{3} \d{3}|(?=[a-z-]{0,12}\d)[a-z0-9-]{6,24})(?![a-z0-9])",
    ),
)
_SECRETS = [(marker, re.compile(pattern, re.ASCII)) for marker, pattern in _PATTERNS]
# What people say about a password, as opposed to the password.
_DESCRIPTION = re.compile(
    r"[a-z]+(?:ed|ing|ly|ble)|not|no|now|still|too|the|an?|in|on|at|my|our|so|very|also|being|just|ok|okay"
    r"|fine|gone|wrong"
    r"|(?:in)?correct|(?:in)?valid|right|reset|lost|stolen|weak|strong|long|short|old|new|blank|empty|unknown"
    r"|broken"
    r"|forgotten|same|different|(?:in)?secure|safe|public|set|sent|shown|known|good|bad|fake|none|null|help"
    r"|issue|problem"
    r"|never|always|mandatory|optional|necessary|case-sensitive|n/a|there|here|what|that|this|it|i|we|please"
    r"|can't|cannot",
    re.I,
)


def mask_secrets(text: str) -> str:
    """Replace each secret with a marker such as "[card number]". Masking twice changes nothing more."""
    visible = _INVISIBLE.sub("", text)
    narrow = visible if visible.isascii() else visible.translate(_NARROW)
    spans = sorted(
        (*_ibans(narrow), *_cards(narrow), *_known_shapes(narrow), *_named(narrow)),
        key=lambda span: (span[0], -span[1]),
    )
    if not spans:
        return text
    pieces, position = [], 0
    for start, end, marker in spans:
        if start >= position:
            pieces += [visible[position:start], marker]
        position = max(position, end)
    return "".join(pieces) + visible[position:]


def _known_shapes(text: str) -> Iterator[_Span]:
    for marker, pattern in _SECRETS:
        for found in pattern.finditer(text):
            yield *found.span("value" if "value" in pattern.groupindex else 0), marker


def _named(text: str) -> Iterator[_Span]:
    for found in _NAMED_TOKEN.finditer(text):
        value = found["value"].rstrip(".")
        random_looking = re.search(r"\d", value) or (len(value) >= 20 and re.search("[a-z][A-Z]", value))
        if random_looking and not re.fullmatch(
            r"[\d-]{8,10}|[A-Z]{2,4}-[\d-]+|\d+-[a-z]+|\d{4}-\d\d-\d\dT.*", value
        ):
            yield (
                found.start("value"),
                found.start("value") + len(value),
                "[api key]" if "ey" in found[0] else "[token]",
            )
    for found in _PASSWORD.finditer(text):
        value = found["value"].rstrip(".,;)")
        end = found.start("value") + len(value)
        if _is_password(
            value, found, ends_clause=bool(re.match(r"[.,;]|\s*$| ?\n| (?:and|but)\b", text[end : end + 5]))
        ):
            yield found.start("value"), end, "[password]"
    for found in _LONE_WORD.finditer(text) if _ABOUT_SIGNING_IN.search(text) else ():
        if all(re.search(kind, found[0]) for kind in ("[a-z]", "[0-9]", "[A-Z!@$%^&*]")):
            yield *found.span(), "[password]"


def _is_password(value: str, found: re.Match[str], *, ends_clause: bool) -> bool:
    link = (found["link"] or found["han"] or "").strip()
    if len(value) < 3 or re.match(
        r"\[(?:password|api|token|card|code|cvv|credentials|private|iban)|https?:|\(|\*+$", value
    ):
        return False
    if found[0].lower().startswith(("pin", "pass ")) and not (value.isdigit() or link in (":", "=")):
        return False
    if value[0] in "\"'“「":
        return bool(link) and not _DESCRIPTION.fullmatch(value[1:-1])
    word = value.rstrip("!?:")
    if re.fullmatch(r"[A-Za-z][a-z]*(?:['/-][a-z]+)*|[A-Z]+", word):
        return link not in ("", "-") and (ends_clause or link == "=") and not _DESCRIPTION.fullmatch(word)
    if re.fullmatch(r"\d{1,3}\+?|\d+-[a-z]+|[\w.+-]+@[\w-]+\.[a-z.]+|[A-Z]{2,4}-\d+", word):
        return False
    return bool(re.search(r"[A-Za-z0-9]", word)) and (bool(link) or (len(word) >= 4 and not word.isalpha()))


def _ibans(text: str) -> Iterator[_Span]:
    """One whose check digits are right, or one that is called an IBAN and may be mistyped."""
    for start in _IBAN_START.finditer(text):
        iban, position, mistyped_end, end = start[0].replace(" ", ""), start.end(), 0, 0
        while (group := _IBAN_GROUP.match(text, position)) and len(iban := iban + group[1]) <= 34:
            # After a bank's code, a word with no digit is the sentence going on.
            if len(iban) > 12 and group[1].isalpha() and not (group[1].isupper() and len(group[1]) <= 4):
                break
            position = group.end()
            if len(iban) >= 15 and sum(map(str.isdigit, iban)) >= 10:
                mistyped_end = position
                end = position if _passes_mod_97(iban) else end
        if not end and _IBAN_CUE.search(text[max(0, start.start() - 25) : start.start()]):
            end = mistyped_end
        if end:
            yield start.start(), end, "[iban]"


def _passes_mod_97(iban: str) -> bool:
    return int("".join(str(int(character, 36)) for character in iban[4:] + iban[:4])) % 97 == 1


def _cards(text: str) -> Iterator[_Span]:
    for run in _DIGIT_RUN.finditer(text):
        if len(run[0]) < 13:
            continue
        before = text[max(0, run.start() - 30) : run.start()]
        called_a_card = bool(_CARD_CUE.search(before))
        groups = list(re.finditer("[0-9]+", run[0]))
        if _PART_OF_AN_ID.search(before) and not called_a_card:
            first = 1
        elif _NOT_A_CARD.search(before):
            continue
        else:
            first = 0
        while first < len(groups):
            size = _card_size(
                [group[0] for group in groups[first : first + 19]],
                not first and called_a_card,
            )
            if size:
                end = run.start() + groups[first + size - 1].end()
                yield run.start() + groups[first].start(), end, "[card number]"
                if code := _AFTER_CARD.match(text, end):
                    yield *code.span(1), "[cvv]"
            first += size or 1


def _card_size(groups: list[str], called_a_card: bool) -> int:
    """How many of these groups of digits make a card number; an expiry date or an amount may follow it."""
    digits, mistyped = "", 0
    for size, group in enumerate(groups, 1):
        digits += group
        if len(digits) > 19:
            break
        if len(digits) >= 13 and _ISSUER.fullmatch(digits) and _passes_luhn(digits):
            return size
        if called_a_card and len(digits) >= 15:
            mistyped = mistyped or size
    return mistyped


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0
