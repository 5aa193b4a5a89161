"""Starts the checks in an xdist worker, on this machine or another."""

import os
import socket
import tempfile
from pathlib import Path

import pytest
from pydantic import BaseModel

from torch_parity.results.model import Results
from torch_parity.results.storage import from_json
from torch_parity.run.session.fixture import Checks, Remote
from torch_parity.run.session.remote import RemoteBundle
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.support.garbage import collect_garbage_seldom
from torch_parity.support.processes import die_with_parent


class WorkerConfig(BaseModel):
    """What the controller sends to each worker."""

    settings: Settings
    baseline: str = ""
    """Its results as JSON, or empty."""
    bundle: RemoteBundle | None = None
    """None for a worker that shares the controller's files."""


def _loaded(settings: Settings) -> Suite:
    suite = Suite(settings)
    collect_garbage_seldom()
    return suite


def worker_checks(config: pytest.Config, sent: str) -> Checks:
    """Returns a worker's plugin, from the configuration that the controller sent."""
    sent_config = WorkerConfig.model_validate_json(sent)
    settings, bundle = sent_config.settings, sent_config.bundle
    baseline = from_json(sent_config.baseline, Results) if sent_config.baseline else None
    if bundle is None:
        die_with_parent(os.getppid())()
        return Checks(lambda: _loaded(settings), lambda _: None, baseline)

    folder = tempfile.TemporaryDirectory(prefix="torch-parity-")
    config.add_cleanup(folder.cleanup)
    config.args = [folder.name]
    unpacked, names = bundle.unpack(settings, Path(folder.name))

    def load() -> Suite:
        bundle.require_same_installation()
        suite = _loaded(unpacked)
        bundle.require_same_versions(suite.environment)
        return suite

    remote = Remote(socket.gethostname(), names, settings.rerun_flags())
    return Checks(load, lambda _: None, baseline, remote)
