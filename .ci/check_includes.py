"""Checks the #include graph against the modules that engine/CMakeLists.txt declares."""
import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUBLIC_DIRECTORY = ROOT / "engine/include"
PRIVATE_DIRECTORY = ROOT / "engine/src"
MAX_PUBLIC_HEADER_COUNT = 70


def read_module_dependencies() -> dict[str, set[str]]:
    """Maps each module to itself and the earlier modules that it links, directly or indirectly."""
    dependencies: dict[str, set[str]] = {}
    declarations = re.findall(r"^bulkkot_add_module\((\w+)(.*?)\)$", (ROOT / "engine/CMakeLists.txt").read_text(),
                              re.MULTILINE | re.DOTALL)
    for module, libraries in declarations:
        linked = (dependencies.get(name, set()) for name in re.findall(r"\bbulkkot_(\w+)", libraries))
        dependencies[module] = {module}.union(*linked)
    return dependencies


def get_module(file: Path) -> str | None:
    """Returns None for a file outside the engine, and for a top-level header such as bulkkot.hpp."""
    for base in (PUBLIC_DIRECTORY / "bulkkot", PRIVATE_DIRECTORY):
        if file.parent != base and file.is_relative_to(base):
            return file.relative_to(base).parts[0]
    return None


def resolve_includes(file: Path) -> Iterator[Path]:
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', file.read_text(encoding="utf-8"), re.MULTILINE):
        candidates = (base / name for base in (file.parent, PUBLIC_DIRECTORY, PRIVATE_DIRECTORY, ROOT))
        if header := next(filter(Path.is_file, candidates), None):
            yield header.resolve()


def find_violations() -> Iterator[str]:
    dependencies = read_module_dependencies()
    graph = {file: set(resolve_includes(file))
             for directory in ("engine", "game", "examples") for file in sorted((ROOT / directory).rglob("*.[ch]pp"))}
    for file, headers in graph.items():
        module = get_module(file)
        for header in sorted(headers):
            location = f"{file.relative_to(ROOT)} includes {header.relative_to(ROOT)}"
            if header.is_relative_to(PRIVATE_DIRECTORY) and not file.is_relative_to(PRIVATE_DIRECTORY):
                yield f"{location}, which is private"
            # A top-level header belongs to the modules that it includes.
            module_headers = {header} if get_module(header) else graph.get(header, set())
            if module and not set(map(get_module, module_headers)) <= dependencies.get(module, set()):
                yield f"{location}, but the module {module} does not link its module"
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield "include cycle: " + " <- ".join(str(file.relative_to(ROOT)) for file in error.args[1])

    header_count = sum(file.is_relative_to(PUBLIC_DIRECTORY) for file in graph)
    if header_count > MAX_PUBLIC_HEADER_COUNT:
        yield f"engine/include has {header_count} headers, and the limit is {MAX_PUBLIC_HEADER_COUNT}"


if __name__ == "__main__":
    sys.exit("\n".join(find_violations()) or None)
