"""The exported policies that ship with the package, one folder each."""
