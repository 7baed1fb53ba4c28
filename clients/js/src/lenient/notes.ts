const MAX_NOTES = 200;
const MAX_NAME_LENGTH = 80;

/** Something in a view that was not understood. */
export interface Note {
  kind: "card" | "item" | "keyword" | "class" | "move" | "field" | "value" | "view";
  /** A path such as `players[0].hand[2]`. */
  field: string;
  /** The text that stood there. */
  name: string | null;
  detail: string;
}

export class Notes {
  readonly all: Note[] = [];

  add(kind: Note["kind"], field: string, detail: string, given?: unknown) {
    const name = typeof given === "string" ? given.slice(0, MAX_NAME_LENGTH) : null;
    if (this.all.length < MAX_NOTES) this.all.push({ kind, field, name, detail });
  }

  /** This note is kept however many came before. */
  giveUp(reason: string) {
    this.all.splice(MAX_NOTES - 1);
    this.add("view", "", reason);
  }
}
