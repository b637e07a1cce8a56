"""The tools above the board, one a module. Each gets a `Desk`, and every lesson gets them all."""
