/** NumPy's ways from a seed to random numbers, so that a seed means here what it does in Python. */

import { quote } from "../errors.js";

export type Seed = number | bigint;

const POOL_WORDS = 4;

function wordsOf(seed: Seed | undefined): number[] {
  if (seed === undefined) return [...crypto.getRandomValues(new Uint32Array(POOL_WORDS))];
  if ((typeof seed !== "bigint" && !Number.isSafeInteger(seed)) || seed < 0) {
    throw new RangeError(`seed: expected a whole number from 0 up, not ${quote(seed)}`);
  }
  const words = [];
  for (let rest = BigInt(seed); rest || words.length < POOL_WORDS; rest >>= 32n) {
    words.push(Number(BigInt.asUintN(32, rest)));
  }
  return words;
}

const folded = (word: number) => (word ^ (word >>> 16)) >>> 0;
const mixed = (one: number, other: number) =>
  folded(Math.imul(0xca01f9dd, one) - Math.imul(0x4973f715, other));

/** A hash whose key moves on with each word. */
function hasher(key: number, step: number) {
  return (word: number) => folded(Math.imul(word ^ key, (key = Math.imul(key, step))));
}

/** `SeedSequence(seed, spawn_key=spawnKey).generate_state(count, uint64)` */
function seedSequence(seed: Seed | undefined, spawnKey: number[], count: number): bigint[] {
  const [entropy, hashIn] = [[...wordsOf(seed), ...spawnKey], hasher(0x43b0d7e5, 0x931e8875)];
  const pool = entropy.slice(0, POOL_WORDS).map(hashIn);
  entropy.forEach((word, from) => {
    for (let to = 0; to < POOL_WORDS; to++) {
      if (to !== from) pool[to] = mixed(pool[to]!, hashIn(pool[from] ?? word));
    }
  });
  const hashOut = hasher(0x8b51f9dd, 0x58f38ded);
  const half = (index: number) => BigInt(hashOut(pool[index % POOL_WORDS]!));
  return Array.from({ length: count }, (_, i) => half(2 * i) | (half(2 * i + 1) << 32n));
}

/** The random state that a game starts from. */
export const gameStream = (seed?: Seed) => seedSequence(seed, [0], 1)[0]!;

const PCG_MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;

/** A bot's random states, one for each decision: `default_rng(seed).integers(2**64)`, by PCG64. */
export function botStreams(seed?: Seed): () => bigint {
  const [a, b, c, d] = seedSequence(seed, [], 4) as [bigint, bigint, bigint, bigint];
  const increment = (((c << 64n) | d) << 1n) | 1n;
  const step = (state: bigint) => BigInt.asUintN(128, state * PCG_MULTIPLIER + increment);
  let state = step(increment + ((a << 64n) | b));
  return () => {
    state = step(state);
    const [bits, turn] = [BigInt.asUintN(64, (state >> 64n) ^ state), state >> 122n];
    return BigInt.asUintN(64, (bits >> turn) | (bits << (64n - turn)));
  };
}
