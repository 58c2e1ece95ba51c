import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

from worker.text.encoder import DEFAULT_MODEL, DEFAULT_REVISION, load_encoder
from worker.understanding.classifier import load_classifier


@pytest.fixture(scope="module")
def copied(encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("copied-model")
    for file in ("tokenizer.json", "onnx/model_quantized.onnx"):
        cached = try_to_load_from_cache(DEFAULT_MODEL, file, revision=DEFAULT_REVISION)
        (folder / Path(file).name).symlink_to(cached)
    return load_encoder(str(folder))


def test_like_meanings_get_near_unit_vectors(encoder):
    vectors = encoder.encode(["Where is my parcel?", "My package has not come", "Dark mode", "", "\ud800"])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    assert encoder.encode([]).shape == (0, vectors.shape[1])


def test_a_vector_depends_on_neither_its_batch_nor_its_thread(encoder, copied):
    texts = [f"Ticket {n} " + "is rather long " * n for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        alone = np.vstack(list(pool.map(lambda text: copied.encode([text]), texts)))
    assert np.array_equal(alone, encoder.encode(texts))


def test_a_copy_of_the_model_in_a_folder_fits_the_shipped_weights(copied):
    assert not load_classifier(copied).degraded


def test_none_means_no_encoder_and_no_warning(caplog):
    assert load_encoder("none") is None
    assert not caplog.records


def test_a_folder_without_a_model_warns_once_and_names_what_is_missing(tmp_path, caplog):
    assert load_encoder(str(tmp_path)) is None
    assert load_encoder(str(tmp_path)) is None
    (record,) = caplog.records
    assert "tokenizer.json" in record.getMessage()


@pytest.mark.parametrize("cached", [True, False])
def test_without_a_network_it_loads_from_the_cache_or_warns_once(encoder, tmp_path, cached):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        env = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{refusing.getsockname()[1]}"}
        if not cached:
            env["HF_HUB_CACHE"] = str(tmp_path)
        code = "from worker.text.encoder import load_encoder; print(load_encoder() is not None)"
        run = subprocess.run(
            [sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True
        )
    assert run.stdout.strip() == str(cached)
    assert run.stderr.count("lexical fallback") == (0 if cached else 1)
    assert "Retrying" not in run.stderr
