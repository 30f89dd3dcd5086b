"""The course activity: its runs, Figures 1–6, the report and the site."""
