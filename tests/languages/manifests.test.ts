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

test("a pinned list adds what the project asks for and well-known libraries, and not all that they need", async () => {
  const packages = await packagesOf({
    "compiled/requirements.txt":
      "amqp==5.2\n    # via kombu\ndjango==5.1\n    # via shop-kit\nshop-kit==1.0\n    # via\n    #   -c pins.txt\n    #   -r requirements.in\n",
    "exported/pyproject.toml": '[project]\ndependencies = ["numpy"]',
    "exported/requirements.txt": "numpy==2.0 \\\n    --hash=sha256:0\nsix==1.16 \\\n    --hash=sha256:1\n",
    "exported/dev-requirements.txt": 'pluggy==1.5 ; python_version >= "3.9"\npytest==8.3 ; python_version >= "3.9"\n',
    "exported/lint-requirements.txt": "ruff==0.6\n",
    "alone/requirements.txt": "six==1.16 --hash=sha256:1\n",
  });
  expect(
    packages.map((each) => [each.file, ...Object.keys({ ...each.dependencies, ...each.devDependencies }).sort()]),
  ).toEqual([
    ["alone/requirements.txt", "six"],
    ["compiled/requirements.txt", "django", "shop-kit"],
    ["exported/pyproject.toml", "numpy", "pytest", "ruff"],
  ]);
});
