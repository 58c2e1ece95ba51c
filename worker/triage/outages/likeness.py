"""Which reports tell of the same fault. It needs no store."""

import base64
from collections.abc import Sequence
from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from infra.outages.model import ReportKind, TroubleReport

Vectors = NDArray[np.float32]

REPORTERS = 3
WITHIN = timedelta(hours=1)
# The mean cosine that a report needs with the others. Two outages at once are rare, and two bugs are not.
BARS: dict[ReportKind, float] = {"outage": 0.3, "fault": 0.4, "explained": 0.5}


def packed(vector: Vectors) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def vectors_of(reports: Sequence[TroubleReport]) -> Vectors:
    rows = [np.frombuffer(base64.b64decode(report.vector or ""), "<f2") for report in reports]
    return np.array(rows, dtype=np.float32)


def comparable(reports: Sequence[TroubleReport], to: TroubleReport) -> list[TroubleReport]:
    """Leaves out those with no vector, or with one of another encoder's width."""
    return [report for report in reports if len(report.vector or "") == len(to.vector or "")]


def likeness(reports: Sequence[TroubleReport], others: Vectors) -> float:
    return float((vectors_of(reports) @ others.T).mean())


def group_around(new: TroubleReport, loose: Sequence[TroubleReport]) -> list[TroubleReport]:
    """The reports that form a group with the new one, itself included. Empty if they are too few."""
    reports = [new, *loose]
    vectors = vectors_of(reports)
    cosines, bars = vectors @ vectors.T, np.array([BARS[report.kind] for report in reports])
    chosen = _founders(reports, cosines, bars)
    while chosen:
        margins = cosines[:, chosen].mean(axis=1) - bars
        margins[chosen] = -1
        if margins.max() < 0:
            break
        chosen.append(int(margins.argmax()))
    return [reports[index] for index in chosen]


def _founders(reports: Sequence[TroubleReport], cosines: Vectors, bars: NDArray[np.float64]) -> list[int]:
    """The first report and the two that fit it best: three customers in an hour, each like the other two."""
    to_new = cosines[0]
    of_new = (to_new[:, None] + to_new) / 2 - bars[0]
    of_other = (to_new[:, None] + cosines) / 2 - bars[:, None]
    margins = np.minimum(of_new, np.minimum(of_other, of_other.T))
    for one, other in sorted(np.argwhere(np.triu(margins >= 0, 1)).tolist(), key=lambda at: -margins[*at]):
        three = [reports[0], reports[one], reports[other]]
        times = [report.received_at for report in three]
        if len({report.reporter for report in three}) == REPORTERS and max(times) - min(times) <= WITHIN:
            return [0, one, other]
    return []
