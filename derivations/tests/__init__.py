"""Tests of the formulas, of the checker, and of the bridge from both to purenb."""
