"""The workshop as a programme."""

from pages.kernel_workshop.model import movable_point
from pages.kernel_workshop.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import literal

_TRANSFORMS = {
    "none": "",
    "centred": """
# Move the origin of feature space to the mean of the n points.
H = np.eye(n + 1) - np.append(np.full(n, 1 / n), 0)
K = H @ K @ H.T
""",
    "normalised": """
# Scale each feature vector to length 1. One without a positive length becomes 0.
lengths = np.sqrt(np.where(np.diag(K) > 0, np.diag(K), np.inf))
K = K / np.outer(lengths, lengths)
""",
}


def write_script(scene: Scene[Settings]) -> str:
    return f'''"""A Gram matrix, its eigenvalues, and distances in feature space from K alone."""

import numpy as np

{literal("X", scene.points)}
x = np.array({movable_point(scene).tolist()!r})


{scene.settings.kernel.source()}


n = len(X)
with_x = np.vstack([X.reshape(n, 2), x])
K = k(with_x, with_x)
{_TRANSFORMS[scene.settings.transform]}
# K is a Gram matrix exactly when none of these is negative.
print("eigenvalues =", np.linalg.eigvalsh(K[:n, :n])[::-1].tolist())
print("similarity =", K[n, :n].tolist())
print("squared_distances =", (K[n, n] - 2 * K[n, :n] + np.diag(K)[:n]).tolist())
'''
