"""Text from a log, made fit to show."""


def printable(name: str) -> str:
    """A log may hold anything, and a control character would act on a terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in name)
