"""What pdflatex makes of some LaTeX."""

import subprocess


def words_set_by_pdflatex(folder, body):
    """As XML, with the box of each word."""
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,tikz}"
    (folder / "a.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}", "utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "a"], cwd=folder, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-800:]
    return subprocess.check_output(["pdftotext", "-bbox", "a.pdf", "-"], cwd=folder, text=True)
