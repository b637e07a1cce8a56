"""The baseline: max-margin as the usual Streamlit page, with a slider that moves one point."""

import cvxpy as cp
import numpy as np
import plotly.graph_objects as go
import streamlit as st


def main() -> None:
    labels = np.resize([1, -1], 40)
    points = np.outer(labels, [2, 1.5]) + 0.6 * np.random.default_rng(1).normal(size=(40, 2))
    points[0] = st.slider("Place of a support vector", 0.1, 1.0, 0.5, 0.001), 0.3

    w, b = cp.Variable(2), cp.Variable()
    cp.Problem(
        cp.Minimize(cp.sum_squares(w) / 2), [cp.multiply(labels, points @ w + b) >= 1]
    ).solve()

    figure = go.Figure(layout={"title": f"at {points[0, 0]}", "yaxis": {"scaleanchor": "x"}})
    for label in (1, -1):
        x, y = points[labels == label].T
        figure.add_scatter(x=x, y=y, mode="markers")
    normal, ends = np.asarray(w.value), np.array([-3, 3])
    for level in (-1, 0, 1):
        figure.add_scatter(x=ends, y=(level - np.asarray(b.value) - normal[0] * ends) / normal[1])
    st.plotly_chart(figure, key="chart")


if __name__ == "__main__":
    main()
