"""Joins JavaScript modules into one script, so that the board needs no build step.

Each module becomes a function that returns its exports. Nothing is fetched, evaluated from a string
or given a `blob:` address, which a course site's Content-Security-Policy may forbid.
"""

import json
import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

# Only at the start of a line, where the formatting of our modules puts nothing else.
_IMPORT = re.compile(r'^import (\w+|\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
_DEFAULT_FUNCTION = re.compile(r"^export default (?=(?:async )?function (\w+))", re.MULTILINE)
_OTHER_STATEMENT = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def link(sources: Mapping[str, str], main: str) -> str:
    """Statements that run `main` and what it imports, and name its default export `main`.

    `sources` are by path. A style sheet among them is a module that exports its text.
    """
    imports = {path: _imported_paths(path, source) for path, source in sources.items()}
    needed = [main]
    for path in needed:  # It grows, by each module at most once.
        needed.extend(other for other in imports[path] if other not in needed)
    order = TopologicalSorter({path: imports[path] for path in needed}).static_order()
    modules = [f"{_slot(path)} = {_exports(path, sources[path])};" for path in order]
    return "\n".join(["const linked = {};", *modules, f"const main = {_slot(main)}.default;"])


def _slot(path: str) -> str:
    return f"linked[{json.dumps(path)}]"


def _resolved(importer: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))


def _imported_paths(path: str, source: str) -> list[str]:
    return sorted({_resolved(path, name) for _, name in _IMPORT.findall(source)})


def _exports(path: str, source: str) -> str:
    """An expression that runs the module, and gives what it exports."""
    if path.endswith(".css"):
        return json.dumps({"default": source})

    def declaration(statement: re.Match[str]) -> str:
        names, name = statement.groups()
        pattern = names.replace(" as ", ": ") if "{" in names else f"{{ default: {names} }}"
        return f"const {pattern} = {_slot(_resolved(path, name))};"

    exported = _EXPORT.findall(source)
    exported += [f"default: {name}" for name in _DEFAULT_FUNCTION.findall(source)]
    body = _IMPORT.sub(declaration, _EXPORT.sub("", _DEFAULT_FUNCTION.sub("", source)))
    if other := _OTHER_STATEMENT.search(body):
        raise ValueError(f"{path}: this form of import or export cannot be linked: {other[0]}")
    return f"await (async () => {{\n{body}\nreturn {{ {', '.join(exported)} }};\n}})()"
