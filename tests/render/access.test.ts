// The page's column of access.
import { expect, test } from "bun:test";
import { map, query, render } from "../../scripts/index.ts";
import { project, write } from "../support/project.ts";

const APP = `import express from "express";
const app = express();
const signedIn = (req, res, next) => (req.user ? next() : res.sendStatus(401));
app.get("/mine", signedIn, (req, res) => res.json([]));
app.get("/open", (req, res) => res.json([]));
`;

test("routes show their access once there is an index, and never from a file that has changed", async () => {
  const root = project({ "app.js": APP });
  const shown = async () =>
    (await render({ root, format: "html" })).html.match(/(?<=<td data-word=")(?:protected|public)/g);
  await map({ root });
  expect(await shown()).toBeNull();
  await query({ root, kind: "callers", text: "signedIn" });
  expect(await shown()).toEqual(["protected", "public"]);
  write(root, { "app.js": APP.replace("signedIn, ", "") });
  expect(await shown()).toBeNull();
  await map({ root, incremental: true });
  expect(await shown()).toEqual(["public", "public"]);
});
