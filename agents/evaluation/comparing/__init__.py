"""`ninelives compare`: training runs against each other."""
