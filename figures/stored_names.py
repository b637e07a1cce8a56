"""The names under which users' slides, scenes and wordings know texts that now read otherwise."""

STORED_NAMES = {
    "hand-drawn line’s margin": "your margin",
    "hand-drawn line’s mistakes": "your mistakes",
    "hand-drawn segment": "your segment",
    "can cross the hand-drawn line": "can cross your line",
    "direction of $w$": "$w$",
    "maximum margin": "margin",
    "cost of slack $μΣξ_i$": "less $μΣξ_i$",
    "$ΣC_iξ_i$": "$CΣξ_i$",
    "$ΣC_iξ_i^2$": "$CΣξ_i^2$",
    "Outlier limit $ν$": "Share outside $ν$",
    "separable, no lift": "in the plane",
    "separable, paraboloid lift": "paraboloid lift",
    "separable, product lift": "product lift",
    "separable, quadratic lift": "quadratic lift",
    "separable, bump lift": "bump lift",
    "line: leave-one-out": "this line, one left out",
    "plane: leave-one-out": "this plane, one left out",
    "balanced accuracy, held out": "verdict, held out",
}
