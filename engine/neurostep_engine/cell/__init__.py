"""The biological neuron, as a leaky integrate-and-fire cell."""
