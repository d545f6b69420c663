"""The files that make up a composer, found by reading its source and never by running it."""

import ast
import os
import re
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from ledger_runners.lanes.loading import BUILT_IN_PACKAGE, search_path

BUILT_IN_FOLDER = BUILT_IN_PACKAGE.replace(".", "/") + "/"
_BUILT_INS = Path(__file__).parents[2] / BUILT_IN_FOLDER
_LIBRARY = Path(sysconfig.get_path("stdlib"))
_NOT_DATA = re.compile(
    r"\..*|#.*|.*~|readme.*|(?:.*[-_.])?caches?(?:[-_.].*)?|__pycache__|node_modules|venv"
    r"|logs?|out|outputs?|results?|reports?|tmp|.*\.(?:py[cio]|log|out|tmp|bak|orig|lock|pid)"
    r"|.*\.(?:db|sqlite3?)|.*-(?:wal|shm|journal|lock)",
    re.IGNORECASE,
)
_FINDS_MODULES = re.compile(rb"\b(?:import_module|__import__|iter_modules|walk_packages)\b")
_READS = re.compile(rb"\b(?:open|load\w*|read_\w+)\(")
_WRITES = re.compile(
    rb"""\b(?:write_(?:text|bytes)|dump|save\w*|to_csv|touch)\(|\bopen\(.*["'][wax][bt+]*["']"""
)
_RELATIVE_PATH = re.compile(r"\w[\w ./-]{0,100}", re.ASCII)


def sources(module: str, file: str | None = None) -> dict[str, Path]:
    """Each file under the name that it has from its import root, so that folders don't matter.

    `file` is the source of a module that is loaded already, which may be on no search path.
    """
    walk = _Walk(module.partition(".")[0])
    if file and not _is_ours(module):
        walk.read(ModuleSpec(module, None, origin=file))
    else:
        walk.follow(module)
    return walk.files


class _Walk:
    def __init__(self, own_package: str) -> None:
        self.files: dict[str, Path] = {}
        self._own_package, self._path = own_package, search_path()
        self._specs: dict[str, ModuleSpec | None] = {}

    def follow(self, module: str) -> ModuleSpec | None:
        """Takes in a module of the project, and the packages that importing it runs."""
        if module in self._specs:
            return self._specs[module]
        self._specs[module] = None
        if _is_ours(module):
            if module == BUILT_IN_PACKAGE:
                self._add(BUILT_IN_FOLDER, _BUILT_INS, _data(_BUILT_INS, code=True))
            elif module.startswith(f"{BUILT_IN_PACKAGE}."):
                self.follow(BUILT_IN_PACKAGE)
            return None
        parent, _, name = module.rpartition(".")
        if not parent:
            spec = self._top_level(name)
        else:
            package = self.follow(parent)
            folders = package and package.submodule_search_locations
            spec = _find(name, folders) if folders else None
        if spec:
            spec.name, self._specs[module] = module, spec
            self.read(spec)
        return spec

    def read(self, spec: ModuleSpec) -> None:
        if not spec.origin or not os.path.isfile(spec.origin):
            return
        file = Path(spec.origin)
        is_package = file.stem == "__init__"
        package = spec.name if is_package else spec.name.rpartition(".")[0]
        folder = package.replace(".", "/") + "/" if package else ""
        if folder + file.name in self.files:
            return
        self.files[folder + file.name] = file
        if package:
            self.follow(package)
        if is_package:
            self._add(folder, file.parent, _data(file.parent))
        if file.suffix != ".py":
            return
        source = file.read_bytes()
        try:
            nodes = list(ast.walk(ast.parse(source)))
        except (SyntaxError, ValueError):
            return  # importing it gives the better message
        texts = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
        for name in _imports(nodes, package):
            self.follow(name)
        if _FINDS_MODULES.search(source):
            inside = file.parent.rglob("*.py") if package else ()
            for each in inside:
                parts = each.relative_to(file.parent).with_suffix("").parts
                self.follow(".".join([package, *parts]).removesuffix(".__init__"))
            for text in texts:
                if all(part.isidentifier() for part in text.split(".")):
                    self.follow(text)
        # A file that the module names is its data, unless the module might be what writes it.
        if _READS.search(source) and not _WRITES.search(source):
            self._add(folder, file.parent, _named(file.parent, texts))

    def _add(self, prefix: str, folder: Path, files: Sequence[Path]) -> None:
        self.files |= {prefix + file.relative_to(folder).as_posix(): file for file in files}

    def _top_level(self, name: str) -> ModuleSpec | None:
        spec = None if name in sys.builtin_module_names else _find(name, self._path)
        for finder in sys.meta_path:  # some editable installs are on no path
            if spec is None and "editable" in repr(finder).lower():
                spec = finder.find_spec(name, None)
        if spec is None or name == self._own_package:
            return spec
        place = Path(spec.origin or next(iter(spec.submodule_search_locations or ()), ""))
        installed = {"site-packages", "dist-packages"} & set(place.parts)
        return None if installed or place.is_relative_to(_LIBRARY) else spec


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in ("ledger", "ledger_runners")


def _find(name: str, folders: Sequence[str]) -> ModuleSpec | None:
    """By its last name alone, since the full name would need its parents imported."""
    spec = PathFinder.find_spec(name, list(folders))
    if spec and spec.origin is None:  # a namespace package, whose own path would be recomputed
        found = [os.path.join(folder, name) for folder in folders]
        spec.submodule_search_locations = [each for each in found if os.path.isdir(each)]
    return spec


def _imports(nodes: list[ast.AST], package: str) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            if base := ".".join(filter(None, (above, node.module))):
                yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


def _data(folder: Path, *, code: bool = False) -> list[Path]:
    """A package's data files. Its modules and subpackages count only when imported, or `code`."""
    files = []
    for each in folder.iterdir():
        if each.suffix == ".py":
            if code and not each.name.startswith("."):
                files.append(each)
        elif _is_data(each):
            files.append(each)
        elif _is_data_folder(each) and (code or not (each / "__init__.py").exists()):
            files += _data(each, code=code)
    return files


def _named(folder: Path, texts: set[str]) -> list[Path]:
    """The files that one of the texts names, alone or after a folder that another names."""
    names = [text for text in texts if _RELATIVE_PATH.fullmatch(text)]
    folders = [folder, *(folder / name for name in names if os.path.isdir(folder / name))]
    found = (each / name for each in folders for name in names if "." in name)
    return [file for file in found if _is_data(file)]


def _is_data_folder(folder: Path) -> bool:
    return folder.is_dir() and not folder.is_symlink() and not _NOT_DATA.fullmatch(folder.name)


def _is_data(file: Path) -> bool:
    return not _NOT_DATA.fullmatch(file.name) and os.path.isfile(file)
