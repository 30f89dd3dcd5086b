"""The perceptron, its log and its theory."""
