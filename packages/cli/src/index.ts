#!/usr/bin/env node
import { runProgram } from "./program.ts";
import { watchOutput } from "./terminal.ts";

watchOutput();
await runProgram(process.argv.slice(2));
