// Prints the calls that go/types resolves outside a module's tests. Other modules and the standard library are not read.
//
//	go run gotypes.go ROOT
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

type module struct {
	name     string
	files    *token.FileSet
	packages map[string]*types.Package
}

// Import checks one of the module's packages, once, and prints its calls.
func (m *module) Import(path string) (*types.Package, error) {
	if known := m.packages[path]; known != nil {
		return known, nil
	}
	folder := "." + strings.TrimPrefix(path, m.name)
	listed, err := build.ImportDir(folder, 0)
	if err != nil || !strings.HasPrefix(path, m.name) {
		return nil, errors.New("not in the module")
	}
	var files []*ast.File
	for _, name := range listed.GoFiles {
		if file, err := parser.ParseFile(m.files, filepath.Join(folder, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: m, FakeImportC: true, Error: func(error) {}}
	m.packages[path], _ = config.Check(path, m.files, files, info)
	for _, file := range files {
		m.printCalls(file, info)
	}
	return m.packages[path], nil
}

func (m *module) printCalls(file *ast.File, info *types.Info) {
	caller := m.files.Position(file.Pos()).Filename
	fmt.Println(caller)
	ast.Inspect(file, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok {
			if function, ok := info.Uses[nameOf(call.Fun)].(*types.Func); ok && function.Pos().IsValid() {
				place := m.files.Position(function.Pos())
				fmt.Printf("%s:%d\t%s\n", place.Filename, place.Line, caller)
			}
		}
		return true
	})
}

func nameOf(callee ast.Expr) *ast.Ident {
	switch node := callee.(type) {
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.IndexExpr:
		return nameOf(node.X)
	}
	name, _ := callee.(*ast.Ident)
	return name
}

func main() {
	if err := os.Chdir(os.Args[1]); err != nil {
		panic(err)
	}
	manifest, err := os.ReadFile("go.mod")
	if err != nil {
		panic(err)
	}
	name := string(regexp.MustCompile(`(?m)^module (\S+)`).FindSubmatch(manifest)[1])
	m := &module{name, token.NewFileSet(), map[string]*types.Package{}}
	_ = filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_, _ = m.Import(filepath.Join(name, path))
		}
		return err
	})
}
