"""One class: what the projector shows, who is there, and what they have sent."""

import hashlib
import secrets
import time
from collections import Counter
from collections.abc import Collection, Sized

import numpy as np

from .. import limits
from ..digits.reader import reader
from ..explain.request import require_shape
from ..refusal import Refusal
from .messages import (
    DIGIT_SIDE,
    ClassAnswer,
    ClassTally,
    Look,
    Projected,
    Question,
    Removal,
    SentDigit,
    Sitting,
    Steering,
    TallyRequest,
    Wall,
    WallDigit,
    WallRequest,
)

PRESENT_SECONDS = 15  # a phone asks every second while it is awake
FULL_INK = 255


def require_room(held: Sized, most: int, code: str, what: str) -> None:
    if len(held) >= most:
        raise Refusal(code, f"The limit of {most:,} {what} has been reached.", most=most)


def require_place(who: str, by_phone: Collection[str]) -> None:
    if who not in by_phone:
        require_room(by_phone, limits.CLASS_PHONES, "class_full", "phones in a class")


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class Room:
    def __init__(self, key: str) -> None:
        self.key = key
        self.sitting = secrets.token_urlsafe(6)
        self.link, self.changes, self.turn = "", 0, 0
        self.question: Question | None = None
        self.lesson = ""
        self.lesson_version: str | None = None
        self.asked: dict[str, Question] = {}  # the latest comes last
        self.answers: dict[str, dict[str, float]] = {}  # by question, then by phone
        self.seen: dict[str, float] = {}  # when each phone last asked
        self.digits: dict[str, WallDigit] = {}  # by phone
        self.arrivals = 0  # of digits

    def done(self) -> Sitting:
        return {"sitting": self.sitting}

    def steer(self, steering: Steering) -> Sitting:
        if steering.turn is not None and steering.turn < self.turn:
            return self.done()
        if question := steering.question:
            self.ask(question)
        if steering.lesson is not None:
            self.lesson, self.lesson_version = steering.lesson, fingerprint(steering.lesson.encode())
        if (steering.link, question) != (self.link, self.question):
            self.changes += 1
        self.link, self.question, self.turn = steering.link, question, steering.turn or self.turn
        return self.done()

    def ask(self, question: Question) -> None:
        """A question that is asked again keeps its answers, unless its choices have changed."""
        before = self.asked.pop(question.id, None)
        if before is None or before.choices != question.choices:
            self.answers[question.id] = {}
        self.asked[question.id] = question
        if len(self.asked) > limits.CLASS_QUESTIONS:  # the lecturer's page has the counts of the oldest
            oldest = next(iter(self.asked))
            del self.asked[oldest], self.answers[oldest]

    def look(self, look: Look) -> Projected:
        if look.who:
            self.greet(look.who)
        version = f"{self.sitting}.{self.changes}"
        news: Projected = {"sitting": self.sitting, "version": version, "lesson_version": self.lesson_version}
        if look.version != version:
            news["link"], news["question"] = self.link, self.question
        if self.lesson_version not in (None, look.lesson_version):
            news["lesson"] = self.lesson
        if self.question and look.who in (answers := self.answers[self.question.id]):
            news["answer"] = answers[look.who]
        return news

    def present(self) -> dict[str, float]:
        since = time.monotonic() - PRESENT_SECONDS
        return {who: seen for who, seen in self.seen.items() if seen > since}

    def greet(self, who: str) -> None:
        if who not in self.seen:
            self.seen = self.present()
        require_place(who, self.seen)
        self.seen[who] = time.monotonic()

    def answer(self, answer: ClassAnswer) -> Sitting:
        question = self.question
        if not question or question.id != answer.question or question.revealed:
            raise Refusal("question_closed", "This question is no longer open.", 409)
        value, other = (answer.choice, answer.number) if question.choices else (answer.number, answer.choice)
        if value is None or other is not None or (question.choices and value >= question.choices):
            wanted = f"a `choice` from 0 to {question.choices - 1}" if question.choices else "a `number`"
            raise Refusal("invalid", f"This question takes {wanted}.", field="choice")
        answers = self.answers[question.id]
        require_place(answer.who, answers)
        answers[answer.who] = value
        return self.done()

    def tally(self, request: TallyRequest) -> ClassTally:
        name = request.question or next(reversed(self.asked), None)
        question = self.asked.get(name or "")
        given = Counter(self.answers[question.id].values() if question else ())
        typed = given.most_common() if question and not question.choices else []
        return {
            "sitting": self.sitting,
            "question": question.id if question else None,
            "answered": given.total(),
            "counts": [given[choice] for choice in range(question.choices if question else 0)],
            "numbers": [{"number": number, "count": count} for number, count in typed],
            "phones": len(self.present()),
            "digits": len({digit["id"] for digit in self.digits.values()} - {*request.removed}),
        }

    def take_digit(self, sent: SentDigit) -> Sitting:
        """A phone has one place on the wall, and a new digit takes the old one's."""
        require_shape("x", sent.x, (DIGIT_SIDE, DIGIT_SIDE))
        x = np.rint(sent.x.clip(0)).astype(np.uint8)
        if sent.x.min() < 0 or not x.any():
            raise Refusal("no_digit", f"A digit's grid runs from 0 to {FULL_INK}, and has some ink.")
        require_place(sent.who, self.digits)
        reading = int(reader().forward(x[None, None] / FULL_INK).argmax())
        self.arrivals += 1
        self.digits[sent.who] = {
            "id": fingerprint(sent.who.encode() + x.tobytes()),
            "place": fingerprint(sent.who.encode()),
            "arrival": self.arrivals,
            "x": x,
            "reading": reading,
        }
        return self.done()

    def wall(self, request: WallRequest) -> Wall:
        known = request.arrivals if request.sitting == self.sitting else 0
        digits = [digit for digit in self.digits.values() if digit["arrival"] > known]
        return {"sitting": self.sitting, "arrivals": self.arrivals, "phones": len(self.present()), "digits": digits}

    def remove_digit(self, removal: Removal) -> Sitting:
        self.digits = {who: digit for who, digit in self.digits.items() if digit["id"] != removal.digit}
        return self.done()
