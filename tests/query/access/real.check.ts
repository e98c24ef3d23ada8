// Serves each application on loopback, sends an anonymous request to each route, and compares that with `access`.
// It needs Debian's python3-djangorestframework, python3-flask-login, python3-fastapi, python3-uvicorn, ruby-railties,
// ruby-webrick, php-laravel-framework and golang-github-gin-gonic-gin-dev, and Go and the .NET SDK on the PATH.
import { expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { project } from "../../support/project.ts";
import * as served from "./served/list.ts";
import { accessIn } from "./support.ts";

function freePort() {
  const listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
  const { port } = listener;
  listener.stop(true);
  return port;
}

function accessOf({ status, headers }) {
  if (status === 401 || status === 403 || /login/i.test(headers.get("location") ?? "")) return "protected";
  return status === 200 ? "public" : status;
}

test.each(Object.entries(served))("%s", async (name, { files, serve }) => {
  const [cwd, port, routes] = [project(files), freePort(), await accessIn(files)];
  if ("package.json" in files)
    symlinkSync(join(import.meta.dirname, "../../../node_modules"), join(cwd, "node_modules"));
  const env = {
    ...process.env,
    PORT: String(port),
    DOTNET_CLI_TELEMETRY_OPTOUT: "1",
    GOTOOLCHAIN: "local",
    CGO_ENABLED: "0",
  };
  const server = spawn("sh", ["-c", serve], { cwd, env, detached: true });
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (log += text));
  const ask = (method, url) =>
    fetch(`http://127.0.0.1:${port}${url}`, { method, redirect: "manual", headers: { accept: "application/json" } });
  try {
    while (!(await ask("GET", "/").catch(() => undefined))) {
      if (server.exitCode !== null) throw new Error(log);
      await Bun.sleep(200);
    }
    const seen = [];
    for (const { method, url } of routes)
      seen.push(`${method} ${url} ${accessOf(await ask(method === "ALL" ? "GET" : method, url))}`);
    expect(
      routes.map(({ method, url, access }) => `${method} ${url} ${access}`),
      log.slice(-1500),
    ).toEqual(seen);
    console.log(`${name}: ${seen.length} routes agree`);
  } finally {
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
  }
});
