"""From a user's file to a Dataset. reader.py takes these steps in turn.

1. formats.py opens the file, with text.py, workbooks.py or matrices.py.
2. layout.py and heading.py find the header and the samples among its rows.
3. columns.py describes each column.
4. label_rules.py picks the label; roles.py and identifiers.py judge the other columns.
5. numerals.py and labels.py turn the chosen cells into X and y.

companion.py (test points), weights.py and roster.py (a class list) reuse those steps.
"""
