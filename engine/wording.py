"""All that the engine has to say, as codes with values, and the English for each code."""

from dataclasses import dataclass

Label = object  # It names a value in an error, by its `str`.

ENGLISH = {
    # The names of things and of their values.
    "ball_number": "Ball {number}",
    "gas_number": "Gas {number}",
    "explosion_number": "Explosion {number}",
    "arena": "Arena",
    "part_of": "{owner}, {part}",
    "on_axis": "{label} {axis}",
    "quoted": "“{text}”",
    "ball": "ball",
    "contact_time": "Contact time",
    "count": "count",
    "energy": "energy",
    "event_limit": "Event limit",
    "force": "Average force",
    "height": "height",
    "impact_angle": "Impact angle",
    "impulse": "Impulse",
    "mass": "mass",
    "model": "idealized rigid-body, frictionless contact",
    "model_soft": "springy bumpers",
    "model_stick": "balls that stick together",
    "normal": "Normal",
    "position": "position",
    "radius": "radius",
    "region_x": "region x",
    "region_y": "region y",
    "restitution": "Coefficient of restitution e",
    "speed": "speed",
    "stiffness": "Stiffness",
    "time": "time",
    "time_to_reach": "Time",
    "velocity": "velocity",
    "wall_restitution": "The walls’ e",
    "width": "width",
    # Single values.
    "not_a_number": "{label}: {text} is not a number.",
    "too_large": "{label}: the value is too large to be a number.",
    "not_a_whole_number": "{label}: {number:g} is not a whole number.",
    "not_a_pair": "{label}: give two numbers, x and y, not {count}.",
    "mass_not_positive": "{ball_name}: the mass must be greater than zero.",
    "not_positive": "{label}: give its size, which is greater than zero.",
    "speed_is_negative": "{ball_name}: a speed cannot be negative. Turn its direction by 180°.",
    "too_extreme": (
        "{value:g} is too large or too small to solve for any unknown. Keep each value between "
        "1e−60 and 1e60 in size, or 0."
    ),
    "mass_too_large": "{name}: masses above 1000 kg are outside this demo’s range.",
    "radius_too_small": "{name}: the radius must be at least 0.001 m.",
    "restitution_out_of_range": "The coefficient of restitution e must be between 0 and 1.",
    "restitution_barely_out_of_range": (
        "The coefficient of restitution e must be between 0 and 1. ({value})"
    ),
    # Pushes.
    "no_ball_in_that_row": "There is no ball in row {text}. Rows count from 0.",
    "push_during_an_impact": "The run has stopped within an impact. Advance it before a push.",
    # Scenarios.
    "not_an_arena": "The arena must be an Arena, not {text}.",
    "not_a_ball": "Ball {number} must be a Ball, not {text}.",
    "not_a_mode": "The mode must be “1d” or “2d”, not {text}.",
    "not_a_wall": (
        "Arena, walls: {text} is not a wall. Give true, false, or some of “left”, “right”, “top” "
        "and “bottom”."
    ),
    "gas_rule_not_a_switch": "The gas rule must be true or false, not {text}.",
    "arena_size_out_of_range": "The arena’s {name} must be between 1 and 1000 m.",
    "ball_count_out_of_range": (
        "A scenario needs between 1 and 100,000 balls; this one has {count:,}."
    ),
    "velocity_too_large": "Ball {number}: keep each velocity component within ±50 m/s.",
    "outside_the_arena": "Ball {ball} starts outside the arena — move it back inside the walls.",
    "overlap": "{balls} overlap at the start — move them apart before running.",
    "both_balls": "The two balls",
    "two_balls": "Balls {ball} and {other}",
    "wall_restitution_out_of_range": "The walls’ e must be between 0 and 1.",
    # The other contact laws.
    "not_a_contact": "The contact must be “smooth”, “stick” or “soft”, not {text}.",
    "stiffness_out_of_range": "The stiffness must be between 1e-9 and 1e15 N/m.",
    "law_takes_no_gas": "A gas cannot have {law}. Remove the gas, or choose smooth contact.",
    "law_takes_no_explosion": (
        "An explosion does not go with {law}. Remove it, or choose smooth contact."
    ),
    "soft_needs_the_track": "Springy bumpers need the 1D track. The plane takes the other laws.",
    "soft_has_too_many": "Springy bumpers take up to 12 balls, not {count:,}. Remove some.",
    "soft_is_too_dull": "Springy bumpers need an e of at least 0.1. Raise e, or let them stick.",
    "soft_walls_too_dull": "With springy bumpers, the walls’ e must be at least 0.1.",
    "too_soft": (
        "This much energy could press a bumper past its ball’s radius of {radius:g} m. Raise the "
        "stiffness to at least {least:.15g} N/m."
    ),
    "stick_has_too_many": (
        "On the plane, only two balls can stick, not {count:,}. Remove some, or use the 1D track."
    ),
    "stick_needs_elastic_walls": (
        "On the plane, balls that stick need elastic walls. Set the walls’ e to 1."
    ),
    "train_is_too_long": "Up to 1,000 balls can stick on the track, not {count:,}. Remove some.",
    # Gases.
    "too_many_gases": "A scenario can mix up to {count} gases; this one has {other}.",
    "gas_count_too_small": "{name}: the count must be at least 1.",
    "gas_speed_out_of_range": "{name}: the speed must be between 0 and 50 m/s.",
    "region_not_a_range": "{label}: give two numbers, the lower limit and then the higher.",
    "region_outside_the_arena": "{label}: keep it inside the arena, from {low:g} to {half:g} m.",
    "gas_does_not_fit": (
        "{name}: {count:,.9g} balls of radius {radius:g} m do not fit in its region. {most}{advice}"
    ),
    "some_would_fit": "{count:,} would.",
    "none_would_fit": "None would.",
    "radius_can_be_given": " That radius follows from the mass; you can give one.",
    # Explosions.
    "not_an_explosion": "{name} must be an Explosion, not {text}.",
    "too_many_explosions": "A scenario can hold up to 1,000 explosions; this one has {count:,}.",
    "explosion_time_out_of_range": "{name}: the time must be between 0 and 1e18 s.",
    "explosion_energy_out_of_range": (
        "{name}: the energy must be greater than zero, and at most 1e6 J."
    ),
    "explosion_needs_two_balls": "{name}: it needs two different balls.",
    "explosion_ball_missing": "{name}: there is no ball {number:g}.",
    "explosion_too_strong": (
        "{name}: {energy:g} J is too much for ball {ball}, which it could throw faster than "
        "20,000 m/s."
    ),
    # The solver.
    "mixed_components": (
        "One velocity has two components and the other has one. Give x and y for both, or one "
        "number each for a head-on impact."
    ),
    "needs_direction": (
        "Velocities with two components need the line of centers: give the impact angle or the "
        "normal."
    ),
    "normal_is_zero": "The normal is zero, so it gives no direction for the line of centers.",
    "angle_and_normal_differ": (
        "The impact angle and the normal are {angle:.4g}° apart. They must agree within 0.1°, or "
        "give only one of them."
    ),
    "overflow": (
        "The result overflows: these masses and velocities are too large. Use larger units."
    ),
    # Runs, and why one needs many events.
    "not_a_scenario": (
        "A run needs a Scenario, not {text}. collision_lab.game.open_scenario makes one from a "
        "name or a file."
    ),
    "time_out_of_range": "The time must be between 0 and 1e18 s.",
    "time_in_the_past": "The time must be between {time:g} s and 1e18 s: a run only goes forward.",
    "negative_event_limit": "The event limit must be zero or more, not {text}.",
    "stopped_at_event_limit": (
        "The run stopped at t = {time:g} s, at its limit of {count:,} events. {cause}"
    ),
    "jammed": "The balls are jammed from wall to wall, so their impacts never end. Leave a gap.",
    "rattling": (
        "Ball {ball} is so much lighter than ball {other} that it rattles between that ball and a"
        " wall at enormous speed."
    ),
    "pile": "A pile of {count:,} touching balls takes a great many impacts.",
    "scraping": "The turning pair scrapes along the walls, in a great many small bounces.",
    "vibrating": (
        "The bumpers vibrate a great many times while they are pressed. Make them softer, or the "
        "masses more alike."
    ),
    "many_balls": "{count:,} balls make a great many impacts.",
    "long_run": "The balls keep bouncing, and that much time holds a great many impacts.",
}


@dataclass(frozen=True, slots=True)
class Coded:
    code: str
    values: tuple[tuple[str, object], ...] = ()

    def __str__(self) -> str:
        return ENGLISH[self.code].format_map(dict(self.values))


def coded(code: str, /, **values: object) -> Coded:
    """
    >>> str(coded("part_of", owner=coded("ball_number", number=2), part=coded("mass")))
    'Ball 2, mass'
    """
    return Coded(code, tuple(values.items()))
