// Runs the jobs that tests/clients/test_js_client.py writes, alike in Node and in a browser.
import { loadBot } from "ninelives-bot";

const failure = ({ name, message, field }) => ({ error: name, message, field });

async function answer(bot, view) {
  if (!bot.inputs) return bot.advise(view); // a lenient bot
  const { observation, action_mask } = bot.inputs(view);
  return { observation: [...observation], mask: [...action_mask], ...(await bot.advise(view)) };
}

async function runJob({ folder, cards, strict, views }) {
  let draws = 0;
  const random = () => (draws++ + 0.5) / views.length; // evenly spread, so shares are exact
  const bot = await loadBot(folder, { cards, random, strict });
  const answers = [];
  for (const view of views) answers.push(await answer(bot, view).catch(failure));
  await bot.release();
  return answers;
}

export async function runJobs(jobs) {
  const results = {};
  for (const [name, job] of Object.entries(jobs)) results[name] = await runJob(job).catch(failure);
  return results;
}
