"""The colours of every picture, from Okabe and Ito's colour-blind-safe set."""

NEGATIVE = "#E69F00"  # drawn as circles
POSITIVE = "#0072B2"  # drawn as triangles
CLASSES = (NEGATIVE, POSITIVE, "#009E73", "#CC79A7")  # the last two: squares and diamonds
TEST = "#D55E00"  # the curve of held-out points
WRONG = "#D55E00"
RING = "#D1006F"  # around a misclassified point; the set's own red is too like its orange
HIGHLIGHT = "#F0E442"
INK = "#222222"
FAINT = "#8A8A8A"
SERIES = ("#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#222222")  # for curves, not classes
