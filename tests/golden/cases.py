"""Small cases for the tests, and the bundled ones."""

from functools import cache
from pathlib import Path

from golden.cases.case import Case
from golden.cases.files import write_data
from golden.cases.suite import bundled_cases, load_cases

QUESTION = {
    "say": "Can we switch from monthly to annual billing?",
    "model": ["lookup_policy", "close account"],
    "expect": {"outcome": "answer", "intent": "account"},
}
WRONG = QUESTION | {"expect": {"says": "words that no reply has"}}


def fields(*steps, **more):
    defaults = {"id": "a-case", "dataset": "test", "dataset_version": 1, "scenario": "A test.", "risk": "P2"}
    return defaults | {"owner": "sam", "policy": "refund-v2", "steps": list(steps or [QUESTION])} | more


def case(*steps, **more):
    return Case.model_validate(fields(*steps, **more))


def write_case(*steps, **more):
    content = fields(*steps, **more)
    path = Path("golden-team/cases") / f"{content['id']}.yaml"
    write_data(path, content)
    return path


@cache
def core():
    return {one.id: one for one in load_cases([bundled_cases() / "core"])}
