import { BotFolderError, quote } from "./errors.js";
import { nameKey, type Value } from "./value.js";

/** `cards.json`. Without `columns`, the table has the manifest's `card_columns`. */
export interface CardFile {
  names: string[];
  table: number[][];
  columns?: string[];
  /** The pool's, for the defaults of a view and what it may hold. */
  settings?: Record<string, unknown>;
}

const USUAL_SETTINGS = { lives: 25, max_purr: 8, start_light: 2, lanes: 5, hand_size: 8 };
type Settings = typeof USUAL_SETTINGS;

const PLAIN_COLUMN = /^(is_minion|class_.*|cost|attack|health|token)$/;

function checkedSettings(file: CardFile, place: string): Settings {
  const entries = Object.entries(USUAL_SETTINGS).map(([key, usual]) => {
    const setting = file.settings?.[key] ?? usual;
    if (Number.isInteger(setting)) return [key, setting];
    throw new BotFolderError(place, `settings.${key}: expected a whole number`);
  });
  return Object.fromEntries(entries);
}

function checkedTable(file: CardFile, width: number, place: string): number[][] {
  const { names, table } = file;
  if (!Array.isArray(names) || !names.every((name) => typeof name === "string")) {
    throw new BotFolderError(place, "names: expected a list of card names");
  }
  const isRow = (row: unknown) =>
    Array.isArray(row) && row.length === width && row.every(Number.isInteger);
  if (!Array.isArray(table) || table.length !== names.length || !table.every(isRow)) {
    throw new BotFolderError(place, `table: expected ${width} whole numbers for each name`);
  }
  return table;
}

/** The card table, and the row of each name. */
export class Cards {
  readonly table: Int32Array;
  readonly shape: [rows: number, columns: number];
  readonly settings: Settings;
  readonly names: string[];
  private readonly rows: number[][];
  private readonly columns: string[];
  private plain?: number[];
  // Two maps, since Wind-up Mouse is both an item and a token.
  private readonly cardRows = new Map<string, number>();
  private readonly itemRows = new Map<string, number>();

  constructor(file: CardFile, columns: string[], place: string) {
    const given = file.columns ?? columns;
    const missing = columns.find((column) => !given.includes(column));
    if (missing) throw new BotFolderError(place, `columns: the bot reads ${quote(missing)} too`);
    const picks = columns.map((column) => given.indexOf(column));
    const rows = checkedTable(file, given.length, place);
    this.table = Int32Array.from(rows.flatMap((row) => picks.map((pick) => row[pick]!)));
    this.shape = [rows.length, columns.length];
    this.names = file.names;
    this.rows = rows;
    this.columns = given;
    this.settings = checkedSettings(file, place);
    file.names.forEach((name, row) => {
      if (this.printed(row, "is_item")) this.itemRows.set(nameKey(name), row);
      else if (row && !this.printed(row, "is_power")) this.cardRows.set(nameKey(name), row);
    });
  }

  printed(row: number, column: string): number {
    return this.rows[row]![this.columns.indexOf(column)] ?? 0;
  }

  /** The rows of the minions that have no text. Every pool has the Ghost, if no other. */
  get plainMinions(): number[] {
    const hasText = (row: number[]) =>
      row.some((n, i) => n && !PLAIN_COLUMN.test(this.columns[i]!));
    this.plain ??= [...this.cardRows.values()].filter((row) => !hasText(this.rows[row]!));
    return this.plain.length ? this.plain : [this.rowOf("Ghost")!];
  }

  rowOf(name: string): number | undefined {
    return this.cardRows.get(nameKey(name));
  }

  card(name: Value, type?: "minion" | "spell" | "trap"): number {
    const row = this.rowOf(name.text());
    if (row === undefined) name.fail(`unknown card ${quote(name.text())}`);
    if (type && !this.printed(row, `is_${type}`)) {
      name.fail(`${quote(name.text())} is not a ${type}`);
    }
    return row;
  }

  isItem(name: Value): boolean {
    return this.itemRows.has(nameKey(name.text()));
  }

  item(name: Value): number {
    const row = this.itemRows.get(nameKey(name.text()));
    return row ?? name.fail(`unknown item ${quote(name.text())}`);
  }
}
