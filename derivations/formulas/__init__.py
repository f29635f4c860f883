"""The formulas, one topic to a module. Each module lists its own in FORMULAS."""
