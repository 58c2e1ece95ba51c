"""Runs cases, or scores an old run's transcripts again."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib.resources import files
from pathlib import Path

from golden.cases.case import Case
from golden.cases.files import digest
from golden.release.gate import Gate
from golden.running.assessment import Panel
from golden.running.metrics import summarise
from golden.running.player import Player
from golden.running.run import Configuration, Run, RunRecord, StaleCase
from golden.running.scratch import ScratchStore
from golden.running.trial import Trial
from infra.errors import Refused
from worker.agent.models.base import Model
from worker.agent.models.prompt import PROMPT_VERSION, prompt_digest
from worker.agent.tool_schemas import TOOLS, SubmitDecision
from worker.policy.folder import PolicyFolder
from worker.policy.model import Policy
from worker.understanding.reader import Reader

_SCREEN = ("understanding", "text", "languages")


@dataclass(frozen=True)
class Setup:
    """What is under test."""

    reader: Reader
    policy: PolicyFolder
    now: datetime
    live: Model | None = None
    repeat: int = 1
    seed: int = 0


def run_cases(
    cases: Sequence[Case], setup: Setup, panel: Panel, gate: Gate, advance: Callable[[], None] = lambda: None
) -> Run:
    left_out = {case.id: why for case in cases if (why := _why_left_out(case, setup))}
    played = [case for case in cases if case.id not in left_out]
    trials: dict[str, list[Trial]] = {case.id: [] for case in played}
    results = {}
    with ScratchStore() as scratch:
        player = Player(setup.reader, setup.policy, setup.now.date(), setup.live, scratch)
        # Shuffled, so that another seed exposes a case that depends on the one before it.
        for case in random.Random(setup.seed).sample(list(cases), len(cases)):
            if case.id in trials:
                trials[case.id] = [player.play(case) for _ in range(setup.repeat)]
                results[case.id] = panel.assess(case, trials[case.id])
            advance()
    policy = player.policy.policy
    metrics = summarise([(case, results[case.id]) for case in played])
    record = RunRecord(
        operation="run",
        played_at=setup.now,
        configuration=_configuration(played, setup, policy, panel),
        metrics=metrics,
        gate=gate.check(dict(metrics), setup.now.date()),
        left_out=left_out,
        stale=stale_cases(cases, policy),
        results=tuple(results[case.id] for case in played),
        cases=tuple(played),
    )
    return Run.sealed(record, trials)


def rescore(old: Run, panel: Panel, gate: Gate, now: datetime) -> Run:
    if old.record.erased_cases:
        raise Refused("a case was erased from that run, so its figures cannot be worked out again; run anew")
    scored = [(case, panel.assess(case, old.trials[case.id])) for case in old.record.cases]
    metrics = summarise(scored)
    changes = {
        "operation": "rescore",
        "rescored_from": old.played_as,
        "configuration": old.record.configuration.model_copy(update={"scorers": panel.versions}),
        "metrics": metrics,
        "gate": gate.check(dict(metrics), now.date()),
        "results": tuple(result for _, result in scored),
    }
    return Run.sealed(old.record.model_copy(update=changes), old.trials)


def stale_cases(cases: Sequence[Case], policy: Policy) -> tuple[StaleCase, ...]:
    return tuple(
        StaleCase(case_id=case.id, owner=case.owner, policy_version=version)
        for case in cases
        if (version := case.policy.based_on or case.policy.version) != policy.version
    )


def _why_left_out(case: Case, setup: Setup) -> str | None:
    if case.reading_only:
        return f"Kept for reading: {case.reading_only}"
    return "Its scripted faults are the scenario." if setup.live and case.faulty_model else None


def _configuration(cases: Sequence[Case], setup: Setup, policy: Policy, panel: Panel) -> Configuration:
    model, classifier = setup.live.name if setup.live else "scripted", setup.reader.classifier
    return Configuration(
        mode="live" if setup.live else "scripted",
        model=model,
        prompt="none" if model in ("scripted", "builtin") else f"v{PROMPT_VERSION} {prompt_digest()}",
        policy_version=policy.version,
        policy_digest=policy.digest,
        tools=digest(
            [tool.model_json_schema() for tool in TOOLS.values()], SubmitDecision.model_json_schema()
        ),
        screen=digest(classifier.version, _code_digest(of_screen=True)),
        lexical_fallback=classifier.degraded,
        rules=_code_digest(of_screen=False),
        datasets={
            name: f"v{version} {digest([case.digest for case in cases if case.dataset == name])}"
            for name, version in sorted({(case.dataset, case.dataset_version) for case in cases})
        },
        scorers=panel.versions,
        seed=setup.seed,
        repeat=setup.repeat,
    )


def _code_digest(*, of_screen: bool) -> str:
    """Each of the worker's files is in one of the two, wherever it moves."""
    root = Path(str(files("worker")))
    found = sorted(file for file in root.rglob("*") if file.suffix in (".py", ".txt", ".md", ".yaml"))
    chosen = (file for file in found if (file.relative_to(root).parts[0] in _SCREEN) == of_screen)
    return digest([file.read_text("utf-8") for file in chosen])
