"""For developers: benchmarks, the survey, the test harness and the scripts that build."""
