"""The rules, as Numba functions over one fixed-size record."""
