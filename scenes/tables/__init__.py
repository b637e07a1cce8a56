"""Tables as people save them, and the points that they hold."""
