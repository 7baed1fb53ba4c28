/** The compiled rules, with one pool of cards and room for one game at a time. */

import { BotFolderError, reasonOf } from "../errors.js";
import { readAddress } from "../folder.js";
import { GAME, MASK, MOVES, MOVE_SET, OBSERVATION, POOL, type EXPORTS } from "./generated.js";
import { Block, Memory, Records, type Data, type Layout } from "./memory.js";
import type { Pool } from "./pool.js";

// Written so that bundlers find the file.
const MODULE = new URL("../../data/core.wasm", import.meta.url).href;

const MATHS = { exp: Math.exp };

type Kernel = (typeof EXPORTS)[number];
export type Observation = Data<typeof OBSERVATION>;

let compiled: WebAssembly.Module | undefined;

async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile((await readAddress(MODULE)) as BufferSource);
  } catch (error) {
    throw new BotFolderError(MODULE, `cannot be loaded: ${reasonOf(error)}`);
  }
}

export class Core {
  private readonly memory: Memory;
  readonly table: Records<typeof POOL>;
  readonly game: Records<typeof GAME>;
  /** As `look` last left it. */
  readonly seen: Records<typeof OBSERVATION>;
  private readonly moves: Records<typeof MOVE_SET>;
  private readonly mask: Records<typeof MASK>;

  private constructor(
    private readonly exports: WebAssembly.Exports,
    readonly pool: Pool,
  ) {
    this.memory = new Memory(exports.memory as WebAssembly.Memory);
    this.table = this.records(POOL);
    this.game = this.records(GAME);
    this.seen = this.records(OBSERVATION);
    this.moves = this.records(MOVE_SET);
    this.mask = this.records(MASK);
    this.table.set(pool.compiled.pool);
  }

  static async load(pool: Pool): Promise<Core> {
    compiled ??= await compile();
    return new Core((await WebAssembly.instantiate(compiled, { env: MATHS })).exports, pool);
  }

  records<L extends Layout>(layout: L, length = 1): Records<L> {
    return new Records(this.memory, layout, length);
  }

  block(itemSize: number, ...shape: number[]): Block {
    return new Block(this.memory, itemSize, shape);
  }

  /** With the arguments that the kernel takes in Python. */
  call(kernel: Kernel, ...given: (Block | number)[]): number {
    const numbers = given.flatMap((one) =>
      one instanceof Block ? [one.address, ...one.shape] : one,
    );
    return (this.exports[kernel] as (...numbers: number[]) => number)(...numbers);
  }

  /** Makes a move or a preview in `game`. Gives a refusal, or 0. */
  advance(action: number, seat = 0): number {
    return this.call("advance", this.game, this.table, action, seat);
  }

  /** Fills `seen`, and gives the seat's legal actions. */
  look(seat: number): number[] {
    this.call("look", this.game, this.table, seat, this.seen, this.moves, this.mask);
    const [mask, legal] = [this.mask.bytes, [] as number[]];
    for (let action = 0; action < MOVES.length; action++) if (mask[action]) legal.push(action);
    return legal;
  }

  handCosts(seat: number, count: number): number[] {
    const cost = (index: number) => this.call("cost_in_hand", this.game, this.table, seat, index);
    return Array.from({ length: count }, (_, index) => cost(index));
  }
}
