"""The first release's path to these names."""

from ninecommon.engine.records import Field, Record

__all__ = ["Field", "Record"]
