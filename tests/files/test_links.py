import struct
import textwrap
import tracemalloc
import zlib
from base64 import b32encode
from dataclasses import replace
from random import Random

import pytest

from collision_lab.engine import InputError
from collision_lab.game.files.document import BUILT_IN, built_in, document_from_text
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.gases import gases_of
from collision_lab.game.files.link import (
    _DICTIONARY,
    LONGEST,
    MOST_BYTES,
    document_from_link,
    fragment_of,
    is_link,
    packed,
)
from collision_lab.game.files.site import read_site
from support.links import LESSON, SITE, link_to, scattered_by_hand

LINK = link_to(LESSON)
FRAGMENT = LINK.partition("#")[2]


def refusal(link):
    with pytest.raises(InputError) as caught:
        document_from_link(link)
    return str(caught.value)


def by_the_manual(body, version=1):
    head = struct.pack(">HI", len(body), zlib.crc32(body))
    return f"#{version}{b32encode(head + body).decode()}"


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_goes_by_its_name_until_it_is_changed(name):
    document = built_in(name)
    assert fragment_of(document) == name
    assert document_from_link(f"{SITE}#{name}") == document
    changed = replace(document, scenario=replace(document.scenario, restitution=0.123456789))
    opened = document_from_link(fragment := fragment_of(changed))
    assert opened == changed
    assert gases_of(opened.scenario) == gases_of(document.scenario)
    assert len(fragment) < (1900 if document.lesson else 400)


@pytest.mark.parametrize(
    "sent",
    [
        FRAGMENT,
        f"#{FRAGMENT}",
        LINK.lower(),
        *(f"{LINK}{end}" for end in (".", ").", "!?", "…", "\u200b", " by Friday", "&from=chat")),
        f"<{LINK}>",
        f"Homework #2: {LINK}, #physics",
        f"[the lesson]({LINK})",
        LINK.replace("#", "%23"),
        LINK.replace("#", "%2523"),
        LINK.replace("https://", ""),
        "https://mail.example/?url="
        + LINK.replace(":", "%3A").replace("/", "%2F").replace("#", "%23")
        + "&data=05",
        *(
            gap.join(textwrap.wrap(LINK, 72, break_on_hyphens=False))
            for gap in ("\r\n", "\n> > ", "=\r\n", "%20", "%0D%0A", "-\n", "\u00ad")
        ),
    ],
    ids=lambda sent: ascii(sent[:12] + sent[70:78] + sent[-8:]),
)
def test_a_link_survives_its_journey(sent):
    assert is_link(sent)
    assert document_from_link(sent) == document_from_text(LESSON)


@pytest.mark.parametrize(
    "sent", ["#Glancing", "#glancing.", "#glancing)", "_#glancing_", "%23glancing"]
)
def test_so_does_a_name(sent):
    assert document_from_link(sent) == built_in("glancing")


def test_a_link_that_is_cut_off_anywhere_is_named_as_cut_off():
    for length in range(len(SITE), len(LINK)):
        assert "cut off" in refusal(LINK[:length])
    assert "cut off" in refusal(f"{LINK[:100]}...")
    assert "cut off" in refusal(LINK[:100] + LINK[172:])


def test_no_changed_letter_gives_another_document():
    for at in range(len(SITE) + 2, len(LINK) - 1):
        changed = LINK[:at] + ("A" if LINK[at] != "A" else "B") + LINK[at + 1 :]
        assert any(cause in refusal(changed) for cause in ("damaged", "cut off", "more than"))
    assert "damaged" in refusal(by_the_manual(b"\xff" * 20))


def test_an_unknown_name_suggests_the_nearest():
    assert refusal("#glansing").endswith("Did you mean “glancing”?")
    assert refusal("#lesson-mom").endswith("Did you mean “lesson-momentum”?")
    assert refusal("#<b>").startswith("The link asks for “<b>”, which is not built in.")
    assert len(refusal("#" + "x" * 2_000_000)) < 200


def test_a_newer_link_and_a_bad_document_say_so():
    assert "newer Collision Lab" in refusal(f"#2{FRAGMENT[1:]}")
    assert "damaged" in refusal(f"#0{FRAGMENT[1:]}")
    assert refusal(packed("[[ball]]\nmass = -1\nposition = [0, 0]")).startswith(
        "The link cannot be opened: line 2: Ball 1"
    )


def test_another_program_can_make_one_from_the_manual():
    link = by_the_manual(zlib.compress(LESSON.encode(), wbits=-15))
    assert document_from_link(link) == document_from_text(LESSON)


def test_the_dictionary_of_format_1_is_as_it_was_released():
    assert zlib.crc32(_DICTIONARY) == 1785572625


def test_a_bomb_is_refused_before_it_is_unpacked():
    link = by_the_manual(zlib.compress(b" " * 15_000_000, 9, wbits=-15))
    assert len(link) < LONGEST
    tracemalloc.start()
    assert "more than a link may" in refusal(link)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * MOST_BYTES


def test_what_is_too_long_is_neither_made_nor_opened():
    large = document_from_text(scattered_by_hand(900))
    assert fragment_of(large) is None
    body = zlib.compress(document_text(large).encode(), wbits=-15)
    assert "more than a link may" in refusal(by_the_manual(body))
    assert packed("#" * (MOST_BYTES + 1)) is None
    fitting = document_from_text(scattered_by_hand(400))
    assert len(fragment := fragment_of(fitting)) > LONGEST / 2
    assert document_from_link(fragment) == fitting


def test_any_text_gives_a_document_or_a_short_refusal():
    rng = Random(1)
    for _ in range(2000):
        text = "".join(
            rng.choices([*"#1129AAB%0é٣ß \n\0\ud800", "://", "%23"], k=rng.randrange(30))
        )
        assert 10 < len(refusal(text)) < 300


@pytest.mark.parametrize("text", ["glancing", "my #1.toml", "1abc.toml", "C:\\lessons\\a.toml"])
def test_a_name_or_a_path_is_no_link(text):
    assert not is_link(text)


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        ("example.org", "https://example.org/"),
        (" HTTP://Physics:8080/Lab/index.html ", "http://physics:8080/Lab/index.html"),
        (f"<{LINK}>", SITE),
        ("https://schüle.de/é (1)?a=b%20c", "https://xn--schle-mva.de/%C3%A9%20%281%29?a=b%20c"),
    ],
)
def test_a_sites_address_is_tidied(typed, site):
    assert read_site(typed) == read_site(site) == site


@pytest.mark.parametrize(
    "typed",
    [
        *("lab", "my school", "https://", "#glancing", "collision-lab.html", "C:\\lab.html"),
        *("javascript:alert(1)", "file:///lab.html", "https://me:secret@example.org/"),
        *("https://" + "a" * 70 + ".org", "https://example.org/" + "a" * 500),
    ],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(InputError, match=r"address|name of a site"):
        read_site(typed)


def test_run_and_render_take_a_link(command, tmp_path):
    (tmp_path / "carts.toml").write_text(LESSON, "utf-8")
    assert command(f"run '{LINK}' --until 3") == command("run carts.toml --until 3")
    assert command(f"run '{SITE}#glancing' --until 3") == command("run glancing --until 3")
    for source, name in ((LINK, "a.png"), ("carts.toml", "b.png"), (LINK, "a.png")):
        assert command(f"render '{source}' -o {name}").status == 0
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


@pytest.mark.parametrize("line", ["{}", "run {} --until 1", "render {} -o a.png"])
def test_a_command_refuses_a_cut_off_link(command, line):
    outcome = command(line.format(LINK[:-5]))
    assert (outcome.status, outcome.out) == (2, "")
    assert "cut off" in outcome.err


def test_a_link_that_the_shell_has_split_asks_for_quotes(command):
    assert "in quotes" in command(f"{LINK[:70]} {LINK[70:]}").err
