"""Regression with a kernel as a standalone programme."""

import textwrap

from pages.kernel_svr.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script

_PROGRAMME = """
    K = k(x[:, None], x[:, None])

    # The multipliers sum to 0, so only the centred matrix counts. Negative eigenvalues become 0.
    H = np.eye(len(x)) - 1 / len(x)
    values, vectors = np.linalg.eigh(H @ K @ H)
    kept = values > 1e-13 * max(values.max(), 0)
    features = vectors[:, kept] * np.sqrt(values[kept])

    # Solvers are accurate near unit scale.
    unit = np.ptp(t) or 1.0
    beta = cp.Variable(len(x))
    gain = beta @ (t - t.mean()) / unit - epsilon / unit * cp.norm1(beta)
    cost = cp.sum_squares(features.T @ beta) / 2 if kept.any() else 0
    problem = cp.Problem(cp.Maximize(gain - cost), [cp.sum(beta) == 0, cp.abs(beta) <= C / unit])
    problem.solve(solver=cp.CLARABEL)

    # The optimal b may be an interval. Its middle is the median of the loss's kinks.
    w = unit * features.T @ beta.value
    scores = features @ w
    fitted = scores + np.median([t - scores - epsilon, t - scores + epsilon])
    print("norm =", np.linalg.norm(w))
    print("fitted =", fitted.tolist())
    print("beta =", (unit * beta.value).tolist())
    print("slack =", np.maximum(0, np.abs(t - fitted) - epsilon).tolist())

    # The same fit as a shift in feature space.
    S = unit * np.abs(beta.value).sum() / 2
    if np.ptp(fitted) > 1e-7 * unit:
        print("shift =", (1 + unit * beta.value @ (t - t.mean())) / (2 * S))
        print("mu =", min(1, C / S))
        print("distance =", np.sqrt(1 + w @ w) / S)
    """


def write_script(scene: Scene[Settings]) -> str:
    settings = f"C, epsilon = {scene.settings.C!r}, {scene.settings.epsilon!r}"
    body = f"{settings}\n\n\n{scene.settings.kernel.source()}\n\n{textwrap.dedent(_PROGRAMME)}"
    return script(scene, "Support vector regression with a kernel, through its dual.", body)
