"""A trained network, to take elsewhere: as JSON, a NumPy function or ONNX."""
