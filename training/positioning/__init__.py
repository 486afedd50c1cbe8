"""`regista train positioning` and its experiment: AMMQL learns where to stand."""
