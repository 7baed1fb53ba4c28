// The bot thinks here, off the page's thread, and is sent nothing of the game but its own view.
import { loadBot } from "../dist/core/index.js";

let loading;

async function answer({ data: { view, seed }, ports: [reply] }) {
  loading ??= loadBot("../../../checkpoints/lookahead", { master: true, seed });
  reply.postMessage(await (await loading).move(view));
}

onmessage = (message) => answer(message).catch(reportError);
