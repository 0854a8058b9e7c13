"""How much Tanoji accepts. The page reads the same numbers to bound its controls."""

SIDE = 64
CHANNELS = 32
FILTERS = 32
FILTER_SIDE = 11
STRIDE = 8
PAD = 10
DILATION = 4
VALUE = 1_000_000

AFFINE_ROWS = 64
AFFINE_INPUTS = 4096
AFFINE_OUTPUTS = 64

# These keep any accepted request within about a second.
MULTIPLICATIONS = 500_000_000
REPLY_NUMBERS = 1_500_000
DESCENTS = 30
TRAINING_STEPS = 400
SLOW_TRAINING_STEPS = 100

MEGABYTE = 1 << 20
JSON_BYTES = 16 * MEGABYTE
FILE_BYTES = 64 * MEGABYTE
GIF_FRAMES = 100
GIF_WIDTH = 1280
GIF_HEIGHT = 800
JPEG_PIXELS = 210_000_000
OTHER_PIXELS = 64_000_000


def by_name() -> dict[str, int]:
    return {name: value for name, value in globals().items() if name.isupper()}
