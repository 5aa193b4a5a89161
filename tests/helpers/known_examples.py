"""A spec with two known entries. One's example is a written case, and the other's is a variant."""

import re
from xml.etree import ElementTree

WRITTEN, VARIANT = "shown-by-a-case", "shown-by-a-variant"

# At 0.001, tan and tanh agree within float32's tolerance and not within float64's.
SPEC = f"""
api: torch.sin
cpp: {{name: torch::sinh}}
cases:
  - {{name: vector, inputs: [{{data: [2.0], requires_grad: false}}]}}
---
api: torch.tan
cpp: {{name: torch::tanh}}
cases:
  - {{name: plain, inputs: [{{data: [0.001], requires_grad: false}}]}}
---
known:
  - id: {WRITTEN}
    title: C++ calls sinh
    reason: The spec says so.
    apis: [torch.sin]
    when: case == 'vector'
    shows: &values
      - {{aspect: result, what: values}}
      - {{aspect: gradients, what: values}}
    example: torch.sin/vector
  - id: {VARIANT}
    title: C++ calls tanh
    reason: The spec says so.
    apis: [torch.tan]
    when: variant != None
    shows: *values
    example: torch.tan/plain[float64]
"""
STALE_SPEC = re.sub(r"cpp: .*\n", "", SPEC)


def verdicts_in(junit):
    """Returns `xfail ENTRY`, `stale ENTRY` or the message, for each test that did not pass."""
    found = {}
    for test in ElementTree.parse(junit).iter("testcase"):
        for part in test:
            message = part.get("message")
            if part.get("type") == "pytest.xfail":
                message = f"xfail {message.removeprefix('known: ')}"
            elif part.tag == "failure" and (stale := re.search(r"entry (\S+) is stale", message)):
                message = f"stale {stale[1]}"
            found[test.get("name")] = message
    return found
