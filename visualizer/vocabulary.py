"""The choices and limits that users meet. No imports, so `--help` can list them at once."""

PRESETS: tuple[str, ...]
PRESETS = ("separable", "overlapping", "and", "or", "xor", "tiny", "margin", "moons", "halfplane")
PRESETS += ("circles", "iris", "digits")
ORDERS = ("given", "shuffle", "reshuffle")
TIES = ("positive", "negative", "mistake")
LEARNERS = ("perceptron", "averaged", "margin", "adaline", "logistic")
PACES = ("sample", "update", "epoch")
TABLE_PACES = ("sample", "update")
PAPERS = ("a4", "letter")
COMPARABLE = (
    "learner",
    "eta",
    "epochs",
    "order",
    "init",
    "tie",
    "bias",
    "standardize",
    "on_mistake",
    "on_correct",
    "lift",
    "hidden",
)
LANGUAGES = ("en", "pt")
THEMES = ("light", "dark", "print")
HIDEABLE = ("title", "counter", "legend")

MAX_FILE_BYTES = 50_000_000
MAX_ROWS = 100_000
MAX_HISTORY_ROWS = 1_000_001  # in a file of weights: the start, and a million steps
MAX_FEATURES = 1_024
MAX_CLASSES = 10
# A small workbook or array file can unpack to more than memory holds.
MAX_SHEET_CELLS = 10_000_000
MAX_ARRAY_CELLS = 25_000_000
MAX_HIDDEN = 16
MAX_EPOCHS = 100_000
MAX_SEED = 2**32 - 1
MAX_FRAMES = 100_000
MAX_RUNS = 4  # shown side by side
MAX_MOMENTS = 24  # in one figure
MAX_TABLE_ROWS = 30_000_000
MAX_HANDOUT_ROWS = 5_000
MAX_COPIES = 1_000  # of a worksheet
MAX_SLIDES = 2_000
# A product of two such numbers, summed over the features, is still finite.
MAX_MAGNITUDE = 1e100
MAX_LOGGED_WEIGHTS = 30_000_000
MAX_PREDICTIONS = 30_000_000  # of a recorded model: entries × rows
MAX_NETWORK_WORK = 20_000_000_000  # epochs × weights × rows
MAX_BEST_LINE_POINTS = 20_000
MAX_EXPRESSION_LENGTH = 200
MAX_EXPRESSION_DEPTH = 30
MAX_PLAYGROUND_POINTS = 20_000
