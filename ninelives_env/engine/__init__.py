"""The compiled rules core. Rule functions never allocate, recurse, raise or touch strings."""
