import os

import pytest

from worker.text.encoder import load_encoder
from worker.understanding.classifier import load_classifier


@pytest.fixture(scope="session")
def encoder():
    loaded = load_encoder()
    if loaded is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("The encoder cannot be downloaded.")
    return loaded


@pytest.fixture(scope="session")
def classifier(encoder):
    return load_classifier(encoder)


@pytest.fixture(scope="session")
def fallback():
    return load_classifier(None)
