"""Kernel PCA as a standalone programme."""

import textwrap

from geometry.components import LEVEL
from pages.kernel_pca.model import kept
from pages.kernel_pca.settings import Settings
from pages.kernel_pca.signs import kernel_places
from scenes.scene import Scene
from teaching.export.scripts import literal, script


def write_script(scene: Scene[Settings]) -> str:
    solving = f"""
        n, components = len(X), {kept(scene)}
        H = np.eye(n) - 1 / n
        spectrum, V = np.linalg.eigh(H @ k(X, X) @ H)
        eigenvalues, V = spectrum[::-1][:components], V[:, ::-1][:, :components]

        # An eigenvector's sign is arbitrary, so each leans towards one fixed vector.
        V = V * np.where(np.random.RandomState(0).normal(size=n) @ V < 0, -1, 1)
        """
    printing = """
        projection = V * np.sqrt(np.maximum(eigenvalues, 0))
        print("eigenvalues =", eigenvalues.tolist())
        print("shares =", (eigenvalues / (np.maximum(spectrum, 0).sum() or 1)).tolist())
        print("projection =", projection.tolist())
        """
    parts = [textwrap.dedent(part).strip() for part in (solving, _signs(scene), printing)]
    source = f"\n{scene.settings.kernel.source()}\n\n\n" + "\n\n".join(filter(None, parts))
    what = "Kernel PCA: the eigenvectors of the centred Gram matrix. The labels play no part."
    return script(scene, what, source, imports="")


def _signs(scene: Scene[Settings]) -> str:
    places = kernel_places(scene)
    if len(places) == 0:
        return ""
    turning = f"""
        for v, pair in zip(V.T, places):
            low, high = (v[np.linalg.norm(X - place, axis=1).argmin()] for place in pair)
            if high - low < -{LEVEL} * np.abs(v).max():
                v *= -1
        """
    return (
        "# As in the picture, each component rises from the first of its places to the second.\n"
        + literal("places", places)
        + textwrap.dedent(turning)
    )
