import pytest

from regista import RegistaError
from regista.matches.bundle.interpreter import check_platform


@pytest.fixture(autouse=True)
def _on_a_machine_that_builds_bundles():
    try:
        check_platform()
    except RegistaError as reason:
        pytest.skip(str(reason))
