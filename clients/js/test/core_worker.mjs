import { runJobs } from "./core_jobs.mjs";

async function run() {
  postMessage(JSON.stringify(await runJobs(await (await fetch("jobs.json")).json())));
}

run().catch(reportError);
