"""What the lecturer's page and the phones send and are told. No message has a place for a name."""

from typing import Annotated, NotRequired

from pydantic import Field

from .. import limits
from ..explain.request import AtMost, Request
from ..nn import Array
from ..reply import Matrix, Reply

DIGIT_SIDE = 28
Label = Annotated[str, Field(min_length=1, max_length=200)]


class Question(Request):
    """With no `choices`, the answer is a typed number. Once it is `revealed`, no answer can change."""

    id: Label
    choices: Annotated[int, Field(ge=0, le=limits.CLASS_CHOICES)] = 0
    revealed: bool = False


class FromLecturer(Request):
    key: Label


class Steering(FromLecturer):
    """`lesson` is the text of a lesson file that phones do not have. Leaving it out keeps the last one.

    Of two that cross on their way, the one with the higher `turn` counts.
    """

    link: Annotated[str, Field(max_length=limits.CLASS_LINK_CHARACTERS)]
    question: Question | None = None
    lesson: Annotated[str, Field(max_length=limits.CLASS_LESSON_CHARACTERS)] | None = None
    turn: Annotated[int, Field(ge=0, le=2**53)] | None = None


class TallyRequest(FromLecturer):
    """By default, the question that was asked last. Digits that were `removed` do not count if they come again."""

    question: Label | None = None
    removed: Annotated[list[Label], Field(default_factory=list, max_length=limits.CLASS_PHONES)]


class WallRequest(FromLecturer):
    """The page has the first `arrivals` of this `sitting` already."""

    sitting: Label | None = None
    arrivals: Annotated[int, Field(ge=0)] = 0


class Removal(FromLecturer):
    digit: Label


class FromPhone(Request):
    """`who` is a random text that the phone keeps, so that it counts once."""

    who: Label


class ClassAnswer(FromPhone):
    question: Label
    choice: Annotated[int, Field(ge=0, strict=True)] | None = None
    number: Annotated[float, Field(strict=True)] | None = None


class SentDigit(FromPhone):
    x: Annotated[Array, AtMost(DIGIT_SIDE, DIGIT_SIDE, bound=255)]


class Look(Request):
    """The `version` and the `lesson_version` that a phone has already."""

    who: Label | None = None
    version: Label | None = None
    lesson_version: Label | None = None


class Started(Reply):
    code: str
    key: str


class Sitting(Reply):
    """It changes when the server has restarted. Whatever was sent before then must be sent again."""

    sitting: str


class Projected(Sitting):
    """Only what the phone does not have yet, and its own `answer` to the question, if one is counted."""

    version: str
    lesson_version: str | None
    link: NotRequired[str]
    question: NotRequired[Question | None]
    lesson: NotRequired[str]
    answer: NotRequired[float]


class Typed(Reply):
    number: float
    count: int


class ClassTally(Sitting):
    """`counts` has one for each choice, and `numbers` begins with the commonest."""

    question: str | None
    answered: int
    counts: list[int]
    numbers: list[Typed]
    phones: int
    digits: int


class WallDigit(Reply):
    """The same phone's same grid always has the same `id`, and the same phone the same `place`."""

    id: str
    place: str
    arrival: int
    x: Matrix
    reading: int


class Wall(Sitting):
    """Only the digits that the page does not have yet."""

    arrivals: int
    phones: int
    digits: list[WallDigit]
