"""Renders the Jinja templates in generators/."""

import functools
import json
import re

import jinja2

from torch_parity.support import files

_WIDTH = 96


_TOKENS = re.compile(r'"(?:\\.|[^"\\])*"?|[][(){}]|, ')


def render(template: str, **values: object) -> str:
    """Renders the template at this path below generators/."""
    return _environment().get_template(template).render(**values)


def render_macro(template: str, macro: str, /, **values: object) -> str:
    """Renders one macro of a template."""
    return str(getattr(_environment().get_template(template).module, macro)(**values))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(files.GENERATORS),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters["macro"] = lambda argument, name: f"{name}({argument})"
    environment.filters["literal"] = lambda text: json.dumps(text, ensure_ascii=False)
    environment.filters["in_docstring"] = lambda text: json.dumps(text)[1:-1]
    environment.filters["wrapped"] = wrap_code
    environment.filters["listed"] = lambda arguments: ",".join(f"\n      {a}" for a in arguments)
    return environment


def wrap_code(code: str) -> str:
    """Breaks long lines after commas. Those are inside brackets, so Python allows it too."""
    lines = []
    for line in code.split("\n"):
        while len(line) > _WIDTH and (end := _best_break(line)):
            lines.append(line[:end])
            line = f"    {line[end:].lstrip()}"
        lines.append(line)
    return "\n".join(lines)


def _best_break(line: str) -> int | None:
    """The last of the outermost commas that fit, so that a tensor's rows stay whole."""
    depth = 0
    breaks: list[tuple[bool, int, int]] = []
    for token in _TOKENS.finditer(line, 0, 4 * _WIDTH):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == ", " and (token.start() < _WIDTH or not breaks):
            breaks.append((token.start() > _WIDTH // 3, -depth, token.start() + 1))
    return max(breaks)[-1] if breaks else None
