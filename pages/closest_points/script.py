"""The closest points as a standalone programme."""

from pages.closest_points.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script


def write_script(scene: Scene[Settings]) -> str:
    return script(
        scene,
        "The closest points of two reduced convex hulls, and the margin that is their primal.",
        f"""
        mu = {scene.settings.mu!r}
        if mu * min(np.sum(y > 0), np.sum(y < 0)) < 1 - 1e-9:
            raise SystemExit("A reduced hull is empty.")

        # Solvers are accurate near unit scale. One factor for both axes keeps the angles.
        scale = np.sqrt(X.var(axis=0).sum()) or 1.0
        Z = (X - X.mean(axis=0)) / scale
        P, N = Z[y > 0], Z[y < 0]

        u, v = cp.Variable(len(P), nonneg=True), cp.Variable(len(N), nonneg=True)
        averages = [cp.sum(u) == 1, cp.sum(v) == 1, u <= mu, v <= mu]
        dual = cp.Problem(cp.Minimize(cp.norm(u @ P - v @ N)), averages)

        w, upper, lower = cp.Variable(2), cp.Variable(), cp.Variable()
        slack = cp.sum(cp.pos(upper - P @ w)) + cp.sum(cp.pos(N @ w - lower))
        primal = cp.Problem(cp.Maximize(upper - lower - mu * slack), [cp.norm(w) <= 1])

        distance = dual.solve(solver=cp.CLARABEL)
        assert abs(primal.solve(solver=cp.CLARABEL) - distance) < 1e-5
        weights = np.empty(len(X))
        weights[y > 0], weights[y < 0] = u.value, v.value
        print("distance =", float(distance * scale))
        print("positive_point =", (u.value @ X[y > 0]).tolist())  # c
        print("negative_point =", (v.value @ X[y < 0]).tolist())  # d
        print("weights =", weights.tolist())

        if distance > 1e-7:
            # Each margin line moves inwards until 1/mu points have reached it.
            scores, rank = X @ w.value, int(np.ceil(1 / mu - 1e-7)) - 1
            upper, lower = np.sort(scores[y > 0])[rank], np.sort(scores[y < 0])[::-1][rank]
            print("w =", w.value.tolist())
            print("b =", -(upper + lower) / 2)
            print("width =", upper - lower)

        cap = cp.Variable()
        meeting = [u @ P == v @ N, cp.sum(u) == 1, cp.sum(v) == 1, u <= cap, v <= cap]
        cp.Problem(cp.Minimize(cap), meeting).solve(solver=cp.CLARABEL)
        if cap.value is not None:
            print("mu_touch =", float(cap.value))
        """,
        classifies=True,
    )
