// The Node half of js_core.py. Times are of the CPU, with the engine's compiler threads.
import { readFileSync } from "node:fs";

const { folder, options, views } = JSON.parse(readFileSync(0, "utf8"));

async function timed(act) {
  const start = process.cpuUsage();
  const result = await act();
  const { user, system } = process.cpuUsage(start);
  return [(user + system) / 1e6, result];
}

const load = async () => (await import("../clients/js/dist/core/index.js")).loadBot(folder, options);
const [loading, warming] = await timed(load);
// The engine optimises code once it has run for a while.
for (const end = Date.now() + 1000; Date.now() < end; ) {
  await warming.move(views[Math.floor(Math.random() * views.length)]);
}
for (let round = 0; round < 2000; round++) warming.inputs(views[round % views.length]);
const bot = await load();
const [reading] = await timed(() => views.forEach((view) => bot.inputs(view)));
const [moving, moves] = await timed(() => Promise.all(views.map((view) => bot.move(view))));
console.log(JSON.stringify({ loading, reading, search: moving - reading, moves }));
