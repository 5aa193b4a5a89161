import functools
import json

import jinja2

from torch_parity.support import files


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(files.GENERATORS),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["macro"] = lambda argument, name: f"{name}({argument})"
    environment.filters["literal"] = repr
    environment.filters["docstring"] = lambda text: f'""{json.dumps(text)}""'
    return environment
