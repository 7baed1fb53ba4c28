/** A card table as `ninelives cards export` writes it, checked before the rules see it. */

import { Cards, type CardFile } from "../cards.js";
import { BotFolderError, quote } from "../errors.js";
import { Folder, UPGRADE, readAddress, sha256 } from "../folder.js";
import { COMPILED_FORMAT, type POOL, type RECIPE } from "./generated.js";
import type { Data, Some } from "./memory.js";

// Written so that bundlers find the file.
const BUILT_IN = new URL("../../data/cards.json", import.meta.url).href;
const EXPORT = "write it with `ninelives cards export cards.json`";

export type Recipe = Data<typeof RECIPE>;

/** Zeros are left out of `pool`. `texts` and `options` go by row. */
interface Compiled {
  format: number;
  sha256: string;
  pool: Some<Data<typeof POOL>>;
  decks: Record<string, Recipe[]>;
  texts: string[];
  options: string[][];
}

export interface CardTable extends CardFile {
  compiled: Compiled;
}

export interface Pool {
  cards: Cards;
  settings: Record<string, unknown>;
  compiled: Compiled;
}

const withSortedKeys = (_: string, value: unknown) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
    : value;

async function isIntact({ pool, decks, sha256: expected }: Compiled): Promise<boolean> {
  if (!globalThis.crypto?.subtle) return true; // as for a bot's folder
  const text = JSON.stringify({ pool, decks }, withSortedKeys);
  return (await sha256(new TextEncoder().encode(text))) === expected;
}

export async function loadPool(given?: CardTable): Promise<Pool> {
  const file = given ?? (await new Folder(readAddress).json<CardTable>(BUILT_IN));
  const place = given ? "options.cards" : BUILT_IN;
  function fail(reason: string): never {
    throw new BotFolderError(place, reason);
  }
  const { compiled, names, columns, settings = {} } = file;
  if (typeof file !== "object") fail(`expected the content of a card table, not ${quote(file)}`);
  if (!compiled || !Array.isArray(columns)) fail(`holds no compiled cards; ${EXPORT}`);
  if (compiled.format !== COMPILED_FORMAT) {
    const reads = `this client reads ${COMPILED_FORMAT}; ${UPGRADE}`;
    fail(`compiled.format: is ${quote(compiled.format)}, and ${reads}`);
  }
  if (!(await isIntact(compiled))) fail(`compiled: damaged or edited; ${EXPORT}`);
  const cards = new Cards(file, columns, place);
  const byRow = [compiled.pool.cards, compiled.texts, compiled.options];
  if (byRow.some((list) => list?.length !== names.length)) {
    fail(`names: are not those of the compiled cards; ${EXPORT}`);
  }
  return { cards, settings, compiled };
}
