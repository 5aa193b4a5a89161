"""Makes the checks that a run makes before it builds, and goes on after a fault."""

from torch_parity.run.entry_warnings import warnings_of
from torch_parity.run.validation import check_entry
from torch_parity.run.workspace import Workspace
from torch_parity.support.errors import FaultList


def lint(workspace: Workspace, faults: FaultList) -> list[str]:
    """Adds every fault of the loaded files to `faults`, and returns the warnings."""
    has_unread_files, warnings = bool(faults), []
    for case in workspace.library.cases.values():
        with faults.collecting():
            list(workspace.checked([case], varied=[case.id]))
    if has_unread_files:  # An entry's example may be in one of them.
        return []
    merged = workspace.merged
    for name, entry in workspace.library.entries.items():
        with faults.collecting():
            check_entry(entry, merged)
        if entry.holds_for(*workspace.versions):
            warnings += warnings_of(
                entry, merged.entry_places[name], merged.cases.values(), workspace.catalog
            )
    return warnings
