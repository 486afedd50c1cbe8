"""The commands in the manual are ones that the command line takes. None is run here."""

import re

from typer.main import get_command

from regista import load_team_file
from regista.cli.main import app
from regista.simulator.udp.settings import read_setup

ROOT = get_command(app)


def find_command(words):
    command = ROOT
    while hasattr(command, "commands") and words:
        assert words[0] in command.commands, f"there is no command {words[0]}"
        command, words = command.commands[words[0]], words[1:]
    return command, words


def options_of(command):
    """Its own, or for a group those of all its commands."""
    own = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
    return own.union(["--help"], *map(options_of, getattr(command, "commands", {}).values()))


def values_after(words, option):
    return [words[at + 1] for at, word in enumerate(words) if re.fullmatch(option, word)]


def test_shell_examples_parse(page):
    for words in (words for block in page.blocks for words in block.commands()):
        command, arguments = find_command(words)
        assert command.make_context(command.name, list(arguments)).args == []
        assert load_team_file("regista", values_after(arguments, r"--set(-\w+)?"))
        assert read_setup(word for word in arguments if re.match(r"\w+::", word))


def test_commands_in_the_text_have_the_options_shown(page):
    for words in (span.split()[1:] for span in page.spans if span.startswith("regista ")):
        command, arguments = find_command(words)
        assert set(re.findall(r"--[\w-]+", " ".join(arguments))) <= options_of(command), words


def test_tables_of_options_name_real_ones(page):
    cells = [row[0] for head, *rows in page.tables if head[0].startswith("Option") for row in rows]
    assert set(re.findall(r"--[\w-]+", " ".join(cells))) <= options_of(ROOT)
