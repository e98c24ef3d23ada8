// The plan for Google Drive, with the real rclone. Its own WebDAV server on loopback takes the place of Drive.
import { expect, test } from "bun:test";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { project, read, write } from "../support/project.ts";
import { checkout, run, start, until } from "../support/run.ts";

const rclone = Bun.which("rclone");
if (!rclone) console.warn("rclone is not installed, so the plan for Google Drive is not tested.");

test.skipIf(!rclone)("the mirror is validated and mapped, and a failed one stops the plan", async () => {
  const remote = project({ "Manuscripts/01.md": "# Harbour\n\nThe boat was red.\n", "Manuscripts/02.md": "# Storm\n" });
  const server = start([rclone, "serve", "webdav", remote, "--addr", "127.0.0.1:0", "--dir-cache-time", "0s", "-v"]);
  try {
    let log = "";
    server.child.stderr.on("data", (chunk) => {
      log += chunk;
    });
    const [url] = await until(() => /http:\/\/127\.0\.0\.1:\d+/.exec(log), "the server");
    const root = project({
      "notes.md": "# Mine\n",
      "freshmap.json": { output: "MAP.md" },
      "../plan.json": read(checkout, "templates/plans/drive.json"),
    });
    const env = { RCLONE_CONFIG_DRIVE_TYPE: "webdav", RCLONE_CONFIG_DRIVE_URL: url, RCLONE_RETRIES: "1" };
    const mirror = () => run(["orchestrate", "run", "../plan.json"], { cwd: root, env });

    expect((await mirror()).data.state).toBe("COMPLETED");
    expect(read(root, "MAP.md")).toContain("drive-mirror/02.md");

    write(remote, { "Manuscripts/01.md": "# Harbour\n\nThe boat was yellow.\n" });
    rmSync(join(remote, "Manuscripts/02.md"));
    expect((await mirror()).data.state).toBe("COMPLETED");
    const map = read(root, "MAP.md");
    expect(map).not.toContain("02.md");
    expect([read(root, "drive-mirror/01.md"), existsSync(join(root, "notes.md"))]).toEqual([
      expect.stringContaining("yellow"),
      true,
    ]);

    rmSync(join(remote, "Manuscripts"), { recursive: true });
    write(root, { "later.md": "# Later\n" });
    const { code, data } = await mirror();
    expect([code, data.state, data.error.step]).toEqual([1, "FAILED", "mirror"]);
    expect([read(root, "MAP.md"), existsSync(join(root, "drive-mirror/01.md"))]).toEqual([map, true]);
  } finally {
    server.child.kill();
  }
});
