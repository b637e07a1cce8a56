"""What the tests and the benchmarks share: a server, a browser, and made-up inputs."""
