"""The match report: where one team was better than the other. docs/report.md defines it."""
