// Usage: compress FILE. Replaces it with its Zstandard form.

import { readFileSync, writeFileSync } from "node:fs";
import { zstandard } from "./zstandard.ts";

const [file = ""] = process.argv.slice(2);
writeFileSync(file, await zstandard(readFileSync(file)));
