"""Colors and type sizes. Sizes are in layout units: pixels of a 1280 × 720 window."""

Color = tuple[int, int, int]

BACKGROUND = (12, 16, 23)
PANEL = (23, 29, 40)
WELL = (15, 22, 32)  # the arena's floor, and the inside of a field
CONTROL = (35, 44, 60)
CONTROL_HOVER = (48, 60, 82)
CONTROL_PRESSED = (28, 35, 48)
CHOSEN = (60, 75, 106)
RULE = (44, 54, 72)
EDGE = (92, 108, 140)
GRID = (29, 39, 54)
AXIS = (48, 62, 85)

TEXT = (232, 236, 244)
MUTED = (158, 170, 190)
DISABLED = (100, 112, 132)
INK = (9, 13, 20)  # text on a bright color

ACCENT = (110, 168, 254)
ACCENT_HOVER = (143, 188, 255)
ACCENT_PRESSED = (88, 143, 226)
SELECTION = (44, 84, 148)
FOCUS = (255, 255, 255)
GOOD = (92, 214, 164)
MARK = (255, 122, 190)  # impacts: their marks on the scrubber, and their impulses
ERROR = (255, 150, 140)
ERROR_WELL = (62, 30, 36)
NOTE_WELL = (31, 46, 72)

# Okabe and Ito's palette, which color-blind people can tell apart. Its dark blue is left out.
SERIES = (
    (86, 180, 233),
    (230, 159, 0),
    (0, 158, 115),
    (204, 121, 167),
    (240, 228, 66),
    (213, 94, 0),
)

TITLE = 18
HEADING = 15.5
BODY = 14.3
SMALL = 12.4

CORNER = 7
PANEL_CORNER = 9


def series_color(index: int) -> Color:
    """Every second time round the palette is paler, so that a dozen balls all differ."""
    rounds, place = divmod(index, len(SERIES))
    return mix(SERIES[place], FOCUS, 0.55) if rounds % 2 else SERIES[place]


def mix(a: Color, b: Color, share_of_b: float) -> Color:
    red, green, blue = (round(x + (y - x) * share_of_b) for x, y in zip(a, b, strict=True))
    return red, green, blue
