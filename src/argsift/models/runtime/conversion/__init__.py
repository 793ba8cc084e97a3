"""Private. From a network in PyTorch to an int8 graph for ONNX Runtime."""
