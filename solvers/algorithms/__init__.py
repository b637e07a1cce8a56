"""Four ways to climb the SVM's dual by hand. Each is a generator of its steps."""
