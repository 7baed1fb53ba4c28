"""Policies: their manifests, the networks, and the export to ONNX."""
