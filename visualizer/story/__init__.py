"""Which steps to show, for how long, and in what words."""
