"""`evaluate.py`'s work: plans, suites, exploiters, results and reports."""
