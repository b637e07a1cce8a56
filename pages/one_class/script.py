"""The smallest enclosing ball as a standalone programme."""

from textwrap import dedent

from pages.one_class.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script

_REPAIR = """
        values, vectors = np.linalg.eigh(K)  # Negative eigenvalues are set to 0.
        K = vectors * np.maximum(values, 0) @ vectors.T"""


def write_script(scene: Scene[Settings]) -> str:
    kernel = scene.settings.kernel
    body = f"""
        n, nu = len(X), {scene.settings.nu!r}
        mu = 1 / max(1, nu * n)

        # Moving the origin to the points' mean in feature space changes no distance.
        H = np.eye(n) - 1 / n
        K = H @ k(X, X) @ H{"" if kernel.always_psd else _REPAIR}
        K = (K + K.T) / 2

        u = cp.Variable(n, nonneg=True)
        dual = K.diagonal() @ u - cp.quad_form(u, K, assume_PSD=True)
        problem = cp.Problem(cp.Maximize(dual), [cp.sum(u) == 1, u <= mu])
        problem.solve(solver=cp.CLARABEL)
        if u.value is None:
            raise SystemExit("The solver found no answer.")

        # Squared distances from the centre. The ball shrinks until 1/mu points are outside.
        distances = np.maximum(K.diagonal() - 2 * K @ u.value + u.value @ K @ u.value, 0)
        ranks = [min(int(1 / mu + side), n - 1) for side in (-1e-9, 1e-9)]
        radius_squared = np.sort(distances)[::-1][ranks].mean()
        print("weights =", u.value.tolist())
        print("decision =", (radius_squared - distances).tolist())
        print("radius =", float(np.sqrt(radius_squared)))
        """
    what = "The smallest ball in feature space, through its dual. The labels play no part."
    return script(scene, what, f"\n{kernel.source()}\n\n\n{dedent(body).strip()}")
