/** A look-ahead policy's folder, and its network in the core's memory. */

import { quote } from "../errors.js";
import { UPGRADE, type Folder, type Hashes } from "../folder.js";
import type { Core } from "./core.js";
import * as engine from "./generated.js";
import type { Block, Records } from "./memory.js";

const MANIFEST_FILE = "lookahead.json";
export const WEIGHTS_FILE = "weights.safetensors";
const LENGTH_BYTES = 8; // before a safetensors file's header

interface Manifest extends Hashes {
  format: number;
  game: string;
}

type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }>;
/** Each tensor, by its place in the network's record. */
export type Weights = Map<number, Float32Array>;

export async function readManifest(folder: Folder): Promise<Manifest> {
  const manifest = await folder.json<Manifest>(MANIFEST_FILE);
  const check = (key: keyof Manifest, holds: boolean, expected: string) => {
    if (!holds) folder.fail(MANIFEST_FILE, `${key}: is ${quote(manifest[key])}, ${expected}`);
  };
  const format = engine.LOOKAHEAD_FORMAT;
  check("format", manifest.format === format, `and this client reads ${format}; ${UPGRADE}`);
  check("game", manifest.game === "ninelives", "and this client plays ninelives");
  check("sha256", manifest.sha256?.constructor === Object, "not a hash for each file");
  return manifest;
}

export async function readWeights(folder: Folder, manifest: Manifest): Promise<Weights> {
  const bytes = await folder.bytes(WEIGHTS_FILE, manifest);
  let [start, header] = [0, {} as Header | null];
  try {
    start = LENGTH_BYTES + new DataView(bytes.buffer).getUint32(0, true);
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, start)));
  } catch {
    folder.fail(WEIGHTS_FILE, "damaged: it has no header");
  }
  const tensors = Object.entries(engine.TENSORS).map(([name, { at, shape }]) => {
    const tensor = header?.[name];
    const size = shape.reduce((size, length) => size * length, Float32Array.BYTES_PER_ELEMENT);
    const first = start + Number(tensor?.data_offsets?.[0]);
    const content = bytes.slice(first, first + size);
    if (tensor?.dtype !== "F32" || `${tensor.shape}` !== `${shape}` || content.length !== size) {
      folder.fail(WEIGHTS_FILE, `${name}: expected float32 of shape (${shape.join(", ")})`);
    }
    const values = new Float32Array(content.buffer);
    if (!values.every(Number.isFinite))
      folder.fail(WEIGHTS_FILE, `${name}: expected finite numbers`);
    return [at, values] as const;
  });
  return new Map(tensors);
}

const bytesOf = (values: Float32Array) => new Uint8Array(values.buffer);

function cardFeatures(core: Core): Block {
  const { cards } = core.pool;
  const [scales, most] = [Object.entries(engine.CARD_COLUMNS), engine.MOST_FEATURE];
  const scaled = cards.names.flatMap((_, row) =>
    scales.map(([column, scale]) =>
      Math.min(Math.max(cards.printed(row, column) / scale, -most), most),
    ),
  );
  const features = core.block(Float32Array.BYTES_PER_ELEMENT, cards.names.length, scales.length);
  features.bytes.set(bytesOf(Float32Array.from(scaled)));
  return features;
}

/** For the core's pool. */
export function compiledNetwork(core: Core, weights: Weights): Records<typeof engine.NETWORK> {
  const network = core.records(engine.NETWORK);
  for (const [at, values] of weights) network.bytes.set(bytesOf(values), at);
  core.call("fill_table", network, cardFeatures(core), core.records(engine.WIDE, 2));
  return network;
}
