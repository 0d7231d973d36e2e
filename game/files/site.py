"""The address of the site that links lead to."""

import re

from collision_lab.engine.values import quote

from ..text.messages import input_error

LONGEST = 500

_ADDRESS = re.compile(
    r"(?P<scheme>https?://)?(?P<host>[\w-]+(?:\.[\w-]+)*|\[[0-9a-f:]+\])"
    r"(?P<port>:[0-9]{1,5})?(?P<rest>[/?].*)?",
    re.IGNORECASE,
)
_THIS_COMPUTER = re.compile(r"https?://(localhost|127\.[0-9.]+|0\.0\.0\.0|\[::1?\])[:/]")
_UNSAFE = re.compile(r"[^\w!$%&'*+,./:;=?@~-]", re.ASCII)


def read_site(text: str) -> str:
    """As it is written in a link. A whole link will do. Raises `InputError`.

    >>> read_site(" School.example/physics lab/#glancing")
    'https://school.example/physics%20lab/'
    """
    text = text.partition("#")[0].strip().strip('<>"')
    found = _ADDRESS.fullmatch(text[: LONGEST + 1])
    is_file = found and found["host"].lower().endswith((".html", ".htm"))
    if found and not is_file and (found["scheme"] or "." in found["host"]):
        start = f"{found['scheme'] or 'https://'}{_in_ascii(found['host'])}{found['port'] or ''}"
        rest = _UNSAFE.sub(_escaped, (found["rest"] or "").removeprefix("/"))
        if len(site := f"{start.lower()}/{rest}") > LONGEST or len(text) > LONGEST:
            raise input_error("An address can have up to {count} characters.", count=LONGEST)
        return site
    raise input_error(
        "{text} is not a web address. Write it like https://example.org/lab/.", text=quote(text)
    )


def is_local(address: str) -> bool:
    """Whether it leads nowhere on any other computer."""
    return not address.startswith(("http://", "https://")) or bool(_THIS_COMPUTER.match(address))


def _in_ascii(host: str) -> str:
    try:
        return host.encode("idna").decode()
    except UnicodeError:
        raise input_error("{text} is not the name of a site.", text=quote(host)) from None


def _escaped(character: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in character[0].encode(errors="replace"))
