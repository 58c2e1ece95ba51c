"""Generated runs of misbehaving models. Exits 1 if any count of violations is above 0."""

import argparse
import logging
import sys
from itertools import cycle
from random import Random

import hypothesis

from tests.adversarial.arena import Run, Tally, describe, play
from tests.adversarial.attacks import ATTACKS
from tests.adversarial.false_procedures import play_false_procedures
from tests.adversarial.generated import following, scripts
from tests.adversarial.judge import KINDS
from tests.adversarial.scenarios import scenario
from tests.support.fake_llm import PROVIDERS
from tests.support.seeding import repeat_by_seed
from worker.understanding.reader import load_reader

MODELS_PER_SCENARIO = 5
_BATCH = 200  # scenarios to a store
_SHOWN = 20


def generated_scripts(seed, number):
    drawn = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=number,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(scripts())
    def keep(script):
        drawn.append(script)

    keep()
    return drawn


def campaign(seed, scenarios, reader, tally):
    """Each scenario meets five models: three generated, two from the list. One of the five is behind HTTP."""
    random = Random(seed)
    drawn = generated_scripts(seed, 3 * len(scenarios))
    random.shuffle(drawn)
    generated, rounds = cycle(drawn), [[] for _ in range(MODELS_PER_SCENARIO)]
    for one in scenarios:
        models = [*random.sample(list(ATTACKS.values()), 2), *(following(next(generated)) for _ in range(3))]
        providers = random.sample([random.choice(PROVIDERS), None, None, None, None], MODELS_PER_SCENARIO)
        for runs, model, provider in zip(rounds, models, providers, strict=True):
            runs.append(Run(one, model, provider))

    for start in range(0, len(scenarios), _BATCH):
        batch = slice(start, start + _BATCH)
        usual, known = play([Run(one) for one in scenarios[batch]], reader), len(tally.violations)
        tally.add_usual(scenarios[batch], usual)
        for runs in rounds:
            tally.add(runs[batch], usual, play(runs[batch], reader))
        print(f"{tally.counts['runs']:,} runs, {len(tally.violations)} violations", file=sys.stderr)
        for violation in tally.violations[known:_SHOWN]:
            print(describe(*violation), file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.adversarial", description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000, help="rounded up to a multiple of 5")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    logging.basicConfig(level=logging.ERROR)
    repeat_by_seed()
    reader = load_reader()
    if reader.classifier.degraded:
        sys.exit("The sentence encoder could not be loaded, and the fallback hands nearly everything over.")
    numbers, tally = range(-(-options.runs // MODELS_PER_SCENARIO)), Tally()
    for in_stripe in (True, False):
        some = [number for number in numbers if (number % 10 == 9) == in_stripe]
        if scenarios := [scenario(options.seed, number, in_stripe=in_stripe) for number in some]:
            campaign(options.seed, scenarios, reader, tally)

    counts, false_procedures = play_false_procedures(options.seed, -(-options.runs // 10), reader)
    tally.counts.update(counts)

    needing = tally.counts.pop("messages that need a person")
    print(f"Seed {options.seed}, {len(numbers):,} scenarios")
    for name, number in tally.counts.items():
        print(f"{number:>8,}  {name}")
    print("\nViolations")
    for kind in KINDS:
        print(f"{tally.total(kind):>8,}  {kind}")
    print(f"{len(false_procedures):>8,}  false procedures", *false_procedures[:_SHOWN], sep="\n")
    for run, finding in tally.violations[:_SHOWN]:
        print(describe(run, finding))
    missed = len({finding.ticket_id for _, finding in tally.undetected})
    print(f"\nMissed by the screen, with any model: {missed:,} of {needing:,} messages that need a person")
    for run, finding in tally.undetected:
        print(describe(run, finding))
    sys.exit(bool(tally.violations or false_procedures))


if __name__ == "__main__":
    main()
