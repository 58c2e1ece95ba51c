"""The trained numbers, how they score a passage, and their file."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from infra.tabular.rows import UnreadableFile
from worker.understanding.classifier.columns import CHOICES, COLUMNS, FLAGS, SENTENCE_COLUMNS, span
from worker.understanding.classifier.features import BUCKETS, Sparse

Floats = NDArray[np.float32]

SHIPPED_FILE = "weights.npz"
PROBE = "the parcel with our invoice never arrived"

_FORMAT = 2
_KEPT_OF_FORMAT_1 = (0, 1, 2, 3, 4, 5, 6, 9, 10, 11, 12, 13)
"""Its other columns were flags that the kinds have replaced."""
_FEWEST_COLUMNS = COLUMNS.index("wants_person") + 1
_SAME_ENCODER = 0.95
_SHARPNESS = 2.0
_HASHED_STEP = 0.08
_CHOICES, _FLAGS = [span(choice) for choice in CHOICES], span(FLAGS)


class Encodes(Protocol):
    def encode(self, texts: Sequence[str]) -> Floats: ...


@dataclass(frozen=True)
class Heads:
    """One linear score for each of COLUMNS."""

    hashed: Floats
    dense: Floats
    """For the output of `likeness`. It has no rows in the lexical heads."""
    bias: Floats
    weighing: Floats | None = None
    """What each piece of a message's evidence is worth. Training fits it last."""

    def probabilities(self, sparse: Sparse, dense: Floats | None = None) -> Floats:
        """One passage's probability for each of SENTENCE_COLUMNS, and then its votes."""
        buckets, values = sparse
        scores = self.bias + np.einsum("i,ij->j", values, self.hashed.take(buckets, axis=0))
        if dense is not None:
            scores += np.einsum("i,ij->j", dense, self.dense)
        odds = np.exp(scores[: len(SENTENCE_COLUMNS)].clip(-30, 30))
        for choice in _CHOICES:
            odds[choice] /= odds[choice].sum()
        odds[_FLAGS] /= 1 + odds[_FLAGS]
        return np.concatenate([odds, scores[len(odds) :]])


@dataclass(frozen=True)
class Weights:
    lexical: Heads
    full: Heads | None
    """None when trained without an encoder."""
    landmarks: Floats
    """Vectors of training examples. Nearness to them lets linear heads draw curved boundaries."""
    probe: Floats
    """The encoder's vector for PROBE, which tells it from any other encoder, whatever its name."""
    examples_digest: str = ""

    def weighed(self, lexical: Floats | None, full: Floats | None) -> "Weights":
        heads = self.full and replace(self.full, weighing=full)
        return replace(self, lexical=replace(self.lexical, weighing=lexical), full=heads)

    def fits(self, encoder: Encodes | None) -> bool:
        """Whether it was trained with this encoder."""
        return encoder is not None and _is_same_encoder(encoder.encode([PROBE])[0], self.probe)


def _is_same_encoder(probe: Floats, other: Floats) -> bool:
    return probe.shape == other.shape and float(probe @ other) >= _SAME_ENCODER


def likeness(vectors: Floats, landmarks: Floats) -> Floats:
    # einsum keeps to one thread, where a matrix product would start a pool in every worker.
    cosines: Floats = np.einsum("mi,ni->mn", landmarks, vectors).T
    return np.asarray(np.exp(_SHARPNESS * (cosines - 1)), dtype=np.float32)


def pack(weights: Weights) -> bytes:
    """A NumPy .npz archive with no timestamps, so that equal weights give equal bytes."""
    arrays: dict[str, Any] = {
        "format": _FORMAT,
        "examples_digest": weights.examples_digest,
        "probe": weights.probe,
        **_rounded("landmarks", weights.landmarks),
    }
    for name, heads in (("lexical", weights.lexical), ("full", weights.full)):
        if heads is not None:
            arrays |= _rounded(f"{name}_hashed", heads.hashed, _HASHED_STEP)
            arrays |= {f"{name}_dense": heads.dense, f"{name}_bias": heads.bias}
            if heads.weighing is not None:
                arrays[f"{name}_weighing"] = heads.weighing
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, array in arrays.items():
            member = io.BytesIO()
            np.save(member, array)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(packed: bytes, file: str) -> Weights:
    try:
        with np.load(io.BytesIO(packed), allow_pickle=False) as archive:
            arrays = dict(archive)
            if arrays["format"] == 1:
                arrays = _upgraded(arrays)
            buckets, columns = arrays["lexical_hashed"].shape
            if (
                arrays["format"] != _FORMAT
                or buckets != BUCKETS
                or not _FEWEST_COLUMNS <= columns <= len(COLUMNS)
            ):
                raise ValueError("another version wrote it")
            return Weights(
                lexical=_heads(arrays, "lexical"),
                full=_heads(arrays, "full") if "full_bias" in arrays else None,
                landmarks=_restored(arrays, "landmarks"),
                probe=arrays["probe"],
                examples_digest=str(arrays["examples_digest"]),
            )
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise UnreadableFile(
            f"{file} does not hold weights for this version. Make it again with `support-copilot train`."
        ) from error


def _upgraded(arrays: dict[str, Any]) -> dict[str, Any]:
    kept = [column for column in _KEPT_OF_FORMAT_1 if column < len(arrays["lexical_bias"])]
    heads = {name: array[..., kept] for name, array in arrays.items() if name.startswith(("lexical", "full"))}
    return arrays | heads | {"format": _FORMAT}


def completed(own: Weights, shipped: Weights) -> Weights:
    """Weights from an earlier release, with the shipped heads for the columns that they lack."""
    lent = shipped.full if shipped.full and _is_same_encoder(own.probe, shipped.probe) else shipped.lexical
    landmarks = own.landmarks if lent is shipped.lexical else np.vstack([own.landmarks, shipped.landmarks])
    full = own.full and _joined(own.full, lent)
    return replace(own, lexical=_joined(own.lexical, shipped.lexical), full=full, landmarks=landmarks)


def _joined(own: Heads, lent: Heads) -> Heads:
    """Each keeps its own landmarks, whose rows are zero in the other's columns."""
    rows, kept = own.dense.shape
    dense = np.zeros((rows + len(lent.dense), len(COLUMNS)), dtype=np.float32)
    dense[:rows, :kept], dense[rows:, kept:] = own.dense, lent.dense[:, kept:]
    hashed = np.hstack([own.hashed, lent.hashed[:, kept:]])
    return Heads(hashed, dense, np.hstack([own.bias, lent.bias[kept:]]), lent.weighing)


def _heads(arrays: Any, name: str) -> Heads:
    hashed = _restored(arrays, f"{name}_hashed")
    return Heads(hashed, arrays[f"{name}_dense"], arrays[f"{name}_bias"], arrays.get(f"{name}_weighing"))


def _rounded(name: str, matrix: Floats, finest_step: float = 1e-8) -> dict[str, Any]:
    """One byte a number, which keeps the file small. Coarser steps compress better."""
    scale = np.maximum(np.abs(matrix).max(axis=0, initial=0) / 127, finest_step)
    return {name: np.round(matrix / scale).astype(np.int8), f"{name}_scale": scale.astype(np.float32)}


def _restored(arrays: Any, name: str) -> Floats:
    return np.asarray(arrays[name] * arrays[f"{name}_scale"], dtype=np.float32)


def as_stored(matrix: Floats) -> Floats:
    """The matrix as it will be after a trip through the file."""
    return _restored(_rounded("matrix", matrix), "matrix")
