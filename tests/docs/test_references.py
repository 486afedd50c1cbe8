"""What the manual points to is there: pages, headings, files and names in the code."""

import ast
import pkgutil
import re
from functools import cache

import pytest


def links(page):
    return [link for link in re.findall(r"\]\(([^)]+)\)", page.prose) if "://" not in link]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def _names_in(body, prefix=""):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield prefix + node.name
        if isinstance(node, ast.ClassDef):
            yield from _names_in(node.body, f"{node.name}.")
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (prefix + ast.unparse(target) for target in targets)


@cache
def defined_in(source):
    """Its top-level names, and its classes' as `Class.member`."""
    return set(_names_in(ast.parse(source.read_text(encoding="utf-8")).body))


@pytest.fixture(scope="module")
def source_folders(checkout):
    return [marker.parent for marker in checkout.glob("*/__init__.py")]


def test_links_lead_to_a_file_and_a_heading(page, manual):
    broken = []
    for link in links(page):
        file, _, anchor = link.partition("#")
        target = page.path.parent / (file or page.name)
        if not target.exists() or (anchor and anchor not in anchors(manual[target.name])):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page(manual):
    listed = {link.removeprefix("docs/") for link in links(manual["README.md"])}
    assert set(manual) - listed == {"README.md"}


def test_paths_in_the_checkout_exist(page, checkout, source_folders):
    tops = [*(folder.name for folder in source_folders), "benchmarks", "docs", "scripts", "tests"]
    path = re.compile(rf"(?<![\w/.~-])(?:{'|'.join(tops)}|\.ci)/[\w/.-]*")
    texts = [*page.spans, *(block.text for block in page.blocks)]
    paths = {found for text in texts for found in path.findall(text)}
    assert {found for found in paths if not (checkout / found).exists()} == set()


def test_names_beside_a_file_are_defined_in_it(page, checkout):
    """In each table whose last column is `File`, as on the page about the papers."""
    rows = [row for head, *rows in page.tables if head[-1] == "File" for row in rows]
    for *_, names, file in rows:
        source, cited = checkout / file.strip("`"), set(re.findall(r"`(.+?)`", names))
        known = defined_in(source) if source.suffix == ".py" else {source.stem}
        assert cited and cited <= known, f"{file} lacks {cited - known}"


def test_dotted_names_can_be_imported(page):
    for span in page.spans:
        if dotted := re.match(r"regista(\.\w+)+", span):
            assert pkgutil.resolve_name(dotted[0])


def test_functions_that_are_shown_called_exist(page, source_folders):
    """`module.function(...)` must be in a module of that name. Anything else is a method."""
    sources = [source for folder in source_folders for source in folder.rglob("*.py")]
    calls = filter(None, (re.match(r"(?:(\w*)\.)*([a-z_]\w*)\(", span) for span in page.spans))
    for owner, name in (call.groups() for call in calls):
        homes = [source for source in sources if source.stem == owner]
        known = {n for source in homes or sources for n in defined_in(source)}
        is_method = owner and owner != "regista" and not homes
        anywhere = {n.rpartition(".")[2] for n in known if "." in n or not is_method}
        assert name in anywhere, f"{owner or ''}.{name}"
