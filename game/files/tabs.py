"""The tabs' names, as lesson files and `render --panel` give them. Each is a card in the scene."""

from collision_lab.engine.phrases import phrase

TABS = (phrase("impact"), phrase("working"), phrase("momenta"), phrase("graphs"))
CROWD_TABS = (phrase("speeds"), *TABS)
