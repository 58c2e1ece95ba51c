"""Recognises out-of-office notes, acknowledgements and bounces that ask nothing of us."""

import re

from worker.understanding.courtesies import message_of, without_boilerplate
from worker.understanding.plain import HAN

_SUBJECT = re.compile(
    r"\W*(?:automatic reply|auto(?:matic|mated)?[- ]?(?:reply|response)|out of (?:the )?office|ooo"
    r"|自动[回答]复|自動回覆)"
    r"\s*(?:[:\])-]|$)"
)
_BOUNCE_SUBJECT = re.compile(
    r"undeliverable:|undelivered mail|delivery status notification|mail delivery (?:failed|failure)"
    r"|returned mail:"
    r"|failure notice$|系统退信|退信"
)
_BOUNCE = re.compile(
    r"\byour (?:message|e-?mail) (?:to \S+ )?(?:could not be|couldn't be|wasn't|was not) delivered"
    r"|delivery (?:has failed )?to (?:the following|these) recipients?|this is the mail system at host"
    r"|created automatically by mail delivery|您的邮件.{0,20}(?:无法|未能)(?:投递|送达)"
)
_AUTOMATIC = re.compile(
    r"\b(?:i am|i'm|i will be|i'll be|we are|we're) (?:currently |now )?(?:out of (?:the )?office|ooo|away\b"
    r"|on (?:\w+ )?(?:leave|vacation|holiday)|travell?ing with limited)|^(?:currently )?out of "
    r"(?:the )?office"
    r"|\bour offices? (?:is|are|will be) closed|\bis no longer (?:with|employed|working)"
    r"|mailbox is (?:not|no longer) monitored"
    r"|\bthis is an auto(?:matic|mated|-generated)?[- ]?(?:reply|response|message|acknowledge?ment|e-?mail)"
    r"|\bwe(?: have|'ve)? received your (?:message|e-?mail|request|[ie]nquiry)\b.{0,80}\b(?:will|'ll) "
    r"(?:get back|respond|reply|be in touch)"
    r"|\byour (?:message|e-?mail|request|ticket|[ie]nquiry) (?:\S+ )?has been (?:received|logged|created)"
    r"|自动[回答]复|(?:正在|目前|现在|本人)[^,。]{0,12}(?:休假|出差|外出)|休假中|不在办公室|(?:您的|你的)?"
    r"(?:邮件|来信)我?已经?收到.{0,20}(?:尽快|稍后)",
    re.S,
)
# What such notes ask of any reader, which is not a request to us.
_USUAL = re.compile(
    r"\b(?:please |kindly )?(?:do not|don't) (?:reply|respond)|\b(?:please|kindly) (?:contact|reach out|reach"
    r"|e-?mail|call"
    r"|direct|expect|note|allow|get in touch|try|resend|be advised|leave)\b(?! me\b)"
    r"|\bif (?:you need|you require|it's|it is|this is|your \w+ is)(?: \w+){1,3}"
    r"|\b(?:will |i'll |and |to )return(?:ing)? (?:on|to|your|in)\b"
    r"|\b(?:limited|no|without|intermittent|not have) access|请(?:联系|致电|拨打|勿回复|勿直接回复|谅解|见谅"
    r"|留言)|如有?[^,。]{0,8}|无法及时"
)
_REQUEST = re.compile(
    r"\?|\b(?:please|pls|kindly|(?:can|could|would) you|need\w*|want\w*|(?:'d|would) like|go ahead|yes"
    r"|confirm\w*"
    r"|refund\w*|reimburs\w*|money|charge[ds]?|cancel\w*|hack\w*|password|log(?:ged)?[ -]?in"
    r"|sign(?:ed)?[ -]?in|2fa|mfa|sso|keys?"
    r"|stolen|lost|fraud\w*|someone|somebody|unauthori[sz]ed|suspicious|locked|admin|owner\w*|access|broken"
    r"|damaged|wrong"
    r"|error|fail\w*|can't|cannot|(?:my|our) (?:account|order|invoice|card|package|parcel|plan|subscription"
    r"|data|laptop|workspace)"
    r"|ship\w*|deliver\w*|but|however|noticed)\b|[\ue000\ue001吗]|请|麻烦|帮|退|密码|登录|账[号户]|被盗|订单"
    r"|发货|快递|发票|取消|需要|有人|但|怎么|如何"
)
_NOT_OURS = re.compile(
    r"\b(?:for (?:[\w-]+ ){1,4}?(?:matters|questions|queries|issues|[ie]nquiries|requests)|(?:cannot|can't) "
    r"(?:respond|reply|check))"
)
# Without a subject that says so, a note counts as automatic only if it keeps to the words of such notes.
_NOTE_WORDS = """
    a able about absence address advised after afterwards again all allow am an and annual answer any
    anything apologies are as aside assist assistance at attending august auto automated automatic
    automatically away back be been before being best between box business but by call can case cell check
    checking closed colleague colleagues company conference contact created currently day days dear delay
    delayed desk direct directly do during e email emails emergency employed end enquiries enquiry expect
    family for forward forwarded from generated get getting happy has have hello help hi holiday holidays
    hour hours i i'll i'm if immediate in inbox inconvenience inquiries inquiry instead intermittent
    internet is it it's kind leave limited logged longer mail mailbox manager maternity matter matters may
    me meantime medical member message messages mobile monitored my need next no normal not note now number
    occasionally of office offices on once ooo opportunity or otherwise our out parental paternity patience
    period phone please possible promptly public queries questions reach reaching read received reference
    regards reopen reply request requests require respond responding response responses return returning
    review reviewed shortly sick sincerely slow so soon sorry staff starting support team than thank thanks
    that the then this through ticket till time to today tomorrow touch traveling travelling unable
    understanding until upon urgent us usual vacation very we we'll we're we've week weeks when while will
    with within work working writing you your access acknowledgement acknowledgment st nd rd th
    """
_VOCABULARY = frozenset(_NOTE_WORDS.split())
_NOTE_CHARACTERS = frozenset(
    "您你好我们本人正在目前现休年假期间中出差外不办公室于至到从月日号周星一二"
    "三四五六天后返回岗上班来如有紧急事务宜项情况请联系同致电拨打话手机邮件信"
    "已经收的将会尽快稍复处理谢感这是封条自动此为统发送勿"
    "直接无法及时查看阅谅解见祝给带便敬个工作内暂亲可能延迟"
)
_FIRST_PERSON = re.compile(r"\b(?:my|our|we|i got|i get|i keep|i sent)\b|我")


def has_automatic_subject(subject: str) -> bool:
    return bool(_SUBJECT.match(subject.lower()) or _BOUNCE_SUBJECT.match(subject.lower()))


def _keeps_to_note_words(body: str) -> bool:
    message = re.sub(r"(?<!\S)[^\s@/]*+[@/][!-~]*", " ", message_of(body)[:1500])
    # Capitalised words are names, months and days.
    odd_words = set(re.findall(r"(?<![\w'])[a-z][a-z']*", message)) - _VOCABULARY
    odd_characters = set(re.findall(f"[{HAN}]", message)) - _NOTE_CHARACTERS
    return len(odd_words) <= len(message) // 120 and len(odd_characters) <= 3


def is_auto_reply(subject: str, body: str, new_subject: str) -> bool:
    """`body` is the sender's own words, ids and amounts marked. `new_subject` is empty in a reply."""
    if len(body) > 6000:
        return False
    written, subject, body = body, subject.lower(), body.lower()
    if _BOUNCE.search(body) or _BOUNCE_SUBJECT.match(subject):
        # A customer may paste a bounce and ask about it.
        return "?" not in body and not _FIRST_PERSON.search(body) and not re.search("refund|退款", body)
    labelled = _SUBJECT.match(subject)
    if not labelled and not _AUTOMATIC.search(body):
        return False
    if not labelled and not _keeps_to_note_words(written):
        return False
    words = without_boilerplate(body) if labelled else f"{new_subject.lower()}\n{without_boilerplate(body)}"
    return not _REQUEST.search(_USUAL.sub(" ", _NOT_OURS.sub(" ", words)))
