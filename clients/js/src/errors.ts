/** A view that is malformed, or in which this seat has no move to make. */
export class ViewError extends Error {
  override name = "ViewError";

  /** `field` is a path such as `view.players[0].hand[2]`. */
  constructor(
    readonly field: string,
    reason: string,
  ) {
    super(`${field}: ${reason}`);
  }
}

/** A bot's folder that is missing, damaged or newer than this client. */
export class BotFolderError extends Error {
  override name = "BotFolderError";

  constructor(
    readonly file: string,
    reason: string,
  ) {
    super(`${file}: ${reason}`);
  }
}

/** A move that the rules do not allow now. The game is unchanged. */
export class IllegalMove extends Error {
  override name = "IllegalMove";
}

export function quote(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object" && value !== null) return "an object";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 80)) : String(value);
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
