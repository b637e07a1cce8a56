"""A column of labels: its classes, and which of them is +1."""

from collections.abc import Sequence
from typing import NamedTuple

from scenes.errors import InputError, quoted
from scenes.limits import MAX_NAME_LENGTH
from scenes.scene import CLASS_LABELS
from scenes.tables.dialect import ChoiceNeeded
from scenes.tables.numbers import is_missing, readings
from scenes.tables.table import Table, folded
from scenes.tables.writing import CLASS_NAME, LABEL, unescaped

_NEVER_A_CLASS = ("?", ".", "nan", "#n/a")


class Classes(NamedTuple):
    names: list[str]
    """Sorted. `1.0` is `1`, and `Yes` is `yes`."""
    doubtful: list[str]
    """Those, such as NA, that stand for a missing label unless the user chooses them."""
    of_row: list[str]


def classes_in(table: Table, column: int) -> Classes:
    cells = table.cells(column)
    keys = {cell: _key(cell) for cell in dict.fromkeys(cells) if cell}
    spelt: dict[float | str, str] = {}
    for cell, key in keys.items():
        spelt.setdefault(key, cell[:MAX_NAME_LENGTH] if isinstance(key, str) else f"{key:.15g}")
    doubtful = [name for name in spelt.values() if is_missing(name) and folded(name) != "none"]
    names = [name for name in spelt.values() if name not in doubtful]
    # Beside "+", a dash is a class. So is NA where only one other word is left to compare.
    words = [name for name in names if not readings(name)]
    if "+" in names:
        names += [name for name in doubtful if name in ("-", "–", "—")]
    elif len(names) == len(words) == 1:
        names += [name for name in doubtful if folded(name) not in _NEVER_A_CLASS][:1]
    of_row = [spelt[keys[cell]] if cell else "" for cell in cells]
    return Classes(_sorted(names), [name for name in doubtful if name not in names], of_row)


def _key(cell: str) -> float | str:
    return next(iter(readings(cell).values()), folded(cell).rstrip("."))


def _sorted(names: Sequence[str]) -> list[str]:
    if all(map(readings, names)):
        return sorted(names, key=_key)
    return sorted(names, key=lambda name: (name == "+", folded(name)))


def compared(classes: Classes, present: set[str], wanted: Sequence[str] | None) -> list[str]:
    """Those of the classes with a usable row that are wanted."""
    if wanted is None:
        return [name for name in classes.names if name in present]
    known = {_key(name): name for name in classes.names + classes.doubtful if name in present}
    for name in wanted:
        if _key(name.strip()) not in known:
            found = _listing(list(known.values()))
            raise InputError(f"No usable row has the class {quoted(name)}. Found: {found}.")
    chosen = {known[_key(name.strip())] for name in wanted}
    ordered = [name for name in classes.names if name in chosen]
    return ordered if len(ordered) == len(chosen) else _sorted(list(chosen))


def labelled(
    table: Table, column: int, names: list[str], most: int
) -> tuple[dict[str, int], dict[str, str]]:
    """Each class's label, and the scene's class names. Of two, the one that sorts last is +1."""
    if len(names) > most:
        raise ChoiceNeeded(
            f"There are {len(names):,} classes ({_listing(names)}), and this lesson compares "
            f"{most}. Choose which.",
            "classes",
        )
    saved = saved_names(table, column)
    if saved and set(names) <= set(map(str, CLASS_LABELS[:most])):
        label_of = {name: int(name) for name in names}
    elif len(names) == 1 and names[0] not in ("0", "-1", "-"):
        label_of = {names[0]: 1}
    else:
        label_of = dict(zip(names, (-1, 1, *CLASS_LABELS[2:]), strict=False))
    if saved:
        return label_of, {str(label): saved[name] for name, label in label_of.items()}
    heading = table.names[column][:50] if table.has_header else LABEL
    return label_of, {
        str(label): f"{heading} = {name}" if readings(name) else name
        for name, label in label_of.items()
        if name != str(label) or set(label_of) - {"1", "-1"}
    }


def saved_names(table: Table, column: int) -> dict[str, str]:
    """The name beside each label, if this is the label column of a download."""
    if table.names[column] != LABEL or CLASS_NAME not in table.names[column:]:
        return {}
    labels, names = table.cells(column), table.cells(table.names.index(CLASS_NAME, column))
    saved = {k: unescaped(name)[:MAX_NAME_LENGTH] for k, name in zip(labels, names, strict=True)}
    return saved if set(saved) <= {"", *map(str, CLASS_LABELS)} else {}


def _listing(names: list[str]) -> str:
    return ", ".join(map(quoted, names[:8])) + ", …" * (len(names) > 8)
