// Tests start real processes, so they get more time than Bun's default, and their folders are removed at the end.
import { afterAll, setDefaultTimeout } from "bun:test";
import { removeScratch } from "./project.ts";

setDefaultTimeout(120_000);
afterAll(removeScratch);
