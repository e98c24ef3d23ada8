import { expect, test } from "bun:test";
import { mapOf } from "../support/link.ts";

const packagesOf = async (files) => (await mapOf(files)).config.packages;

test("a description of several lines is one", async () => {
  const packages = await packagesOf({
    "a/Cargo.toml": '[package]\nname = "a"\ndescription = """\nFires\n  pots.\n"""',
    "b/package.json": { description: "Fires\r\npots." },
    "c/pyproject.toml": '[project]\ndescription = """Fires\npots."""',
  });
  expect(packages.map(({ description }) => description)).toEqual(Array(3).fill("Fires pots."));
});

test("lists of requirements belong to the manifest beside them, or stand for one", async () => {
  const packages = await packagesOf({
    "pyproject.toml": '[project]\nname = "kiln"\ndynamic = ["dependencies"]',
    "requirements/base.txt":
      "# pinned\r\n-r more.txt\r\nDjango==5.1 \\\r\n  --hash=sha256:0\r\n./local\r\nrich  # logs\r\n",
    "requirements-dev.txt": "pytest>=8",
    "docs/requirements.txt": "sphinx",
    "worker/dev-requirements.txt": "ruff",
    "worker/requirements.txt": "celery[redis]",
  });
  expect(packages.map(({ file, dependencies, devDependencies }) => [file, dependencies, devDependencies])).toEqual([
    ["pyproject.toml", { Django: "==5.1", rich: "" }, { pytest: ">=8" }],
    ["worker/requirements.txt", { celery: "[redis]" }, { ruff: "" }],
  ]);
});
