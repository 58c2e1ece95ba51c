import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from golden.running.output import save_run
from tests.golden.cases import core
from tests.support.servers import missing

# In a process of its own, because MLflow keeps global state and threads.
EXPORT_AND_READ = """
import json, sys
from support_copilot.cli import app
for _ in range(2):
    app(["golden", "export", "mlflow", "out", "--uri", "sqlite:///mlflow.db"], standalone_mode=False)
import mlflow
from mlflow.telemetry.utils import is_telemetry_disabled
client = mlflow.MlflowClient()
experiments = [client.get_experiment_by_name("support-copilot").experiment_id]
[run] = client.search_runs(experiments)
[trace] = client.search_traces(locations=experiments, run_id=run.info.run_id)
print(json.dumps({
    "metrics": run.data.metrics,
    "params": run.data.params,
    "artifacts": [file.path for file in client.list_artifacts(run.info.run_id)],
    "tools": {span.name: span.inputs for span in trace.data.spans if span.span_type == "TOOL"},
    "scores": {score.name: score.value for score in trace.info.assessments},
    "quiet": is_telemetry_disabled(),
}))
"""


@pytest.mark.long
def test_a_run_reaches_a_real_tracking_store_once_with_traces_and_scores(play):
    if find_spec("mlflow") is None:
        missing("the mlflow extra")
    save_run(play(core()["refund-at-the-limit"]), Path("out"))
    done = subprocess.run(
        [sys.executable, "-c", EXPORT_AND_READ], capture_output=True, text=True, timeout=200
    )
    assert done.returncode == 0, done.stderr
    stored = json.loads(done.stdout.splitlines()[-1])

    assert (stored["metrics"]["passed_cases"], stored["params"]["policy_version"]) == (1, "refund-v2")
    assert "report.html" in stored["artifacts"]
    assert stored["tools"]["lookup_order"] == {"order_id": "ORD-12"}
    assert (stored["scores"]["process"], stored["scores"]["human"]) == ("passed", "unscored")
    assert stored["quiet"]
