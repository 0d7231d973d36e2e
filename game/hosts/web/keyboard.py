"""A browser's key presses, under the names that the desktop gives them."""

from ...ui.events import LEFT_TO_A_BROWSER, Key

_NAMED = {
    **{name: name for name in ("Enter", "Tab", "Backspace", "Delete", "Home", "End", "F1")},
    " ": "Space",
    "Escape": "Esc",
    "PageUp": "Page Up",
    "PageDown": "Page Down",
    "ArrowLeft": "←",
    "ArrowRight": "→",
    "ArrowUp": "↑",
    "ArrowDown": "↓",
}
_WITH_CTRL_AND_SHIFT = ("Ctrl+S", "Ctrl+Z", "Ctrl+Q")  # the rest are the browser's


def key_of(key: str, code: str, ctrl: bool, shift: bool, repeated: bool) -> Key | None:
    """`key` and `code` are a `KeyboardEvent`'s. None is a key that is left to the browser.

    >>> key_of("ы", "KeyS", ctrl=True, shift=False, repeated=False).name
    'Ctrl+S'
    """
    name, text = _name(key, code), key if len(key) == 1 else ""
    if ctrl:
        name, text = name and f"Ctrl+{name}", ""
    if ctrl and shift:
        is_ours = name in _WITH_CTRL_AND_SHIFT
    else:
        is_ours = bool(name or text) and name not in (*LEFT_TO_A_BROWSER, "Ctrl+V")
    return Key(name, shift, repeated, text) if is_ours else None


def _name(key: str, code: str) -> str:
    if key in _NAMED or len(key) != 1:
        return _NAMED.get(key, "")
    if code[:-1] in ("Digit", "Numpad"):  # by position, for AZERTY
        return code[-1]
    if key.isascii() and key.isalnum():
        return key.upper()
    return code[-1] if code[:-1] == "Key" and not key.isascii() else ""
