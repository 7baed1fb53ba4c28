// Runs the jobs that tests/helpers/js_core_jobs.py writes, alike in Node and in a browser's worker.
import { loadBot, loadRules } from "./node_modules/ninelives-bot/dist/core/index.js";

const failure = ({ name, message, field }) => ({ error: name, message, field });

function attempt(act) {
  try {
    return act();
  } catch (error) {
    return failure(error);
  }
}

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)];
}

async function playOut(rules, { options, moves, viewed }) {
  const [game, legal, views] = [rules.newGame(options), [], []];
  for (const move of moves) {
    legal.push(`${game.turn} ${game.toMove} ${game.legalMoves()}`);
    if (viewed) views.push(game.view(0), game.view(1));
    game.play(move);
  }
  views.push(game.view(0), game.view(1));
  const end = [game.over, game.winner, game.truncated];
  return { legal: await sha256(legal.join("\n")), views, end };
}

const KINDS = {
  async games({ cards, games }) {
    const rules = await loadRules({ cards });
    return Promise.all(games.map((game) => playOut(rules, game).catch(failure)));
  },

  async misuse({ options, moves }) {
    const rules = await loadRules();
    const game = rules.newGame({ seed: 1 });
    const before = game.view(0);
    game.copy().play("dig 0");
    const refusals = moves.map((move) => attempt(() => game.play(move)));
    const deals = [rules.newGame(), rules.newGame()].map((one) => one.view(0));
    return {
      options: options.map((bad) => attempt(() => rules.newGame(bad))),
      moves: refusals,
      seat: attempt(() => game.view(2)),
      views: [before, game.view(0)],
      deals,
    };
  },

  async inputs({ folder, options, views }) {
    const bot = await loadBot(folder, options);
    const listed = ({ observation, action_mask }) => [[...observation], [...action_mask]];
    return views.map((view) => attempt(() => listed(bot.inputs(view))));
  },

  async advice({ folder, options, strict, views }) {
    const bot = await loadBot(folder, { ...options, strict });
    return Promise.all(views.map((view) => bot.advise(view).catch(failure)));
  },
};

export async function runJobs(jobs) {
  const results = {};
  for (const [name, job] of Object.entries(jobs)) {
    results[name] = await KINDS[job.kind](job).catch(failure);
  }
  return results;
}
