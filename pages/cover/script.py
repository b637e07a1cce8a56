"""The count as a programme."""

from geometry.cover import ALL_UP_TO, SAMPLE_SIZE
from pages.cover.model import bump_centre
from pages.cover.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script

_CODE = {
    "plane": "x1, x2",
    "paraboloid": "x1, x2, x1**2 + x2**2",
    "product": "x1, x2, x1 * x2",
    "quadratic": "x1**2, np.sqrt(2) * x1 * x2, x2**2",
    "bump": "x1, x2, np.exp(-{gamma!r} * np.sum((X - {centre}) ** 2, axis=1))",
}


def write_script(scene: Scene[Settings]) -> str:
    centre = bump_centre(scene).tolist() if len(scene.points) else [0, 0]
    columns = _CODE[scene.settings.map].format(gamma=scene.settings.gamma, centre=centre)
    if scene.settings.bias:
        columns += ", np.ones(len(X))"
    imports = "import math\n\nimport cvxpy as cp"
    if len(scene.points) <= ALL_UP_TO:
        rows = "itertools.product([-1, 1], repeat=len(X))"
        imports = "import itertools\n" + imports
    else:
        rows = f"2 * np.random.RandomState(0).randint(2, size=(len(X), {SAMPLE_SIZE})).T - 1"
    return script(
        scene,
        "How many labellings of these points can be separated.",
        f"""
        x1, x2 = X.T
        Z = np.column_stack([{columns}])
        n, d = Z.shape
        # A linear map changes no verdict, and solvers are most exact on round data.
        U, lengths, _ = np.linalg.svd(Z / (np.abs(Z).max(axis=0) + 1e-300), full_matrices=False)
        Z = U[:, lengths > 1e-8 * lengths[0]]

        if Z.size == 0:
            raise SystemExit("Every point is at the origin, so no labelling is separable.")

        labels, w, t = cp.Parameter(len(X)), cp.Variable(Z.shape[1]), cp.Variable()
        problem = cp.Problem(cp.Maximize(t), [cp.multiply(labels, Z @ w) >= t, cp.abs(w) <= 1])
        separable = 0
        for labelling in {rows}:
            labels.value = np.array(labelling)
            problem.solve(solver=cp.CLARABEL)
            separable += bool(np.min(labels.value * (Z @ w.value)) > 1e-8)
        print("separable =", separable)
        print("dimension =", d)
        print("cover_share =", sum(math.comb(n - 1, k) for k in range(d)) / 2 ** (n - 1))
        """,
        imports=imports,
    )
