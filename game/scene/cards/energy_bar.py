"""A bar that shows where the starting energy now is."""

from typing import NamedTuple

from collision_lab.engine.phrases import joined, phrase
from collision_lab.engine.values import ball_called

from ...readings.graphs import energy_shares
from ...session.session import Session
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.layout import Box
from ...ui.theme import Color

HEIGHT = 62

_MOST_NAMED = 3


class Part(NamedTuple):
    name: str
    energy: str
    share: float
    color: Color
    mark: str = ""


class EnergyBar(NamedTuple):
    caption: str
    parts: tuple[Part, ...]
    key: tuple[Part, ...]

    def paint(self, canvas: Canvas, box: Box) -> None:
        caption, bar, _, key = box.rows(21, 18, 3, None)
        canvas.text(self.caption, caption, Style(theme.SMALL, bold=True))
        canvas.fill(bar, theme.WELL)
        widths = [bar.width * part.share for part in self.parts]
        for part, piece in zip(self.parts, bar.columns(*widths), strict=True):
            if part.share:
                canvas.fill(piece._replace(width=max(piece.width - 1, 1)), part.color)
            style = Style(theme.SMALL, theme.INK, bold=True)
            if piece.width > canvas.text_width(part.mark, style) + 6:
                canvas.text(part.mark, piece, style, "center")
        texts = [part.name + " " + part.energy + " J" for part in self.key]
        wanted = [canvas.text_width(text, LABEL) + 24 for text in texts]
        cells = key.columns(*(width * key.width / sum(wanted) for width in wanted))
        for part, text, cell in zip(self.key, texts, cells, strict=True):
            dot, words = cell.columns(8, None, gap=4)
            canvas.disc(dot.center, 4, part.color)
            canvas.text(text, words.columns(None, 3)[0], LABEL._replace(color=theme.TEXT))


def energy_bar(lab: Session) -> EnergyBar:
    shares, number = energy_shares(lab.playback.simulation, lab.player.frame), lab.notation.number
    energies, to_walls = shares.of_balls, max(-shares.from_walls, 0)
    whole = float(energies.sum()) + shares.lost + to_walls

    def part(name: str, energy: float, color: Color, mark: str = "") -> Part:
        return Part(name, number(energy), energy / whole if whole else 0, color, mark)

    if lab.player.kinds:
        kinds = range(len(lab.player.kinds.masses))
        sums = [float(energies[lab.player.kinds.of_ball == kind].sum()) for kind in kinds]
        balls = [part("", energy, theme.series_color(kind)) for kind, energy in enumerate(sums)]
        named = [
            part(
                phrase("The balls"),
                sum(sums),
                balls[0].color if len(sums) == 1 else theme.OTHER_BALLS,
            )
        ]
    else:
        named = balls = [
            part(ball_called(ball + 1), energy, theme.series_color(ball), str(ball + 1))
            for ball, energy in enumerate(energies.tolist())
        ]
        if len(balls) > _MOST_NAMED:
            others = sum(
                energies.tolist()[: lab.ui.selected] + energies.tolist()[lab.ui.selected + 1 :]
            )
            named = [balls[lab.ui.selected], part(phrase("Others"), others, theme.OTHER_BALLS)]
    gone = [part(phrase("Lost"), shares.lost, theme.LOST, phrase("lost"))]
    gone += [part(phrase("Walls"), to_walls, theme.WALLS, phrase("walls"))] * bool(to_walls)

    gains = [phrase("{released} J released", released=number(shares.released))] * bool(
        shares.released
    )
    gains += [phrase("{from_walls} J from walls", from_walls=number(shares.from_walls))] * (
        shares.from_walls > 0
    )
    sources = joined(
        " + ", [phrase("{starting} J at the start", starting=number(shares.starting)), *gains]
    )
    return EnergyBar(
        sources if gains[1:] else phrase("Where the energy is: {sources}", sources=sources),
        (*balls, *gone),
        (*named, *gone),
    )
