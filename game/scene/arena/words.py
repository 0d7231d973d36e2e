"""What the arena's picture shows, for a screen reader."""

from collision_lab.engine.limits import LABELS
from collision_lab.engine.values import ball_called

from ...readings.forces import push_name
from ...readings.narration import motion_words, place_words
from ...readings.notes import name_balls
from ...text.figures import clean, rounded
from ...text.messages import Words, capitalized, joined, message, plural
from .moment import Moment

_MOST_DESCRIBED = 5  # balls
_SIDES = {
    "left": message("the left wall"),
    "right": message("the right wall"),
    "top": message("the top wall"),
    "bottom": message("the bottom wall"),
}


def arena_words(moment: Moment, has_speeds: bool) -> str:
    notation, count = moment.notation, len(moment.positions)
    say, show = notation.say, notation.show
    sentences = [_floor(moment)]
    if moment.scenario.contact != "smooth":
        sentences.append(capitalized(show(LABELS[moment.scenario.contact])))
    if (e := moment.scenario.arena.restitution) < 1:
        sentences.append(say("The walls have e = {e}", e=rounded(e, 4)))
    if not notation.frame.is_lab:
        sentences.append(capitalized(show(notation.frame.name)))
    sentences.append(show(plural("{count:,} ball", "{count:,} balls", count)))
    for ball in range(count) if count <= _MOST_DESCRIBED else [moment.selected]:
        mass = show(rounded(moment.scenario.balls[ball].mass, 4))
        parts = f"{mass} kg", place_of(moment, ball), motion_of(moment, ball, has_speeds)
        sentences.append(show(ball_called(ball + 1)) + say(": ") + "; ".join(parts))
    for body in moment.joined[:_MOST_DESCRIBED]:
        who = name_balls(sorted(body.balls)).capitalized()
        spin = f"; ω = {notation.number(body.angular_velocity)} rad/s" * bool(body.angular_velocity)
        sentences.append(say("{balls} are joined", balls=who) + spin)
    for contact in moment.contacts:
        force = notation.number(contact.force)
        sentences.append(show(push_name(contact.balls)) + say(": ") + f"{force} N")
    if len(moment.departed):
        sentences.append(say("{count:,} out", count=len(moment.departed)))
    if moment.count:
        collisions, bounces, is_over = moment.count
        sentences.append(
            say("Impacts in all: {count:,}", count=collisions + bounces)
            if is_over
            else say("Impacts so far: {count:,}", count=collisions + bounces)
        )
    return ". ".join(sentences) + "."


def place_of(moment: Moment, ball: int) -> str:
    x, y = moment.positions[ball].tolist()
    position = moment.notation.frame.position_of((x, y), moment.time)
    return place_words(clean(position, moment.scenario.arena.width), moment.notation)


def motion_of(moment: Moment, ball: int, has_speeds: bool = True) -> str:
    x, y = moment.velocities[ball].tolist()
    velocity = clean(moment.notation.frame.velocity_of((x, y)), moment.key_speed)
    return motion_words(velocity, moment.notation, has_speeds)


def _floor(moment: Moment) -> str:
    arena, say = moment.scenario.arena, moment.notation.say
    sides = [*_SIDES][: 2 if moment.on_track else 4]
    walls = [_SIDES[side] for side in sides if arena.has_wall(side)]
    ends: Words = message("closed by walls") if walls else message("with no walls")
    if 0 < len(walls) < len(sides):
        ends = message("with only {walls}", walls=joined(*walls, by=message(" and ")))
    width, height = rounded(arena.width, 4), rounded(arena.height, 4)
    if moment.on_track:
        return say("A track {width} m long, {walls}", width=width, walls=ends)
    return say(
        "A plane {width} m wide and {height} m high, {walls}",
        width=width,
        height=height,
        walls=ends,
    )
