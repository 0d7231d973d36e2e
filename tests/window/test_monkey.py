import pytest

from support.monkey import LAYOUTS, Monkey


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_input_in_every_layout(layout, seed):
    monkey = Monkey(layout, seed)
    try:
        monkey.play(events=300)
    finally:
        monkey.ui.close()
