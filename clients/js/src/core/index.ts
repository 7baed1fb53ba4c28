/** The compiled rules. Nothing here imports onnxruntime-web, or needs an import map. */

export { BotFolderError, IllegalMove, ViewError } from "../errors.js";
export type { Choice, Grant, HandCard, Minion, Player, View } from "../view.js";
export type { Answer, LenientAdvice, LenientBot } from "../lenient/bot.js";
export type { Note } from "../lenient/notes.js";
export { loadBot } from "./bot.js";
export type { Bot, BotOptions } from "./bot.js";
export { loadRules } from "./game.js";
export type { Game, Rules } from "./game.js";
export type { CardTable } from "./pool.js";
export type { Style } from "./ratings.js";
export type { Deck, GameOptions } from "./setup.js";
