// The types behind `#tree-sitter`. The package declares its own under its name, where an alias does not find them.
export * from "web-tree-sitter";
