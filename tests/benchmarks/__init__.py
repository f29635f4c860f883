"""Benchmarks, run as `python -m tests.benchmarks`. They are not tests: no time decides a pass."""
