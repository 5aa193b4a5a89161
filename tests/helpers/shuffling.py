"""A pytest plugin that runs the parity tests, and the cases inside each, in a seeded order.

pytest -p helpers.shuffling --shuffle SEED
"""

import json
import random
from pathlib import Path

import pytest

from torch_parity.run import suite, workspace
from torch_parity.run.session.fixture import PAYLOAD


def pytest_addoption(parser):
    parser.addoption("--shuffle", metavar="SEED", help="without it, the usual order")
    parser.addoption("--order", metavar="FILE", help="append the ids of each test's cases")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if config.option.shuffle is not None:
        shuffle_cases(config.option.shuffle)
    if config.option.order and not hasattr(config, "workerinput"):
        config.pluginmanager.register(Recorder(config.option.order))


def shuffled(items, seed):
    items = list(items)
    random.Random(seed).shuffle(items)
    return items


def shuffle_cases(seed):
    choose, derive = suite.choose, workspace.derive

    def choose_in_another_order(*arguments, **options):
        chosen = choose(*arguments, **options)
        chosen.varied = dict(shuffled(chosen.varied.items(), seed))
        chosen.samples = {api: shuffled(its, seed) for api, its in chosen.samples.items()}
        return chosen

    suite.choose = choose_in_another_order
    workspace.derive = lambda *arguments, **options: shuffled(derive(*arguments, **options), seed)


def pytest_collection_modifyitems(config, items):
    if config.option.shuffle is not None:
        items[:] = shuffled(items, config.option.shuffle)


class Recorder:
    def __init__(self, file):
        self.file = Path(file)

    @pytest.hookimpl(tryfirst=True)  # The session takes the payload off the report.
    def pytest_runtest_logreport(self, report):
        if sent := getattr(report, PAYLOAD, None):
            ids = [case["id"] for case in json.loads(sent).get("cases", [])]
            with self.file.open("a") as file:
                print(json.dumps(ids), file=file)
