"""Hydra configs. Hydra finds installed ones only inside a package."""
