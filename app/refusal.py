"""The one error that a user can cause."""


class Refusal(Exception):
    """Input that Tanoji will not take. The page translates `code` and fills in `details`."""

    def __init__(self, code: str, message: str, status: int = 422, **details: object) -> None:
        super().__init__(message)
        self.code, self.message, self.status, self.details = code, message, status, details
