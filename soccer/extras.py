"""How to get an optional dependency."""

from .errors import RegistaError


def install_hint(extra: str = "") -> str:
    """By path: Regista is on no package index, so its name there could be anybody's package."""
    target = f"'.[{extra}]'" if extra else "."
    return f"in Regista's checkout, run: pip install {target}"


def missing_extra(feature: str, extra: str) -> RegistaError:
    return RegistaError(f"{feature} needs the {extra} extra; {install_hint(extra)}")
