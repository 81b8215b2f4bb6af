package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// groups are the folders of app. Each imports only itself and those before it.
var groups = []string{"app/platform", "app/carrier", "app/domain", "app/engine", "app/query", "app/work", "app/admin", "app/dev"}

func within(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") })
}

// importsOf returns what each package that matches a pattern imports, leaving out its tests.
func importsOf(t *testing.T, pattern ...string) map[string][]string {
	t.Helper()
	args := append([]string{"list", "-f", `{{if and .Module .Module.Main}}{{.ImportPath}} {{join .Imports " "}}{{end}}`}, pattern...)
	listing, err := exec.Command("go", args...).Output()
	require.NoError(t, err)
	imports := make(map[string][]string)
	for line := range strings.Lines(strings.ReplaceAll(string(listing), "simdesk/", "")) {
		paths := strings.Fields(line)
		imports[paths[0]] = paths[1:]
	}
	require.Contains(t, imports, "app/engine")
	return imports
}

func TestImportsRunOneWay(t *testing.T) {
	const (
		echo, templ   = "github.com/labstack/echo", "github.com/a-h/templ"
		bun, pgx, sql = "github.com/uptrace/bun", "github.com/jackc/pgx", "database/sql"
		river         = "github.com/riverqueue/river"
	)
	rules := []struct{ from, never []string }{
		{[]string{"app", "migrations"}, []string{"cmd", "web", "jobs", "views", "static", "e2e", echo, templ, "html/template"}},
		{[]string{"jobs"}, []string{"cmd", "web", "views", "static", "e2e", echo, templ}},
		{[]string{"views", "static"}, []string{"cmd", "web", "jobs", "e2e", echo, bun, pgx, sql}},
		{[]string{"web"}, []string{"cmd", "jobs", "e2e", bun, pgx, sql}},
		{[]string{"app/domain", "app/engine", "app/query", "app/work"}, []string{river}},
		// Only the wiring embeds the manual, so that an edit of it recompiles little.
		{[]string{"app", "jobs", "views", "web"}, []string{"docs"}},
		// The product has no path to a simulated carrier but through its real adapters.
		{[]string{"jobs"}, []string{"app/dev"}},
	}
	for path, imports := range importsOf(t, "-deps", ".") {
		for _, rule := range rules {
			for _, imported := range imports {
				assert.False(t, within(path, rule.from...) && within(imported, rule.never...), "%s imports %s", path, imported)
			}
		}
	}
}

func TestEachGroupImportsOnlyThoseBeforeIt(t *testing.T) {
	// The package app wires the groups together, for everything but dev.
	rank := func(path string) int {
		if path == "app" {
			return 2*slices.Index(groups, "app/dev") - 1
		}
		return 2 * slices.IndexFunc(groups, func(group string) bool { return within(path, group) })
	}
	for path, imports := range importsOf(t, "simdesk/app/...") {
		require.GreaterOrEqual(t, rank(path), 0, "%s is in no group", path)
		for _, imported := range imports {
			assert.False(t, within(imported, "cmd", "web", "jobs", "views", "e2e"), "%s imports %s", path, imported)
			if within(imported, "app") {
				assert.LessOrEqual(t, rank(imported), rank(path), "%s imports %s", path, imported)
			}
		}
	}
}
