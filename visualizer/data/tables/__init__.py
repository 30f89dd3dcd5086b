"""Users' files as Datasets: bytes become rows, rows become columns, and each column gets a role."""
