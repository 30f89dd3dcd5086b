"""What can be worked out about a run: the best line, margins and bounds."""
