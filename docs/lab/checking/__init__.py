"""The parts of check.py. You need none of them to do the lab.

cases.py    seeded inputs for each step, with purenb's answers and working
slips.py    the answers that the usual slips give
runner.py   runs a student's file in a process of its own
results.py  compares the answers, and names the slip
report.py   the result as text; phrases.py has its sentences, in English and Chinese
"""
