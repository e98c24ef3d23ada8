// Prints every type error in a module with no dependencies, tests included. It uses the checker that `go vet` uses, but
// goes on past the first error, and into the packages that import a broken one.
//
//	go run typecheck.go FOLDER MODULE
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var (
	files    = token.NewFileSet()
	standard = importer.ForCompiler(files, "source", nil)
	checked  = map[string]*types.Package{}
)

type module struct{ root, name string }

func (m module) check(path, dir string, names []string) *types.Package {
	var parsed []*ast.File
	for _, name := range names {
		file, _ := parser.ParseFile(files, filepath.Join(dir, name), nil, 0)
		parsed = append(parsed, file)
	}
	config := types.Config{Importer: m, Error: func(err error) { fmt.Println(err) }}
	result, _ := config.Check(path, files, parsed, nil)
	return result
}

func (m module) Import(path string) (*types.Package, error) {
	rest, isOwn := strings.CutPrefix(path, m.name)
	if !isOwn {
		return standard.Import(path)
	}
	if checked[path] == nil {
		found, _ := build.ImportDir(m.root+rest, 0)
		checked[path] = m.check(path, found.Dir, found.GoFiles)
	}
	return checked[path], nil
}

func main() {
	m := module{os.Args[1], os.Args[2]}
	filepath.WalkDir(m.root, func(dir string, entry fs.DirEntry, _ error) error {
		if found, err := build.ImportDir(dir, 0); entry.IsDir() && err == nil {
			path := m.name + strings.TrimPrefix(dir, m.root)
			m.check(path, dir, append(found.GoFiles, found.TestGoFiles...))
			m.check(path+"_test", dir, found.XTestGoFiles)
		}
		return nil
	})
}
