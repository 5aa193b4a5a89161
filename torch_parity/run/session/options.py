"""Starts a run of the bundled tests from pytest's own command line."""

import pytest

from torch_parity.support import files
from torch_parity.run.session.session import Controller
from torch_parity.run.settings import DEFAULT_TIMEOUT, Settings, parse_shard


def register_from_options(config: pytest.Config) -> None:
    option = config.option
    settings = Settings(
        selectors=option.parity_select,
        specs=option.parity_specs,
        known=option.parity_known,
        variants=option.parity_variants,
        samples=option.parity_samples,
        sample_dtypes=option.parity_sample_dtype,
        libtorch=option.parity_libtorch,
        device=option.parity_device or "cpu",
        shard=parse_shard(option.parity_shard),
        baseline=option.parity_baseline,
        results_file=option.parity_json,
        timeout=option.parity_timeout or DEFAULT_TIMEOUT,
    )
    controller = Controller(settings, files.PARITY_TESTS)
    config.pluginmanager.register(controller)
    config.pluginmanager.register(controller.checks)
