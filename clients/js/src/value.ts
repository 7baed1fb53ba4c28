import { ViewError, quote } from "./errors.js";

export const MAX_NUMBER = 9999;
export const MAX_WORDS = 32; // in a list of keywords or yard rules

/** What two spellings of one name share. */
export function nameKey(name: string): string {
  if (/^\w+( \w+)*$/.test(name)) return name.toLowerCase(); // the usual, and much quicker
  const plain = name
    .normalize("NFKC")
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/[\u2010\u2011\u2013\u2014]/g, "-");
  return plain.toUpperCase().toLowerCase().trim().split(/\s+/).join(" ");
}

export const wordKey = (word: string) => nameKey(word).replace(/[ -]+/g, "_");

/** In a list, an entry that is passed over, while the others keep their paths. */
export const LEFT_OUT = Symbol("left out");

type Remedy = { instead?: unknown; unknownKey?: string };

/** With what a lenient bot needs in order to mend it. */
export class Fault extends ViewError {
  constructor(
    field: string,
    readonly reason: string,
    readonly remedy: Remedy,
  ) {
    super(field, reason);
  }
}

/** A part of a view, which knows its path so that every fault can name it. Null is absent. */
export class Value {
  constructor(
    private readonly data: unknown,
    private readonly path: string,
  ) {}

  get absent(): boolean {
    return this.data === undefined || this.data === null;
  }

  get isText(): boolean {
    return typeof this.data === "string";
  }

  fail(reason: string, remedy: Remedy = {}): never {
    throw new Fault(this.path, reason, remedy);
  }

  expected(kind: string, instead?: unknown): never {
    this.fail(this.absent ? "is missing" : `expected ${kind}, not ${quote(this.data)}`, {
      instead,
    });
  }

  /** Without a fallback, the number must be there. */
  number(fallback?: number, least = 0, most = MAX_NUMBER): number {
    const number = this.data ?? fallback;
    const fits = typeof number === "number" && number >= least && number <= most;
    if (fits && Number.isInteger(number)) return number;
    const isNear = Number.isInteger(this.data);
    const nearest = isNear ? Math.min(Math.max(this.data as number, least), most) : undefined;
    this.expected(`a whole number from ${least} to ${most}`, nearest);
  }

  signed(): number {
    return this.number(0, -MAX_NUMBER);
  }

  flag(): number {
    if (this.absent || this.data === false || this.data === 0) return 0;
    return this.data === true || this.data === 1 ? 1 : this.expected("true or false");
  }

  text(): string {
    return typeof this.data === "string" ? this.data : this.expected("a name");
  }

  /** Its place among `words`. */
  word(words: readonly string[]): number {
    const index = words.indexOf(wordKey(this.text()));
    return index >= 0 ? index : this.expected(`one of ${words.join(", ")}`);
  }

  list(most = Infinity): Value[] {
    if (this.absent) return [];
    if (!Array.isArray(this.data)) this.expected("a list");
    if (this.data.length > most) {
      this.fail(`holds at most ${most} entries`, { instead: this.data.slice(0, most) });
    }
    const entries = [...this.data].map((entry, i) => new Value(entry, `${this.path}[${i}]`));
    return entries.filter((entry) => entry.data !== LEFT_OUT);
  }

  /** A list of exactly that length, filled up with absent entries. */
  slots(length: number): Value[] {
    const given = this.list(length);
    while (given.length < length) given.push(new Value(null, `${this.path}[${given.length}]`));
    return given;
  }

  /** An object with no keys but these. A bare name stands for `{card: name}`, if not an item. */
  fields<Key extends string>(keys: readonly Key[]): Record<Key, Value> {
    const known: readonly string[] = keys;
    const isNamed = known.includes("card") && !known.includes("item");
    const isName = typeof this.data === "string" && isNamed;
    const data = isName ? { card: this.data } : (this.data ?? {});
    if (typeof data !== "object" || Array.isArray(data)) this.expected("an object");
    const given = new Map<string, unknown>();
    for (const [spelling, entry] of Object.entries(data)) {
      const key = known.includes(spelling) ? spelling : wordKey(spelling);
      if (!known.includes(key))
        this.fail(`unknown field ${quote(spelling)}`, { unknownKey: spelling });
      if (given.has(key)) this.fail(`the field ${quote(key)} is given twice`);
      given.set(key, entry);
    }
    const fields = {} as Record<Key, Value>;
    for (const key of keys) {
      fields[key] = new Value(given.get(key), isName ? this.path : `${this.path}.${key}`);
    }
    return fields;
  }
}
