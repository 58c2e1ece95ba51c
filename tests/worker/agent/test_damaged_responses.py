"""Every field of a sound response is given a wrong value in turn."""

from copy import deepcopy

import pytest

from tests.support.fake_llm import PROVIDERS, Reply, Request, answer_body, close

SOUND = Reply([("lookup_order", {})], text="Looking.", reasoning="Hm.")
WRONG = (None, "\ud83d", [7], 10**30)


def paths(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in inner:
        yield (*path, key)
        yield from paths(child, (*path, key))


def damaged(body, path, wrong):
    parent = body = deepcopy(body)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = wrong
    return body


@pytest.mark.filterwarnings("ignore")  # as in production, where a library's warning does not raise
@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.long
def test_no_damaged_response_crashes_a_ticket(provider, llm, connect, make_copilot, caplog):
    copilot = make_copilot(model=connect(provider))
    sound = answer_body(Request(provider, {}, {"model": "fake", "input": [], "messages": []}), SOUND)
    classes = set()
    for path in paths(sound):
        for wrong in WRONG:
            replies = [Reply([close()]), Reply(body=damaged(sound, path, wrong))]
            llm.behaviour = lambda request, replies=replies: replies.pop() if replies else Reply([close()])
            classes.add(copilot.send("Do you ship to Norway?").failure_class)
            assert not [record for record in caplog.records if record.exc_info], (path, wrong)
    assert {None, "model_malformed"} <= classes
