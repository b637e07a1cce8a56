"""The drawn plane as a programme."""

from dataclasses import replace

from pages.authorship.corpus import Unavailable
from pages.authorship.plane import plane_of
from pages.authorship.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import literal, script, stop


def write_script(scene: Scene[Settings]) -> str:
    try:
        plane = plane_of(scene.settings)
    except Unavailable:
        return stop("The table lacks a feature or an author that the scene names.")
    rows = plane.rows
    if plane.C is None:
        model = """\
        outside_band = cp.multiply(y, Z @ w + b) >= 1
        problem = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [outside_band])"""
    else:
        model = f"""\
        # Each side's slacks weigh the same in all, however many rows it has.
        C = {plane.C!r} * len(y) / (2 * np.where(y > 0, np.sum(y > 0), np.sum(y < 0)))
        slack = cp.Variable(len(y), nonneg=True)
        outside_band = cp.multiply(y, Z @ w + b) >= 1 - slack
        problem = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C @ slack), [outside_band])"""
    programme = script(
        replace(scene, points=rows.features[rows.known], labels=plane.labels),
        "The plane between two authors. A row of X holds the drawn features of one known text.",
        f"""
        mean, scale = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
        Z = (X - mean) / scale

        w, b = cp.Variable(X.shape[1]), cp.Variable()
{model}
        problem.solve(solver=cp.CLARABEL)
        if w.value is None:
            raise SystemExit("No plane separates the authors.")

        w = w.value / scale
        b = b.value - w @ mean
        print("w =", w.tolist())
        print("b =", b)
        print("decision =", (X @ w + b).tolist())
        """,
    )
    if len(rows.questioned):
        programme += f"\n{literal('questioned', rows.features[rows.questioned])}\n"
        programme += 'print("questioned_decision =", (questioned @ w + b).tolist())\n'
    return programme
