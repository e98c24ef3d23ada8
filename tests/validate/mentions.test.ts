// Which files a request in words selects.
import { expect, test } from "bun:test";
import { mentionedFiles } from "../../lib/validate/mentions.ts";

const FILES = [
  ...["a.md", "data.md", "notes.md", "my notes.md", "README.md", "docs/README.md", "old/docs/README.md", "LICENSE"],
  ...["설정.md", "기본설정.md", "메모", "원고/3장.md", "app/(shop)/[id]/route.ts", "app/api/route.ts", ".gitignore"],
  ...["10.md", "메모.md"],
];

test.each([
  ["설정.md를 고쳐줘", ["설정.md"]],
  ["설정.md를".normalize("NFD"), ["설정.md"]],
  ["기본설정.md에서", ["기본설정.md"]],
  ["a.md와설정.md의 차이", ["a.md", "설정.md"]],
  ["메모에서는 뭐래?", ["메모"]],
  ["원고/3장.md는?", ["원고/3장.md"]],
  ["Read data.md.", ["data.md"]],
  ["`a.md`, (notes.md:12) and @.gitignore", [".gitignore", "a.md", "notes.md"]],
  ["open my notes.md", ["my notes.md"]],
  ["the readme.md", ["README.md", "docs/README.md", "old/docs/README.md"]],
  ["docs/README.md", ["docs/README.md"]],
  ["./README.md", ["README.md"]],
  ["/home/me/book/README.md", ["README.md"]],
  ["[id]/route.ts", ["app/(shop)/[id]/route.ts"]],
  ["the LICENSE", ["LICENSE"]],
  ["설정에 맞게 3장을 고쳐줘", ["설정.md", "원고/3장.md"]],
  ["기본설정 요약", ["기본설정.md"]],
  ["notes를 읽어", ["notes.md"]],
  ["Update the README.", ["README.md", "docs/README.md", "old/docs/README.md"]],
  ["docs/README is wrong", ["docs/README.md"]],
  ["see api/route", ["app/api/route.ts"]],
  ["summarize old/", ["old/docs/README.md"]],
  ["원고/를 읽어", ["원고/3장.md"]],
  ["what is in app/api?", ["app/api/route.ts"]],
  ["app/api/route.ts", ["app/api/route.ts"]],
])("%p selects %p", (request, files) => {
  expect(mentionedFiles(request, FILES, "/home/me/book")).toEqual(files);
});

test.each([
  "새설정.md",
  "메모장 열어",
  "13장.md",
  "a.mdx",
  "a.md.bak",
  "x-a.md",
  "other/a.md",
  "../a.md",
  "the license",
  "take notes on a route and its data",
  "the old app has docs",
  "a를 10개로, 10은 line 10",
  "설정값 13장",
  "설정.txt",
  "원고/4장.md",
  "app/(other)/page.tsx",
])("%p selects nothing", (request) => {
  expect(mentionedFiles(request, FILES, "/home/me/book")).toEqual([]);
});
