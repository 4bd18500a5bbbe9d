"""A figure of the page, as an SVG file that needs nothing around it."""

import re
import textwrap
from base64 import b64encode

from markupsafe import Markup

_MARGIN, _LINE, _LETTERS_A_LINE = 14, 20, 54
_FILE = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'viewBox="0 0 {full_width:g} {full_height:g}" width="{full_width:g}" height="{full_height:g}" '
    'role="img" font-family="sans-serif"><title>{title}</title>'
    '<rect width="100%" height="100%" rx="8" fill="#fff"/>{heading}'
    '<svg x="{margin}" y="{top}" width="{width:g}" height="{height:g}" {rest}</svg>\n'
)
_HEADING_LINE = Markup('<text x="{}" y="{}" font-size="15" font-weight="{}" fill="{}">{}</text>')


def standalone_svg(svg: Markup, title: str, subtitle: str) -> bytes:
    """On white of its own, so that it can be read on a dark page too."""
    size = re.search(r'viewBox="0 0 (\S+) (\S+)"', svg)
    assert size
    width, height = map(float, size.groups())
    lines = [
        (weight, colour, line)
        for weight, colour, text in (("bold", "#26221c", title), ("normal", "#6b6357", subtitle))
        for line in textwrap.wrap("".join(filter(str.isprintable, text)), _LETTERS_A_LINE)
    ]
    top = 2 * _MARGIN + _LINE * len(lines)
    opening, _, body = str(svg).removeprefix("<svg ").partition(">")
    attributes = re.sub(r' (width|height)="[^"]*"', "", opening)
    return _FILE.format(
        title=title,
        heading=Markup().join(
            _HEADING_LINE.format(_MARGIN, 10 + _LINE * number, *line)
            for number, line in enumerate(lines, 1)
        ),
        full_width=width + 2 * _MARGIN,
        full_height=top + height + _MARGIN,
        margin=_MARGIN,
        top=top,
        width=width,
        height=height,
        rest=Markup(f"{attributes}>{body}"),
    ).encode()


def data_url(file: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(file).decode()}"
