"""HTML and SVG, in which whatever is not markup stays text."""

from html import escape

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"  # so that it can load and run nothing


class Markup(str):
    __slots__ = ()


def tag(name: str, /, *children: str | None, **attributes: str | float) -> Markup:
    """A child that is None is left out.

    >>> tag("p", "1 < 2", tag("b", "!"), class_="a", aria_label='"')
    '<p class="a" aria-label="&quot;">1 &lt; 2<b>!</b></p>'
    """
    spelled = (
        f' {key.rstrip("_").replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
    )
    inside = (child if isinstance(child, Markup) else escape(child or "") for child in children)
    return Markup(f"<{name}{''.join(spelled)}>{''.join(inside)}</{name}>")


def first_line(kind: str) -> str:
    """It tells an earlier file of the same kind, which may be replaced, from any other."""
    return f"<!doctype html><!-- Collision Lab: {kind} -->\n"


def html_file(kind: str, title: str, language: str, style: str, *body: Markup) -> bytes:
    head = Markup(
        '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"{tag('title', title)}<style>{style}</style></head>\n"
    )
    whole = tag("html", head, tag("body", Markup("\n".join(body))), lang=language)
    return f"{first_line(kind)}{whole}\n".encode(errors="replace")


def _attribute(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"
