"""The routes."""

from ..reply import Answer

ANSWERS: dict[str, Answer] = {}
