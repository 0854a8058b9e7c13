"""How much Tanoji accepts. The page reads the same numbers to bound its controls."""

SIDE = 64
CHANNELS = 32
FILTERS = 32
FILTER_SIDE = 11
STRIDE = 8
PAD = 10
DILATION = 4
VALUE = 1_000_000
# Products of smaller numbers underflow, which processors do a hundred times more slowly.
TINY = 1e-100
TINY_NUMBERS = 6000

AFFINE_ROWS = 64
AFFINE_INPUTS = 4096
AFFINE_OUTPUTS = 64

STACK_LAYERS = 300
STACK_SIDE = 4096
STACK_COUNT = 1_000_000_000
STACK_CHARACTERS = 100_000

CLASSES = 50
CLASS_PHONES = 500
CLASS_QUESTIONS = 50
CLASS_CHOICES = 20
CLASS_LINK_CHARACTERS = 1_000_000
CLASS_LESSON_CHARACTERS = 1_000_000
CLASS_SILENT_HOURS = 4

# These keep any accepted request within about a second.
MULTIPLICATIONS = 700_000_000  # enough for the largest input, filters and padding together
REPLY_NUMBERS = 1_500_000
DESCENTS = 30
TRAINING_STEPS = 400
SLOW_TRAINING_STEPS = 100

# Work above any of these takes turns. Only so many requests wait for one, and only so long.
QUICK_MULTIPLICATIONS = 20_000_000
QUICK_REPLY_NUMBERS = 100_000
QUICK_BYTES = 500_000
QUICK_CHARACTERS = 5000
WAITING_REQUESTS = 64
WAITING_SECONDS = 10

MEGABYTE = 1 << 20
JSON_BYTES = 16 * MEGABYTE
JSON_VALUES = 1_100_000
JSON_NAMES = 20_000
FILE_BYTES = 64 * MEGABYTE
NUMBERS_FILE_BYTES = 4 * MEGABYTE
TEXT_CHARACTERS = 1_000_000
ARRAY_NUMBERS = AFFINE_INPUTS * AFFINE_OUTPUTS
ARRAY_AXES = 4
GIF_FRAMES = 100
GIF_WIDTH = 1280
GIF_HEIGHT = 800
JPEG_PIXELS = 210_000_000
OTHER_PIXELS = 64_800_000  # a phone's "64 megapixels" are 9248×6936
PICTURE_MEMORY = 640 * MEGABYTE  # for all the pictures and GIFs in hand at one time

MODEL_BYTES = 32 * MEGABYTE  # an ONNX file and its data together
MODEL_SIDE = 64
MODEL_LAYERS = 64
MODEL_CHANNELS = 1024
MODEL_MAP_SIDE = 128
MODEL_LAYER_CELLS = 1_100_000
MODEL_CELLS = 12_000_000  # in all its maps
MODEL_NUMBERS = 20_000_000  # of weights, or in hand while one layer runs
MODEL_OPERATIONS = 4_000_000_000
# These keep the reading of any file within about a second.
MODEL_NODES = 2000
MODEL_FIELDS = 200_000
MODEL_AXES = 8
MODEL_READING_NUMBERS = 60_000_000


def by_name() -> dict[str, int]:
    return {name: value for name, value in globals().items() if name.isupper()}
