"""Where points come from: presets and tables."""
