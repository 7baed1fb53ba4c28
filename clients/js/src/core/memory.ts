/** Records in the core's memory, read and written as plain objects by their generated layouts. */

const ARRAYS = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
};
const PAGE = 65536;
const ALIGNMENT = 64;

type Numbers = { [index: number]: number | bigint; set(entries: never[], start: number): void };
type Kind = keyof typeof ARRAYS;
/** `count` is 0 for a single value. */
type Field = { at: number; count: number; of: Kind | Layout };
export type Layout = { size: number; fields: Record<string, Field> };

type Entry<Of> = Of extends Layout ? Data<Of> : Of extends `${string}64` ? bigint : number;
type Held<F extends Field> = F["count"] extends 0 ? Entry<F["of"]> : Entry<F["of"]>[];
export type Data<L extends Layout> = {
  -readonly [Name in keyof L["fields"]]: Held<L["fields"][Name]>;
};
export type Some<T> = T extends object ? { [Key in keyof T]?: Some<T[Key]> } : T;

const sizeOf = (of: Kind | Layout) =>
  typeof of === "string" ? ARRAYS[of].BYTES_PER_ELEMENT : of.size;

/** Hands out room and never takes it back: the whole goes when nothing refers to its core. */
export class Memory {
  bytes!: Uint8Array;
  private arrays!: Record<Kind, Numbers>;
  private end: number;

  constructor(private readonly memory: WebAssembly.Memory) {
    this.end = memory.buffer.byteLength;
  }

  allocate(size: number): number {
    const address = this.end;
    this.end += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    this.memory.grow(Math.ceil((this.end - this.memory.buffer.byteLength) / PAGE));
    const { buffer } = this.memory; // growing has emptied the old arrays
    this.bytes = new Uint8Array(buffer);
    const arrays = Object.entries(ARRAYS).map(([kind, Typed]) => [kind, new Typed(buffer)]);
    this.arrays = Object.fromEntries(arrays);
    return address;
  }

  private readEntry(of: Kind | Layout, address: number): unknown {
    if (typeof of === "string") return this.arrays[of][address / sizeOf(of)];
    const data: Record<string, unknown> = {};
    for (const name in of.fields) data[name] = this.read(of.fields[name]!, address);
    return data;
  }

  read({ at, count, of }: Field, start: number): unknown {
    if (!count) return this.readEntry(of, start + at);
    const [entries, size] = [[] as unknown[], sizeOf(of)];
    for (let i = 0; i < count; i++) entries.push(this.readEntry(of, start + at + i * size));
    return entries;
  }

  private writeEntry(of: Kind | Layout, address: number, value: unknown) {
    if (typeof of === "string") this.arrays[of][address / sizeOf(of)] = value as number;
    else
      for (const name in of.fields) this.write(of.fields[name]!, address, (value as never)[name]);
  }

  /** What `value` leaves out stays as it is. */
  write({ at, count, of }: Field, start: number, value: unknown) {
    if (value === undefined) return;
    if (!count) return this.writeEntry(of, start + at, value);
    const [entries, size] = [value as never[], sizeOf(of)];
    if (typeof of === "string")
      return this.arrays[of].set(entries.slice(0, count), (start + at) / size);
    for (let i = 0; i < Math.min(count, entries.length); i++) {
      this.writeEntry(of, start + at + i * size, entries[i]);
    }
  }
}

/** An array in the core's memory, as a kernel takes one. */
export class Block {
  readonly address: number;
  private readonly size: number;

  constructor(
    protected readonly memory: Memory,
    itemSize: number,
    readonly shape: number[],
  ) {
    this.size = shape.reduce((size, length) => size * length, itemSize);
    this.address = memory.allocate(this.size);
  }

  /** Good until the next block is made. */
  get bytes(): Uint8Array {
    return this.memory.bytes.subarray(this.address, this.address + this.size);
  }
}

/** An array of records. All but `fill` deal with the first. */
export class Records<L extends Layout> extends Block {
  constructor(
    memory: Memory,
    private readonly layout: L,
    length = 1,
  ) {
    super(memory, layout.size, [length]);
  }

  read(): Data<L> {
    return this.memory.read({ at: 0, count: 0, of: this.layout }, this.address) as Data<L>;
  }

  get<Name extends keyof Data<L> & string>(name: Name): Data<L>[Name] {
    return this.memory.read(this.layout.fields[name]!, this.address) as Data<L>[Name];
  }

  /** Changes the fields that are given. */
  set(data: Some<Data<L>>) {
    this.fill([data]);
  }

  fill(records: Some<Data<L>>[]) {
    this.memory.write({ at: 0, count: this.shape[0]!, of: this.layout }, this.address, records);
  }

  clear(): this {
    this.bytes.fill(0);
    return this;
  }
}
