import { readFileSync } from "node:fs";

import { runJobs } from "./answer.mjs";

console.log(JSON.stringify(await runJobs(JSON.parse(readFileSync("jobs.json", "utf8")))));
