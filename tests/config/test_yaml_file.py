import pytest

from regista.config.yaml_file import parse_yaml, read_yaml
from regista.soccer.errors import RegistaError

DOUBLING = "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


def test_a_file_from_windows_with_a_pasted_space_and_a_stray_tab_is_read(tmp_path):
    (tmp_path / "team.yaml").write_bytes("\ufeffname: Peña\r\n\t\r\nsize:\xa011\r\n".encode())
    assert read_yaml(tmp_path / "team.yaml") == {"name": "Peña", "size": 11}


def test_values_mean_what_people_expect():
    values = parse_yaml("[1e-3, 010, -.5, +2, 1_000, 1:30, 2024-13-01, 4-4-2, yes, ~, =]", "")
    assert values == [0.001, 10, -0.5, 2, 1000, "1:30", "2024-13-01", "4-4-2", True, None, "="]


def test_a_merged_key_may_be_overridden():
    assert parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}", "")["b"] == {"x": 1, "y": 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "line 3: the key 'a' is given twice"),
        ("- {1: a, 01: b}", "line 1: the key '01' is given twice"),
        ("a: [1, 2\nb: 3", "line 2: .*from line 1"),
        ("a:\n\tb: 1", "line 2: .*spaces, not tabs"),
        ("```yaml\na: 1", "line 1: '`' cannot start"),
        ("a: 1\n---\nb: 2", "line 2: .*another document"),
        ("é: 1\nb: \0", "line 2: control characters"),
        ("a: !!int x", "line 1: YAML tags"),
        ("{[1]: 2}", "line 1: .*unhashable"),
        ("a: &a [*a]", r"line 1: \*a names nothing"),
        pytest.param("[" * 500, "nested more than 20", id="deep"),
        pytest.param(DOUBLING, "more than 200,000 values", id="aliases"),
        pytest.param("#" * 1_000_001, "longer than 1,000,000", id="long"),
    ],
)
def test_a_mistake_is_one_line_with_its_place(text, message):
    with pytest.raises(RegistaError, match=rf"^team\.yaml.*{message}[^\n]*$"):
        parse_yaml(text, "team.yaml")


def test_files_that_cannot_be_read_are_named(tmp_path):
    with pytest.raises(RegistaError, match=r"team\.yaml: No such file"):
        read_yaml(tmp_path / "team.yaml")
    (tmp_path / "team.yaml").write_text("a: 1", encoding="utf-16")
    with pytest.raises(RegistaError, match="save it as UTF-8"):
        read_yaml(tmp_path / "team.yaml")
