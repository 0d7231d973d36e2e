"""Checks on the window's picture."""

from collision_lab.game.ui import theme

SIZES = [(1024, 600), (1280, 720), (1920, 1080), (3840, 2160)]


def faults(ui):
    """Text that is cut short, clipped, or on top of other text."""
    pieces = ui.lettering()
    found = [f"cut short: {p.text}" for p in pieces if p.is_cut_short]
    found += [f"clipped: {p.text}" for p in pieces if not p.clip.contains(p.ink)]
    inks = [piece.ink for piece in pieces]
    pairs = ((a, b) for a, ink in enumerate(inks) for b in ink.collidelistall(inks) if a < b)
    return found + [f"{pieces[a].text} on {pieces[b].text}" for a, b in pairs]


def contrast(a, b):
    def luminance(color):
        linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in color]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    dark, light = sorted(map(luminance, (a, b)))
    return light / dark


def lowest_contrast(ui):
    """Between any text and the color most seen behind it. Disabled and dimmed text is exempt."""
    found, disabled = [], ui.scene.canvas.rgb(theme.DISABLED)
    for piece in ui.lettering():
        if piece.color != disabled and piece.behind:
            found.append((round(contrast(piece.color, piece.behind), 2), piece.text))
    return min(found)
