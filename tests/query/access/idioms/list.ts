export * from "./javascript.ts";
export * from "./others.ts";
