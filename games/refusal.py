class Refused(Exception):
    """A step that the rules do not allow. Raised before anything has changed; the page chooses the words."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
