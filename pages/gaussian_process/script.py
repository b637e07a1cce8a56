"""The Gaussian process as a standalone programme."""

import textwrap

from geometry.gaussian_process import NOISE_FLOOR
from pages.gaussian_process.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script

_PROGRAMME = f"""
    # A covariance has no negative eigenvalue, and repeated x needs a floor under the noise.
    values, vectors = np.linalg.eigh(signal * k(x[:, None], x[:, None]))
    values = np.maximum(values, 0)
    variances = values + max(noise, {NOISE_FLOOR!r} * values.sum())

    parts = vectors.T @ t
    fitted = vectors @ (values / variances * parts)
    misfit, complexity = np.sum(parts**2 / variances) / 2, np.sum(np.log(variances)) / 2
    print("fitted =", fitted.tolist())
    print("misfit =", misfit)
    print("complexity =", complexity)
    print("log_marginal_likelihood =", -misfit - complexity - len(t) * np.log(2 * np.pi) / 2)
    """


def write_script(scene: Scene[Settings]) -> str:
    signal, noise = scene.settings.signal_variance, scene.settings.noise_variance
    settings = f"signal, noise = {signal!r}, {noise!r}"
    body = f"{settings}\n\n\n{scene.settings.kernel.source()}\n\n{textwrap.dedent(_PROGRAMME)}"
    return script(scene, "A Gaussian process: its mean and its marginal likelihood.", body, "")
