"""What answers a board: the routes, the sessions, and the workers that solve."""
