"""The first classifier as a programme."""

import textwrap

from pages.first_classifier.contest import ON_THE_LINE
from pages.first_classifier.model import Trained, solve
from pages.first_classifier.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import literal, script

_TRAINING = """
    # Solvers are accurate near unit scale. One factor for both axes keeps the angles.
    centre, scale = X.mean(axis=0), np.sqrt(X.var(axis=0).sum()) or 1.0
    Z = (X - centre) / scale

    # Training. With |w| <= 1, the largest margin comes at |w| = 1, where w.z + b is a distance.
    w, b, margin = cp.Variable(2), cp.Variable(), cp.Variable()
    on_its_own_side = cp.multiply(y, Z @ w + b) >= margin
    cp.Problem(cp.Maximize(margin), [on_its_own_side, cp.norm(w) <= 1]).solve(solver=cp.CLARABEL)
    if margin.value < 1e-8:
        raise SystemExit("No line separates the classes.")

    # Back in the points' units, with w.x + b = 1 or -1 at the nearest points.
    margin = margin.value * scale
    w, b = w.value / margin, (b.value * scale - w.value @ centre) / margin
    print("margin =", margin)
    print("w =", w.tolist())
    print("b =", b)
    """
_QUERY = """
    # A new point gets the class of this number's sign.
    print("query_decision =", w @ {query} + b)
    """
_TEST = f"""
    # Testing. A fresh point on the line counts as a mistake.
    distance = y_fresh * (X_fresh @ w + b) * margin
    print("fresh_mistakes =", np.sum(distance <= {ON_THE_LINE} * scale))
    """


def write_script(scene: Scene[Settings]) -> str:
    settings, parts = scene.settings, [_TRAINING]
    if settings.query:
        parts.append(_QUERY.format(query=settings.query))
    if settings.stage == "rain" and isinstance(trained := solve(scene, None), Trained):
        points, labels = trained.fresh
        if landed := trained.landed(settings.rain):
            data = literal("X_fresh", points[:landed]), literal("y_fresh", labels[:landed])
            parts += ["\n".join(data), _TEST]
    body = "\n\n".join(textwrap.dedent(part).strip() for part in parts)
    what = "A support vector machine: the line with the largest margin."
    return script(scene, what, body, classifies=True)
