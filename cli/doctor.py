"""`regista doctor`."""

from dataclasses import asdict

from typer import Exit

from .options import Json
from .output import print_json


def doctor(as_json: Json = False) -> None:
    """Say what is installed, and how to get what is missing."""
    from ..matches.checkup import check_installation

    findings = check_installation()
    healthy = all(finding.ok for finding in findings if finding.required)
    if as_json:
        print_json({"ok": healthy, "checks": [asdict(finding) for finding in findings]})
    else:
        width = max(len(finding.name) for finding in findings)
        for finding in findings:
            state = "ok" if finding.ok else "PROBLEM" if finding.required else "optional"
            print(f"{state:8}  {finding.name:{width}}  {finding.detail}")
            if finding.remedy:
                print(f"{'':8}  {'':{width}}  -> {finding.remedy}")
    if not healthy:
        raise Exit(1)
