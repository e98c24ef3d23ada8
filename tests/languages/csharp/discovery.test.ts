import { expect, test } from "bun:test";
import { gapLines, mapOf, routeLines } from "../../support/link.ts";

const controller = (head, name) =>
  `[Route("${name}")] ${head} ${name}Controller : ControllerBase { [HttpGet] public int Get() => 1; }`;

test("only public classes at the top are controllers, and their base path is one gap", async () => {
  const map = await mapOf({
    "Program.cs":
      'var app = WebApplication.Create();\napp.Map($"{settings.BasePath}/v1", inner => inner.MapControllers());',
    "All.cs": `${controller("public class", "a")} ${controller("class", "b")} ${controller("partial class", "c")}
      public class Outer { ${controller("public class", "d")} }`,
    "More.cs": "public partial class cController : ControllerBase {}",
  });
  expect(routeLines(map)).toEqual(["GET /v1/a", "GET /v1/c"]);
  expect(gapLines(map)).toEqual([expect.stringMatching(/^Program.cs:2 .* default of BasePath/)]);
});
