"""Imports point one way. Those inside a function, or only for types, count too."""

import ast
from graphlib import TopologicalSorter

import pytest

# Every package and module of `linkwise`. Each may import those before it.
ORDER = [
    *("errors", "settings", "system", "arrays", "text", "wiki", "knowledge", "linking", "api"),
    *("learning", "evaluation", "__init__", "spacy_component", "web", "cli", "__main__"),
]


def imported(source, modules):
    """`from linkwise import x` imports the module x, if there is one, and else the package."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                if name != "linkwise.__version__":
                    yield name if name in modules else node.module


def height(module):
    return ORDER.index([*module.split("."), "__init__"][1])


@pytest.fixture(scope="module")
def imports(repository):
    root = repository / "backend"
    paths = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (root / "linkwise").rglob("*.py")
    }
    return {
        module: {
            name for name in imported(path.read_text("utf-8"), paths) if name.startswith("linkwise")
        }
        for module, path in paths.items()
    }


def test_every_form_of_import_is_seen():
    source = "import a.b\ndef late():\n from a import c, Name\n from a.d import e"
    assert list(imported(source, {"a.c"})) == ["a.b", "a.c", "a", "a.d"]


def test_every_module_has_its_place_and_every_import_its_module(imports):
    assert set(map(height, imports)) == set(range(len(ORDER)))
    assert set().union(*imports.values()) - imports.keys() == set()


def test_no_module_imports_from_a_later_layer(imports):
    pairs = [(module, name) for module, names in imports.items() for name in names]
    assert [(module, name) for module, name in pairs if height(name) > height(module)] == []


def test_no_imports_go_round_in_a_circle(imports):
    assert set(TopologicalSorter(imports).static_order()) >= imports.keys()
