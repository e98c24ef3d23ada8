// Prints the calls that the TypeScript 5 checker resolves. The project's dependencies need not be installed.
//
//   node typescript.cjs FOLDER_OF_TYPESCRIPT_5 ROOT TSCONFIG...
const { relative, resolve } = require("node:path");

const [compiler, root, ...configs] = process.argv.slice(2);
const ts = require(resolve(compiler));
const pathOf = (file) => relative(root, file.fileName);
const isOwn = (file) => !file.isDeclarationFile && !/^\.\.|node_modules/.test(pathOf(file));

function calleeOf(node) {
  if (ts.isCallOrNewExpression(node) || ts.isDecorator(node)) return node.expression;
  return ts.isJsxOpeningLikeElement(node) ? node.tagName : ts.isTaggedTemplateExpression(node) ? node.tag : undefined;
}

function printCalls(checker, node, caller) {
  const callee = calleeOf(node);
  const named = callee && checker.getSymbolAtLocation(callee);
  const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
  const name = symbol?.valueDeclaration?.name;
  const file = name?.getSourceFile();
  if (file && isOwn(file) && !ts.isParameter(name.parent) && !ts.isBindingElement(name.parent))
    console.log(`${pathOf(file)}:${file.getLineAndCharacterOfPosition(name.getStart()).line + 1}\t${caller}`);
  ts.forEachChild(node, (child) => printCalls(checker, child, caller));
}

for (const config of configs) {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: console.error };
  const overrides = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(resolve(root, config), overrides, host);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  for (const file of program.getSourceFiles().filter(isOwn)) {
    console.log(pathOf(file));
    printCalls(checker, file, pathOf(file));
  }
}
