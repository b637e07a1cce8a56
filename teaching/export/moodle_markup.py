"""HTML that Moodle's importer and filters leave as it is, with maths for its MathJax filter.

MathML would be lost on a site that cleans its questions, so maths is TeX between \\( and \\).
"""

import re

from teaching.worked.writing import Markup

# These could begin a tag, a cloze field, a file's address or a filter's code, or be a smiley.
# The MathJax filter also breaks any tag that stands between two braces.
_SPECIAL = re.compile(r"""[&<>"{}~#@\[):$]""")
# MathJax reads the page, where an entity is its character again. It finds nothing across tags.
_DELIMITER = re.compile(r"([\\$`])")


def escaped(text: str) -> str:
    """With numeric entities only, since a cloze field would undo the named ones."""
    return _SPECIAL.sub(lambda sign: f"&#{ord(sign[0])};", text)


def _prose(text: str) -> str:
    pieces = map(escaped, _DELIMITER.split(text))
    return "".join(f"<span>{piece}</span>" if i % 2 else piece for i, piece in enumerate(pieces))


MOODLE = Markup(
    prose=_prose,
    maths=lambda tex: rf"\({escaped(tex)}\)",
    dialect="mathjax",
    heading="<h5>{}</h5>",
    table='<div class="table-responsive">'
    '<table class="table w-auto text-center align-middle">{}</table></div>',
    tag='<span style="margin-left: 2em">({})</span>',
)
