"""The game itself: geometry, parameters, records and formulas that everything shares."""
