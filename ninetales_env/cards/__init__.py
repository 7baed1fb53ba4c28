"""Card and deck files, and the pool that they make."""
