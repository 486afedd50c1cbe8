"""The one exception that stands for a user's mistake."""


class RegistaError(Exception):
    """A problem that the user can fix. Its message is one line and names the cause."""
