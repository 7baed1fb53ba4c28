/** A look-ahead policy's `ratings.json`: the settings with which a style plays at a rating. */

import { quote } from "../errors.js";
import { UPGRADE, type Folder, type Hashes } from "../folder.js";
import { RATINGS_FORMAT, SETTING_LIMITS, TASTES } from "./generated.js";
import { WEIGHTS_FILE } from "./network.js";

const RATINGS_FILE = "ratings.json";

export type Style = keyof typeof TASTES;
export type Settings = Record<string, number>;
type Level = { elo: number; settings: Settings };

interface RatingsFile {
  format: number;
  sha256: string;
  tiers: Record<string, number>;
  styles: Record<Style, Level[]>;
}

function isLevel(level: Level | null, index: number, levels: Level[]): boolean {
  const fits = ([name, [least, most]]: [string, number[]]) => {
    const value = level?.settings?.[name];
    return typeof value === "number" && value >= least! && value <= most!;
  };
  const rises = Number.isFinite(level?.elo) && (!index || levels[index - 1]!.elo < level!.elo);
  return rises && Object.entries(SETTING_LIMITS).every(fits);
}

export class Ratings {
  readonly lowest: number;
  readonly highest: number;

  private constructor(private readonly file: RatingsFile) {
    this.highest = file.styles.plain.at(-1)!.elo;
    this.lowest = Math.min(this.highest, ...Object.values(file.tiers));
  }

  static async read(folder: Folder, manifest: Hashes): Promise<Ratings> {
    const file = await folder.json<RatingsFile>(RATINGS_FILE);
    const fail = (reason: string) => folder.fail(RATINGS_FILE, reason);
    if (file.format !== RATINGS_FORMAT) {
      fail(`format: is ${quote(file.format)}, and this client reads ${RATINGS_FORMAT}; ${UPGRADE}`);
    }
    if (file.sha256 !== manifest.sha256[WEIGHTS_FILE]) {
      fail(`sha256: it rates other weights than ${WEIGHTS_FILE}`);
    }
    const elos = Object.values(file.tiers ?? {});
    if (!elos.length || !elos.every(Number.isFinite)) fail("tiers: expected each tier's Elo");
    for (const style of Object.keys(TASTES) as Style[]) {
      const levels = file.styles?.[style];
      if (!Array.isArray(levels) || !levels.length || !levels.every(isLevel)) {
        fail(`styles.${style}: expected levels of rising elo, with settings within their limits`);
      }
    }
    return new Ratings(file);
  }

  /** `rating` is Elo, or a tier's name. */
  settingsAt(rating: unknown, style: Style): Settings {
    const isName = typeof rating === "string";
    const elo = isName ? this.file.tiers[rating.toLowerCase()] : rating;
    if (typeof elo !== "number" || !(isName || (elo >= this.lowest && elo <= this.highest))) {
      const expected = `a number from ${this.lowest} to ${this.highest}, or a tier's name`;
      throw new RangeError(`rating: expected ${expected}, not ${quote(rating)}`);
    }
    const levels = this.file.styles[style];
    const low = levels.filter((level) => level.elo <= elo).at(-1) ?? levels[0]!;
    const high = levels.find((level) => level.elo > elo) ?? low;
    const between = (name: string) => {
      const [from, to] = [low.settings[name]!, high.settings[name]!];
      return low === high ? from : ((to - from) / (high.elo - low.elo)) * (elo - low.elo) + from;
    };
    return Object.fromEntries(Object.keys(SETTING_LIMITS).map((name) => [name, between(name)]));
  }
}
