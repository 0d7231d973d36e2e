"""Checks on the window's picture."""

from itertools import combinations

SIZES = [(1024, 600), (1280, 720), (1920, 1080), (3840, 2160)]


def faults(ui):
    """Text that is cut short, clipped, or on top of other text."""
    pieces = ui.lettering()
    found = [f"cut short: {p.text}" for p in pieces if p.is_cut_short]
    found += [f"clipped: {p.text}" for p in pieces if not p.clip.contains(p.ink)]
    pairs = combinations(pieces, 2)
    return found + [f"{a.text} on {b.text}" for a, b in pairs if a.ink.colliderect(b.ink)]
