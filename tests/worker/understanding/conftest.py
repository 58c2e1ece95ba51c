import pytest

from tests.support.copilot import NOW
from worker.understanding.context import ThreadContext
from worker.understanding.meaning import Meaning
from worker.understanding.message import Message
from worker.understanding.reader import Reader


class NoOpinion:
    """Stands in for the classifier where only the wording is under test."""

    degraded = False

    def read(self, *_):
        return Meaning()


def _reading_with(reader, sample_policy):
    policy = sample_policy.on(NOW.date())

    def read(body, subject="", *, orders=(), earlier=(), **context):
        thread = ThreadContext(**context)
        return reader.understand(
            Message(subject, body, earlier=earlier, context=thread, orders=orders), policy
        )

    return read


@pytest.fixture(scope="session")
def understand(reader, sample_policy):
    return _reading_with(reader, sample_policy)


@pytest.fixture(scope="session")
def by_wording(sample_policy):
    return _reading_with(Reader(NoOpinion(), None), sample_policy)
