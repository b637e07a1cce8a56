"""cvxpy problems, each returning a frozen result with its certificate."""
