"""The list of what was not understood."""

from ninecommon.reading import Kind, Note
from ninecommon.validation import MAX_NAME_LENGTH, printable, quote

MAX_NOTES = 200


class Notes(list[Note]):
    def add(self, kind: Kind, field: str, detail: str, name: object = None) -> None:
        if len(self) < MAX_NOTES:
            text = printable(name[:MAX_NAME_LENGTH]) if isinstance(name, str) else None
            self.append(Note(kind, printable(field), text, printable(detail)))

    def unknown(self, kind: Kind, field: str, name: object) -> None:
        self.add(kind, field, f"unknown {kind} {quote(name)}", name)
