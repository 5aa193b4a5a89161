"""The suite behind a project's spec tests, loaded when the first of them is collected."""

from collections.abc import Callable
from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pytest

from torch_parity.run.entry_warnings import own_entries_warnings
from torch_parity.run.spawned import SpawnedPythonServer
from torch_parity.run.session.fixture import Checks, Parity
from torch_parity.run.session.session import show_progress
from torch_parity.run.session.gate import Gate, checked_baseline
from torch_parity.reports.wording import printable
from torch_parity.run.settings import Settings, parse_shard
from torch_parity.run.suite import Suite


class ProjectRun:
    def __init__(
        self, config: pytest.Config, stated: dict[str, Any], is_ours: Callable[[str], bool]
    ) -> None:
        started = datetime.now(UTC)
        self._capture = config.pluginmanager.getplugin("capturemanager")
        settings = Settings.model_validate(stated | {"shard": parse_shard(stated.get("shard"))})
        baseline = checked_baseline(settings)
        suite = Suite(settings)
        for warning in own_entries_warnings(suite):
            self._progress(f"warning: {printable(warning)}")
        self.checks = Checks(lambda: suite, self._progress, baseline)
        self.checks.python_server = SpawnedPythonServer
        self.gate = Gate(self.checks, baseline, is_ours, started)
        # Now, since a test of the project's may have left for another folder by the time we run.
        self._files = {
            spec.raw.start.file: Path(spec.raw.start.file).resolve() for spec in suite.library.specs
        }

    def _progress(self, message: str) -> None:
        """A build takes long enough to look like a hang, so this gets past pytest's capture."""
        with self._capture.global_and_fixture_disabled() if self._capture else nullcontext():
            show_progress(message)

    def parity(self, item: pytest.Item) -> Parity:
        return Parity(self.checks, item)

    def tests_in(self, file: Path) -> dict[str, dict[str, Any]]:
        return {
            f"{argument} variants" if check == "check_variants" else argument: {
                "api": case.api,
                "check": check,
                "argument": argument,
                "line": case.place.line,
            }
            for check, argument, case in self.checks.suite.chosen.checks()
            if self._files[case.place.file] == file.resolve()
        }
