"""The HTTP service that turns a view into a move."""
