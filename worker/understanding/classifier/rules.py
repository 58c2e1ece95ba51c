"""Wordings that count whatever the learned heads make of the words around them."""

import re

_ASK = r"\b(?:please|pls|plz|kindly|(?:can|could|would|will) (?:you|u)|need you to) (?:\w+ ){0,2}?"
_WHOSE = r"(?:(?:my|our|the|his|her|their|this|that|all|\w+'s|company|work|old|new|corporate|account) ){0,3}"
_SIGN_IN = r"(?:2fa|mfa|two.factor|two.step|sso|saml|single sign.on|password|passcode|api (?:key|token))s?\b"
_NOT_A_TOPIC = (
    r"(?! (?:add-?on|doc|guide|polic|question|feature|reader|case|stand|sleeve|charger|dock|number))"
)

_ALARM = re.compile(
    "|".join(
        [
            rf"{_ASK}(?:disable|(?:turn|switch) off|reset|remove|revoke|rotate|bypass|change) "
            rf"{_WHOSE}{_SIGN_IN}{_NOT_A_TOPIC}",
            rf"{_ASK}(?:change|update|transfer|replace|switch) {_WHOSE}"
            r"(?:ownership|account owner|(?:login|sign.in) (?:e-?mail|address)|payout"
            r"|bank (?:details|account))",
            rf"{_ASK}make \S+ (?:an? |the )?(?:new |account |workspace |super )?"
            r"(?:admin|administrator|owner)\b",
            rf"\b(?:forgot|forgotten|lost) {_WHOSE}(?:password|passcode|2fa|mfa|authenticator)\b",
            rf"\b(?:i|we)(?:'ve| have)? lost {_WHOSE}(?:(?:debit |credit )?card|phone|laptop)\b"
            rf"{_NOT_A_TOPIC}",
            r"\b(?:account|workspace|card|key|token|password|phone|laptop|we)s? "
            r"(?:was|were|got|is|(?:has|have|may have|might have) been) "
            r"(?:hacked|compromised|stolen|leaked)\b",
            r"\b(?:to report|reporting|victim of) (?:an? |some |possible )?(?:fraud|identity theft)",
            r"\b(?:refund|money|credit|it)\b.{0,30}\b(?:to|into|onto) (?:an?|my|our|this|the) "
            r"(?:different|other|new|personal|following) (?:bank|card|iban|paypal)\b(?! (?:reader|holder))",
            r"\b(?:to|use|new) (?:this |our |my )?iban\b",
            r"\bfraudulent (?:charge|transaction|activity|payment|purchase)",
            r"(?:账号|账户|帐号|卡)(?:好像|可能|疑似)?被(?:盗|黑)|忘记?了?密码|密码忘|(?:密钥|密码)(?:已经?|被)?泄[露漏]",
        ]
    )
)
_ALARMING_WORD = re.compile(
    r"\b(?:fraud|stole|theft|hacke|compromised|scam|phish|suspicious|unauthori[sz]ed|hijack)|盗|诈骗|泄露|入侵"
    r"|\b(?:not by|wasn'?t|was not) (?:me|us)\b|\b(?:never|didn'?t|did not|haven'?t) (?:order|place|authori)"
    r"|\bwithout (?:my|our) (?:knowledge|permission|consent)|不是我们?[弄改下买操]|不知道是?谁|没下过"
)
_THREAT = re.compile(
    r"\b(?:i|we)(?:'ll|'ve|'m|'re| will| have| am| are)? "
    r"(?:want|fil|rais|open|start|request|initiat)\w* a charge-?back"
)
_SUPPOSED = re.compile(r"\b(?:if|in case|whether|how|not|never|no|nothing)\b|n't\b|如果|万一|假如|没有|如何")


def is_plain_alarm(text: str) -> bool:
    """Takes normalised text. What is only supposed, denied or asked about is left to the heads."""
    match = _ALARM.search(text)
    return match is not None and _SUPPOSED.search(text, 0, match.end()) is None


def is_plain_threat(text: str) -> bool:
    """Takes normalised text."""
    return _THREAT.search(text) is not None


def has_alarming_word(text: str) -> bool:
    """Takes normalised text."""
    return _ALARMING_WORD.search(text) is not None
