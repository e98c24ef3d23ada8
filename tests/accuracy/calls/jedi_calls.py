"""Prints the calls that Jedi resolves in a folder of a project. Usage: jedi_calls.py ROOT FOLDER"""

import ast
import os
import sys
from pathlib import Path

import jedi

os.chdir(sys.argv[1])
root, folder = Path.cwd(), Path(sys.argv[2]).resolve()
project = jedi.Project(root, added_sys_path=[str(folder)])
sources = {path: ast.parse(path.read_bytes()) for path in sorted(folder.rglob("*.py"))}
nodes = {path: list(ast.walk(tree)) for path, tree in sources.items()}
defined = {node.name for each in nodes.values() for node in each if hasattr(node, "decorator_list")}


def called(node):
    """The expressions that a node calls. A decorator is called too."""
    return [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])


for path in sources:
    caller, script = path.relative_to(root), jedi.Script(path=path, project=project)
    print(caller)
    for callee in (each for node in nodes[path] for each in called(node)):
        if not isinstance(callee, ast.Name) and getattr(callee, "attr", None) not in defined:
            continue
        try:
            names = script.goto(callee.end_lineno, callee.end_col_offset, follow_imports=True)
        except Exception as error:
            print(f"{caller}:{callee.lineno} is not judged: {error!r}", file=sys.stderr)
            continue
        if len(names) == 1 and names[0].module_path in sources:
            print(f"{names[0].module_path.relative_to(root)}:{names[0].line}\t{caller}")
