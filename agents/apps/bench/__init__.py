"""Speed, measured beside other environments."""
