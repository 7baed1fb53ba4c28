import { BotFolderError, quote, reasonOf } from "./errors.js";

const POLICY_FORMAT = 1;
const CARRIAGE_RETURN = 13;
export const MANIFEST_FILE = "manifest.json";
export const UPGRADE = "upgrade ninelives-bot";

/** The folder's URL or, in Node, its path. Or a function that reads one of its files. */
export type Source = string | URL | ((file: string) => Promise<ArrayBuffer | Uint8Array>);

export interface Hashes {
  sha256: Record<string, string>;
}

export interface Manifest extends Hashes {
  format: number;
  game: string;
  cards_hash: string;
  observation_fields: string[];
  card_columns: string[];
  moves: string[];
  play?: "best" | "sample";
  takes_winning_blow?: boolean;
}

type NodeFiles = { readFile(path: string | URL): Promise<Uint8Array> };
type NodeGlobals = { process?: { getBuiltinModule?(name: string): NodeFiles } };

export async function readAddress(address: string): Promise<ArrayBuffer | Uint8Array> {
  // Not an import, which bundlers would try to resolve for the browser.
  const files = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs/promises");
  if (files && !/^https?:/i.test(address)) {
    return files.readFile(address.startsWith("file:") ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response.arrayBuffer();
}

export async function sha256(content: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An exported policy's folder. */
export class Folder {
  constructor(private readonly source: Source) {}

  place(file: string): string {
    if (typeof this.source === "function") return file;
    return String(this.source).replace(/\/*(?=[?#]|$)/, `/${file}`);
  }

  fail(file: string, reason: string): never {
    throw new BotFolderError(this.place(file), reason);
  }

  async bytes(file: string, manifest?: Hashes): Promise<Uint8Array> {
    let content;
    try {
      const { source } = this;
      const read = typeof source === "function" ? source(file) : readAddress(this.place(file));
      content = new Uint8Array(await read);
    } catch (error) {
      this.fail(file, `cannot be read: ${reasonOf(error)}`);
    }
    // Git may have put in carriage returns, and an exported JSON file has none of its own.
    if (file.endsWith(".json")) content = content.filter((byte) => byte !== CARRIAGE_RETURN);
    // Browsers offer no hashing to a page on plain HTTP, other than localhost.
    if (
      manifest &&
      globalThis.crypto?.subtle &&
      (await sha256(content)) !== manifest.sha256[file]
    ) {
      this.fail(file, "damaged or replaced: its SHA-256 is not the manifest's");
    }
    return content;
  }

  async json<Shape>(file: string, manifest?: Hashes): Promise<Shape> {
    const text = new TextDecoder().decode(await this.bytes(file, manifest));
    let data;
    try {
      data = JSON.parse(text);
    } catch (error) {
      this.fail(file, `not valid JSON: ${reasonOf(error)}`);
    }
    return data?.constructor === Object ? data : this.fail(file, "expected a JSON object");
  }

  async manifest(): Promise<Manifest> {
    const manifest = await this.json<Manifest>(MANIFEST_FILE);
    const check = (key: keyof Manifest, holds: boolean, expected: string) => {
      if (!holds) this.fail(MANIFEST_FILE, `${key}: is ${quote(manifest[key])}, ${expected}`);
    };
    const { format, game, sha256, play = "best", takes_winning_blow = false } = manifest;
    check("format", format === POLICY_FORMAT, `and this client reads ${POLICY_FORMAT}; ${UPGRADE}`);
    check("game", game === "ninelives", "and this client plays ninelives");
    check("sha256", sha256?.constructor === Object, "not a hash for each file");
    check("play", play === "best" || play === "sample", `which is new to this client; ${UPGRADE}`);
    check("takes_winning_blow", typeof takes_winning_blow === "boolean", "not true or false");
    for (const key of ["observation_fields", "card_columns", "moves"] as const) {
      const names = manifest[key];
      const holds = Array.isArray(names) && names.every((name) => typeof name === "string");
      check(key, holds, "and should be a list of names");
    }
    return manifest;
  }
}
