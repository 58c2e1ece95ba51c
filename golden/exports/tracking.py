"""Exports a run to MLflow: its figures as a run, each trial as a trace, and each score as feedback on it."""

import os
import warnings
from pathlib import Path
from typing import Any

from golden.cases.case import Case
from golden.running.assessment import TrialResult
from golden.running.output import RUN_FILES
from golden.running.run import Run
from golden.running.trial import Observation, Trial
from infra.errors import Refused

EXPERIMENT = "support-copilot"


def export_run(run: Run, folder: Path, uri: str) -> str:
    """Returns MLflow's id for the run. One that is already there is not sent again."""
    os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
    # Scores are attached to stored traces, and a failure in the background would go unseen.
    os.environ["MLFLOW_ENABLE_ASYNC_TRACE_LOGGING"] = "false"
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # MLflow's own use of its libraries
        try:
            import mlflow
        except ImportError:
            raise Refused("MLflow is not installed; install support-copilot[mlflow]") from None
        try:
            mlflow.set_tracking_uri(uri)
            return _export(mlflow, run, folder)
        except mlflow.MlflowException as error:
            raise Refused(f"MLflow failed: {str(error).strip().splitlines()[0]}") from None


def _export(mlflow: Any, run: Run, folder: Path) -> str:
    client, record = mlflow.MlflowClient(), run.record
    experiment = mlflow.set_experiment(EXPERIMENT).experiment_id
    same = f"tags.result_hash = '{record.result_hash}' and attributes.status = 'FINISHED'"
    if earlier := client.search_runs([experiment], same):
        return str(earlier[0].info.run_id)
    tags = {"result_hash": record.result_hash, "operation": record.operation, "gate": str(record.gate)}
    with mlflow.start_run(run_name=run.label, tags=tags) as active:
        mlflow.log_params(record.configuration.model_dump())
        figures = {name: value for name, value in record.metrics if isinstance(value, int | float)}
        mlflow.log_metrics(figures | {f"pass_{figure.k}": figure.rate for figure in record.metrics.pass_k})
        for file in filter(Path.exists, (folder / name for name in RUN_FILES)):
            mlflow.log_artifact(str(file))
        for case, result in run.scored:
            for trial, scored in zip(run.trials[case.id], result.trials, strict=True):
                _trace(mlflow, case, trial, scored)
    return str(active.info.run_id)


def _trace(mlflow: Any, case: Case, trial: Trial, scored: TrialResult) -> None:
    with mlflow.start_span(case.id, span_type="AGENT") as root:
        mlflow.update_current_trace(tags={"case_id": case.id, "dataset": case.dataset, "risk": case.risk})
        root.set_inputs({"scenario": case.scenario})
        root.set_outputs(scored.model_dump(exclude={"scores"}))
        for number, seen in enumerate(trial.steps, 1):
            with mlflow.start_span(f"step {number}", span_type="CHAIN") as step:
                step.set_inputs({"action": seen.action})
                step.set_outputs(
                    seen.model_dump(mode="json", include={"decided", "refused", "pending", "ledger"})
                )
                _entries(mlflow, seen)
        if trial.execution == "crashed":
            root.set_status("ERROR")
    for score in scored.scores:
        kind = (
            {"judge": "LLM_JUDGE", "human": "HUMAN"}.get(score.scorer) if score.status != "unscored" else None
        )
        mlflow.log_feedback(
            trace_id=root.trace_id,
            name=score.scorer,
            value=score.status,
            rationale=score.reason,
            source=mlflow.entities.AssessmentSource(kind or "CODE", f"{score.scorer} v{score.version}"),
            metadata={"evidence": "\n".join(score.evidence)},
        )


def _entries(mlflow: Any, seen: Observation) -> None:
    results = iter(seen.entries("tool_result"))
    for entry in seen.transcript:
        if entry["type"] == "tool_call":
            with mlflow.start_span(entry["name"], span_type="TOOL") as span:
                span.set_inputs(entry["data"])
                span.set_outputs(next(results)["data"])
        elif entry["type"] == "step":
            with mlflow.start_span(entry["name"], span_type="TASK") as span:
                span.set_outputs(entry["data"])
