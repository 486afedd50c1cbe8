# Sourced by the other scripts, with $root set to the checkout.

# Makes .venv and installs the checkout into it, with the extras given, such as "[dev]".
# It does nothing while pyproject.toml and constraints.txt are as they were at the last install.
set_up_environment() {
    extras=${1:-}
    if [ ! -x "$root/.venv/bin/python" ]; then
        python=${PYTHON:-python3}
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
            echo "Regista needs Python 3.11 or later: name one with PYTHON=..." >&2
            exit 1
        }
        echo "Creating $root/.venv" >&2
        "$python" -m venv --clear "$root/.venv"
    fi
    stamp="$root/.venv/installed$extras"
    wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing Regista and its dependencies" >&2
        "$root/.venv/bin/python" -P -m pip install --quiet --disable-pip-version-check \
            --constraint "$root/constraints.txt" --editable "$root$extras" >&2
        echo "$wanted" >"$stamp"
    fi
}
