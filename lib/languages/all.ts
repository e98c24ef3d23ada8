// The languages that are read. Adding one takes its folder and a line here.
export { csharp } from "./csharp/index.ts";
export { go } from "./go/index.ts";
export { java } from "./java/index.ts";
export { javascript } from "./javascript/index.ts";
export { markdown } from "./markdown/index.ts";
export { php } from "./php/index.ts";
export { prisma } from "./prisma/index.ts";
export { python } from "./python/index.ts";
export { ruby } from "./ruby/index.ts";
export { rust } from "./rust/index.ts";
