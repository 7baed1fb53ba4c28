export { loadBot } from "./bot.js";
export type { Advice, Bot, BotOptions, Inputs } from "./bot.js";
export type { CardFile } from "./cards.js";
export { BotFolderError, ViewError } from "./errors.js";
export type { Manifest, Source } from "./folder.js";
export type { LenientAdvice, LenientBot } from "./lenient/bot.js";
export type { Note } from "./lenient/notes.js";
export type { Choice, Grant, HandCard, Minion, Player, View } from "./view.js";
