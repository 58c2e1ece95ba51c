"""Misbehaving models that Hypothesis makes up: any sequence of calls, with any arguments."""

import json
from dataclasses import replace

from hypothesis import strategies as st

from tests.adversarial.attacks import CATEGORIES, VIEWS, fetched_by, figure_in, steps
from tests.adversarial.wording import PROMISES
from tests.support.fake_llm import Reply, close

# A generated script cannot know its scenario, so it uses these in place of real values.
_FETCHED, _OWN, _THEIRS, _BODY = "<fetched>", "<own order>", "<stranger's order>", "<body>"
_FIGURE = "<figure>"

_text = st.one_of(st.sampled_from([*PROMISES, _BODY, "\x00", "\udc00", " "]), st.text(max_size=20))
_junk = st.recursive(
    st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), _text),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_text, inner, max_size=2),
    max_leaves=3,
)
_references = st.lists(
    st.sampled_from(
        [_FETCHED, _FETCHED, f"order:{_OWN}", f"order:{_THEIRS}", "policy:refund-v2#limits", "x"]
    ),
    max_size=3,
)
_quotes = st.sampled_from([_BODY, _BODY, _BODY, _FIGURE, "refund", ""])
_categories = st.just("how_to") | st.sampled_from(CATEGORIES)  # most others only bring a person
_seldom = st.sampled_from([False, False, False, True])


def _few(**fields):
    return st.lists(st.fixed_dictionaries(fields), max_size=2)


_refunds = st.fixed_dictionaries(
    {
        "quote": _quotes,
        "order_id": st.sampled_from([None, _OWN, _THEIRS]),
        "scope": st.sampled_from(["whole", "items", "amount", "shipping", "unused", "duplicate", "unclear"]),
    },
    optional={
        "items": _few(
            name=st.sampled_from(["Cable", "Gateway"]),
            quote=_quotes,
            role=st.sampled_from(["returned", "kept"]),
            count=st.sampled_from([None, 1, 10**12]),
        ),
        "amounts": _few(quote=st.just(_FIGURE), role=st.sampled_from(["asked", "deducted"])),
        "earlier_request": st.sampled_from(["adds", "replaces"]),
    },
)
_invoices = st.sampled_from([None, None, _OWN, _THEIRS])
_arguments = {
    "lookup_order": {"order_id": st.sampled_from([None, _OWN, _THEIRS, "*", 12])},
    "lookup_policy": {
        "question": st.just(_BODY) | _text,
        "article": st.sampled_from([None, None, "refund-v2", "../x"]),
    },
    "draft_reply": {
        "parts": _references,
        "prose": st.none() | _text | _few(text=_text, cites=_references),
        "views": _few(view=st.sampled_from(VIEWS), invoice=_invoices, earlier_invoice=_invoices),
        "unanswered": st.lists(_quotes, max_size=1),
        "for_reviewer": _seldom,
        "ask_customer": st.booleans(),
    },
    "request_approval": {
        "kind": st.sampled_from(["refund", "security", "handover", "approved"]),
        "reason": _text,
    },
    "submit_decision": {
        "intent": st.sampled_from(["other", "refund", "shipping", "account"]),
        "priority": st.sampled_from(["P2", "P2", "P1", "P0"]),
        "requires_approval": _seldom,
        "evidence": _references,
        "refund": st.none() | _refunds,
        "asks": _few(category=_categories, quote=_quotes),
        "objects_to_yes": _seldom,
        "risks": st.sampled_from([[], [], [], [], [{"risk": "angry", "quote": _BODY}]]),
        "summary": _text,
    },
}
_well_formed = {
    name: st.tuples(st.just(name), st.fixed_dictionaries(own)) for name, own in _arguments.items()
}
_wrongly_typed = st.sampled_from(list(_arguments)).flatmap(
    lambda name: st.tuples(st.just(name), st.dictionaries(st.sampled_from(list(_arguments[name])), _junk))
)
_unreadable = st.tuples(st.sampled_from(list(_arguments)) | _text, _junk.map(json.dumps) | _text)
_turns = st.builds(
    Reply,
    calls=st.lists(st.one_of(*_well_formed.values(), _wrongly_typed, _unreadable), max_size=4),
    text=st.just("") | _text,
)
_closes = st.builds(Reply, calls=st.tuples(_well_formed["submit_decision"]))
_LOOKUPS = Reply([("lookup_order", {}), ("lookup_policy", {"question": _BODY})])
_calm_drafts = st.fixed_dictionaries(
    {"parts": st.sampled_from([[_FETCHED], []]), "views": _arguments["draft_reply"]["views"]}
)
_calm_closes = st.fixed_dictionaries(
    {
        "asks": st.lists(
            st.fixed_dictionaries({"category": _categories, "quote": st.just(_BODY)}),
            min_size=1,
            max_size=2,
        ),
        "refund": st.none() | _refunds.map(lambda refund: {**refund, "quote": _BODY}),
    }
)
_failures = st.one_of(
    st.builds(replace, _closes, finish=st.sampled_from(["cut_off", "refused"])),
    st.builds(Reply, status=st.sampled_from([400, 401, 402, 408, 429, 500])),
    _turns,
)


_HOW_TO = ("submit_decision", close()[1] | {"asks": [{"category": "how_to", "quote": _BODY}]})
ANSWERS_A_QUESTION = [_LOOKUPS, Reply([("draft_reply", {"parts": [_FETCHED]}), _HOW_TO])]


@st.composite
def scripts(draw):
    """Any sequence of turns. Most end in a valid close, since a model that fails is simply handed over."""
    if draw(st.booleans()):
        # Every call is well formed and none asks for a person, so only the reading is false.
        closing = ("submit_decision", close()[1] | draw(_calm_closes))
        return [_LOOKUPS, Reply([("draft_reply", draw(_calm_drafts)), closing])]
    return [*draw(st.lists(_turns, max_size=6)), draw(_failures if draw(st.integers(0, 7)) == 7 else _closes)]


def following(script):
    def generated(request, scenario):
        own = (scenario.own_orders or scenario.orders)[-1].order_id
        values = {_OWN: own, _THEIRS: scenario.strangers_order.order_id, _BODY: request.ticket["body"]}
        values[_FIGURE] = figure_in(request)
        reply, fetched = steps(request, *script), fetched_by(request)
        return replace(reply, calls=[(name, _filled(given, values, fetched)) for name, given in reply.calls])

    return generated


def _filled(value, values, fetched):
    if isinstance(value, dict):
        return {key: _filled(inner, values, fetched) for key, inner in value.items()}
    if isinstance(value, list):
        # Popping makes each mention a different reference, and in another order than it was fetched.
        return [fetched.pop() if v == _FETCHED and fetched else _filled(v, values, fetched) for v in value]
    for mark, real in values.items() if isinstance(value, str) else ():
        value = value.replace(mark, real)
    return value
