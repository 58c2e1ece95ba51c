"""The sentence encoder that the classifier and the article search share."""

import hashlib
import logging
import threading
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

log = logging.getLogger(__name__)

ENCODER_LANGUAGE = "en"
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# The classifier's weights, the search's weights and every stored vector belong to these exact files.
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NO_ENCODER = "none"

_TOKENIZER_FILE = "tokenizer.json"
_MODEL_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MAX_TOKENS = 256
_MAX_CHARACTERS = 4000
_CACHED_TEXTS = 2048
_HUB_TIMEOUT_SECONDS = 10

_loading = threading.Lock()


class Encoder:
    """Turns texts into unit vectors whose dot product is high when they mean the same. Thread-safe."""

    def __init__(self, name: str, model_file: Path, tokenizer_file: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        self.name = name
        self._model_file = model_file
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        # A pattern is kept for every input length seen. The arena stays on: _MAX_TOKENS bounds it, and
        # without it cached vectors fragment the heap.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            str(model_file), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._vector = lru_cache(_CACHED_TEXTS)(self._run)
        self.width = len(self._vector(self._tokens("")))

    @cached_property
    def fingerprint(self) -> str:
        """The same for every copy of one model, wherever it is kept."""
        with self._model_file.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row per text. Only its first 256 tokens count, so split long text first."""
        rows = np.empty((len(texts), self.width), dtype=np.float32)
        # One at a time: an int8 model scales by the whole batch, so neighbours would change a vector.
        for row, text in enumerate(texts):
            rows[row] = self._vector(self._tokens(text[:_MAX_CHARACTERS]))
        return rows

    def _tokens(self, text: str) -> bytes:
        """The cache's key, so that a sentence in another case or spacing is not encoded again."""
        # The tokenizer refuses lone surrogates, which JSON can carry.
        ids = self._tokenizer.encode(text.encode(errors="replace").decode()).ids
        return np.array(ids, dtype=np.int32).tobytes()

    def _run(self, token_ids: bytes) -> NDArray[np.float32]:
        ids = np.frombuffer(token_ids, dtype=np.int32).astype(np.int64)[np.newaxis]
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        mean: NDArray[np.float32] = tokens.mean(axis=0)
        return mean / np.linalg.norm(mean)


def load_encoder(source: str | None = None) -> Encoder | None:
    """The default model, or the one in a folder. None for "none", or after a warning if loading fails."""
    with _loading:
        return _load(source or None)


@cache
def _load(source: str | None) -> Encoder | None:
    if source is not None and source.lower() == NO_ENCODER:
        return None
    try:
        if source is None:
            return Encoder(DEFAULT_MODEL, _download(_MODEL_FILES[0]), _download(_TOKENIZER_FILE))
        return _from_folder(Path(source).expanduser())
    except Exception as error:  # The hub, the tokenizer and the runtime share no narrower base class.
        log.warning(
            "Cannot load the sentence encoder %s (%s). Running on the lexical fallback, which hands more "
            "tickets to a person. Allow access to huggingface.co, or set SUPPORT_COPILOT_ENCODER to a "
            "folder that holds the model.",
            source or DEFAULT_MODEL,
            str(error).partition("\n")[0] or type(error).__name__,
        )
        return None


def _from_folder(folder: Path) -> Encoder:
    model_file = next((folder / name for name in _MODEL_FILES if (folder / name).is_file()), None)
    if model_file is None or not (folder / _TOKENIZER_FILE).is_file():
        raise FileNotFoundError(f"the folder needs {_TOKENIZER_FILE} and one of {', '.join(_MODEL_FILES)}")
    return Encoder(folder.resolve().name, model_file, folder / _TOKENIZER_FILE)


def _download(file: str) -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    # The hub's documented layout. Its own look-up imports the whole client, which is slow.
    cached = Path(
        HF_HUB_CACHE, f"models--{DEFAULT_MODEL.replace('/', '--')}", "snapshots", DEFAULT_REVISION, file
    )
    if cached.is_file():
        return cached
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    # Fails at once without a network, where the download would retry for half a minute.
    get_hf_file_metadata(
        hf_hub_url(DEFAULT_MODEL, file, revision=DEFAULT_REVISION), timeout=_HUB_TIMEOUT_SECONDS
    )
    return Path(
        hf_hub_download(DEFAULT_MODEL, file, revision=DEFAULT_REVISION, etag_timeout=_HUB_TIMEOUT_SECONDS)
    )
