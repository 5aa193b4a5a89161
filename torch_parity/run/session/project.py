"""A project's own specs as tests in its own pytest run.

Nothing heavy is imported until a spec is collected, so a run of its other tests stays as it was.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from torch_parity.support.errors import ParityError

if TYPE_CHECKING:
    from torch_parity.run.session.project_run import ProjectRun


class Project:
    def __init__(self, config: pytest.Config, stated: dict[str, Any]) -> None:
        """`stated` holds the arguments of `Settings`, with absolute paths."""
        self._config = config
        self._stated = stated
        self._specs: list[Path] = stated["specs"]
        self._is_used = False

    @cached_property
    def run(self) -> "ProjectRun":
        from torch_parity.run.session.project_run import ProjectRun

        return ProjectRun(self._config, self._stated, self._is_ours)

    def add_to_arguments(self) -> None:
        """A bare `pytest` runs the specs too, though `testpaths` does not lead to them."""
        config = self._config
        here = config.invocation_params.dir
        is_bare = config.args_source != pytest.Config.ArgsSource.ARGS and here == config.rootpath
        if is_bare or config.option.parity_specs:
            asked = [(here / argument).resolve() for argument in config.args]
            config.args += [str(s) for s in self._specs if not any(map(s.is_relative_to, asked))]

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        if not self._is_spec(file_path):
            return None
        return SpecFile.from_parent(parent, path=file_path, project=self)

    def _is_spec(self, path: Path) -> bool:
        if path.suffix.lower() not in (".yaml", ".yml"):
            return False
        return any(map(path.resolve().is_relative_to, self._specs))

    def _is_ours(self, nodeid: str) -> bool:
        file = nodeid.partition("::")[0]
        # pytest names a file outside its root by less of its path, or by none of it.
        is_outside = not (self._config.rootpath / file).is_file()
        looks_like_ours = re.search(r"^(.*\.ya?ml|)::", nodeid, re.I) is not None
        return looks_like_ours and (is_outside or self._is_spec(self._config.rootpath / file))

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if ours := [item for item in session.items if isinstance(item, SpecTest)]:
            self.run.checks.apis = {item.api for item in ours}
            self._expect([item.nodeid for item in ours])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        if ours := list(filter(self._is_ours, ids)):
            self._expect(ours)

    def _expect(self, ids: list[str]) -> None:
        is_worker = hasattr(self._config, "workerinput")
        if not is_worker and not self._config.option.collectonly:
            self._is_used = True
            self.run.gate.expect(ids)
            self.run.gate.checkpoint()  # Or a killed run would leave the last one's pass.

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self._is_used:
            self.run.gate.receive(report)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if self._is_used:  # Our verdict can only make pytest's worse.
            session.exitstatus = max(int(session.exitstatus), self.run.gate.close(exitstatus))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._is_used:
            self.run.gate.summarise(terminalreporter, with_tables=self._config.option.verbose > 0)

    def pytest_unconfigure(self) -> None:
        if "run" in vars(self):
            self.run.checks.pytest_unconfigure()


class SpecFile(pytest.File):
    def __init__(self, *, project: Project, **node: Any) -> None:
        super().__init__(**node)
        self.project = project

    def collect(self) -> Iterator["SpecTest"]:
        try:
            tests = self.project.run.tests_in(self.path)
        except ParityError as error:
            raise self.CollectError(f"error: {error}") from None
        for name, test in tests.items():
            yield SpecTest.from_parent(self, name=name, project=self.project, **test)


class SpecTest(pytest.Item):
    def __init__(
        self, *, project: Project, api: str, check: str, argument: str, line: int, **node: Any
    ) -> None:
        super().__init__(**node)
        self.api = api
        self._project, self._check, self._argument, self._line = project, check, argument, line

    def runtest(self) -> None:
        getattr(self._project.run.parity(self), self._check)(self._argument)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line - 1, self.name
