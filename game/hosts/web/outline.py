"""A view as a screen reader gets it: a tree of parts, with ARIA's roles and attributes.

`page/outline.js` keeps a transparent element for each part, over its picture on the canvas.
"""

from collections.abc import Hashable, Iterator
from itertools import count
from typing import Any

from ...text.numbers import to_ascii
from ...ui import focus, theme
from ...ui.buttons import Option, Switch
from ...ui.controls import Controls
from ...ui.field import Field
from ...ui.node import Item, Layout, Section
from ...ui.scroll import ListBox, ScrollArea
from ...ui.text import Text
from ...ui.text_box import TextBox
from ...ui.widget import Widget

Part = dict[str, Any]

_ROLES = {
    **{role: role for role in ("button", "checkbox", "group", "region", "slider")},
    **dict.fromkeys(("picture", "graph", "histogram"), "img"),
    "field": "textbox",
    "handle": "slider",
    "list": "listbox",
    "option": "radio",
    "panel": "group",
    "switch": "radiogroup",
}
_AS_TABS = {"radio": "tab", "radiogroup": "tablist"}
_LIT = {
    "button": "aria-current",
    "checkbox": "aria-checked",
    "radio": "aria-checked",
    "tab": "aria-selected",
}


class Outliner:
    """A widget keeps its key from view to view, and so its element keeps the focus."""

    def __init__(self) -> None:
        self.ids: dict[int, Hashable] = {}  # by their keys
        self.news: list[str] = []  # what the view's live texts now say
        self._keys: dict[Hashable, int] = {}
        self._new_keys = count(1)

    def outline(self, layout: Layout, controls: Controls) -> Part:
        self._controls, self._stops = controls, {*focus.stops(layout, controls.focused)}
        self.ids, self.news = {}, []
        whole: Part = {"box": layout.window, "parts": []}
        holders, last = [whole], None
        for step in _in_order(layout):
            holder = holders[-1]
            if step is None:
                _end(holders.pop())
            elif isinstance(step, Section):
                if step.role:
                    holder["parts"].append(last := _section(step))
                holders.append(last or holder)
                holders[-1].setdefault("parts", [])
            elif holder.get("role") == "button":  # which cannot hold other parts
                _add_to_description(holder, step)
                last = None
            elif last := self._part(step, holder):
                holder["parts"].append(last)
        self._keys = {id: key for key, id in self.ids.items()}
        if layout.first_reachable:
            whole["parts"] = [_dialog(whole)]
        unit = layout.canvas.scale / (layout.canvas.density or 1)
        return whole | {"unit": unit, "focus": self._keys.get(controls.focused)}

    def _part(self, item: Item, holder: Part) -> Part | None:
        node, box, id, _ = item
        if isinstance(node, ScrollArea):
            role = "rowgroup" if holder.get("role") == "table" else "group"
            part: Part = {"role": role, "box": box, "scroll": (node.offset, node.whole)}
            return part | self._reached((id, "bar"), {"aria-label": node.name or None})
        if node.role in ("text", "status"):
            return self._text(item)
        if not (role := _ROLES.get(node.role, "")):
            return None
        if isinstance(node, Option | Switch) and node.look == "tab":
            role = _AS_TABS[role]
        (name, value), spoken = node.describe(), node.spoken()
        if not name:
            return {"box": box}
        attributes: Part = {"aria-label": name}
        part = {"role": role, "box": box}
        if role == "img" and spoken:
            attributes["aria-label"] = f"{name}. {spoken}"
        if not isinstance(node, Widget):
            return part | {"key": self._key_of(id), "attributes": attributes}
        attributes["aria-disabled"] = not node.enabled or None
        about = ("" if role in ("img", "slider") else spoken, "" if node.tip == name else node.tip)
        attributes["aria-description"] = ". ".join(filter(None, about)) or None
        if role in _LIT:
            attributes[_LIT[role]] = value or (None if role == "button" else False)
        elif role == "slider":
            attributes |= _range(node, value, spoken)
        elif isinstance(node, Field):
            part["field"] = self._field(node, id)
            attributes["aria-invalid"] = node.is_refused or None
            attributes["placeholder"] = node.hint or None
            attributes["readonly"] = not node.enabled or None
        elif isinstance(node, ListBox):
            part["parts"] = _options(node, item, self._key_of(id), attributes)
        return part | self._reached(id, attributes)

    def _text(self, item: Item) -> Part | None:
        node = item.node
        if (spoken := node.spoken()) and node.role == "status":
            self.news.append(spoken)
        if not (text := (node.role == "text" and spoken) or node.describe()[0]):
            return None
        part: Part = {"box": item.box, "text": text}
        if type(node) is Text and node.style.bold and node.style.size >= theme.HEADING:
            level = 1 if node.style.size >= theme.TITLE else 2
            part |= {"role": "heading", "attributes": {"aria-level": level}}
        return part

    def _field(self, field: Field, id: Hashable) -> Part:
        editing = self._controls.editing if id == self._controls.focused else None
        text = editing.editor.text if editing else field.text
        is_as_typed = field.is_words or (editing and editing.editor.edited)
        return {
            "text": text if is_as_typed else to_ascii(text),  # which a spreadsheet can read
            "selects": bool(editing and editing.take_beginning()),
            "isEdited": editing is not None,
            "size": field.style.size,
            "isWords": field.is_words,
            "lineHeight": field.style.line_height if isinstance(field, TextBox) else 0,
            "caret": editing.editor.caret if editing else 0,
        }

    def _reached(self, id: Hashable, attributes: Part) -> Part:
        tab_index = 0 if id in self._stops else -1
        return {"key": self._key_of(id), "attributes": attributes | {"tabindex": tab_index}}

    def _key_of(self, id: Hashable) -> int:
        key = self._keys.get(id) or self._keys.setdefault(id, next(self._new_keys))
        self.ids[key] = id
        return key


def _in_order(layout: Layout) -> Iterator[Item | Section | None]:
    """The items that can be reached, with the beginnings and ends of the sections among them."""
    items, done = layout.items, layout.first_reachable
    for row, section in layout.sections:
        yield from items[done:row]
        done = max(done, row)
        # A section that a dialog covers must still be begun, since its end will come.
        yield section if section is None or row >= layout.first_reachable else Section()
    yield from items[done:]


def _section(section: Section) -> Part:
    attributes = {"aria-label": section.name} if section.name else {}
    return {"role": section.role, "box": section.box, "attributes": attributes}


def _end(holder: Part) -> None:
    if "scroll" in holder:
        # Tab reaches an area's bar after what it holds, and a browser would reach the area before.
        _, *inside = _every_part(holder)
        if any(part.get("attributes", {}).get("tabindex") == 0 for part in inside):
            holder["attributes"]["tabindex"] = -1
    elif holder.get("role") == "group":
        has_buttons = sum(part.get("role") == "button" for part in holder["parts"]) > 1
        holder["role"] = "toolbar" if has_buttons else "group"  # where the arrow keys lead on


def _dialog(whole: Part) -> Part:
    words = (part.get("text") for part in _every_part(whole))
    attributes = {"aria-modal": True, "aria-label": next(filter(None, words), None)}
    return whole | {"role": "dialog", "attributes": attributes}


def _every_part(part: Part) -> Iterator[Part]:
    yield part
    for each in part.get("parts", ()):
        yield from _every_part(each)


def _add_to_description(button: Part, item: Item) -> None:
    attributes, words = button["attributes"], item.node.describe()[0]
    if item.node.role == "text" and words != attributes["aria-label"]:
        attributes["aria-description"] = f"{attributes['aria-description'] or ''} {words}".strip()


def _range(slider: Widget, value: Any, spoken: str) -> Part:
    """A value that was typed can lie beyond the slider's ends, and a browser would alter it."""
    now, (low, high) = value[0] if isinstance(value, tuple) else value, slider.limits()
    return {
        "aria-valuenow": now,
        "aria-valuemin": min(low, now),
        "aria-valuemax": max(high, now),
        "aria-valuetext": spoken or None,
    }


def _options(box: ListBox, item: Item, key: int, attributes: Part) -> list[Part]:
    if box.chosen is not None:
        attributes["aria-activedescendant"] = f"option-{key}-{box.chosen}"
    return [
        {
            "role": "option",
            "box": box.row_box(item.box, row),
            "text": entry.text,
            "attributes": {"id": f"option-{key}-{row}", "aria-selected": row == box.chosen},
        }
        for row, entry in enumerate(box.entries)
    ]
