"""The perceptron, the rules that it can follow, and training."""
