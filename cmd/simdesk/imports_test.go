package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func within(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") })
}

func TestImportsRunOneWay(t *testing.T) {
	const (
		echo, templ   = "github.com/labstack/echo", "github.com/a-h/templ"
		bun, pgx, sql = "github.com/uptrace/bun", "github.com/jackc/pgx", "database/sql"
	)
	rules := []struct{ from, never []string }{
		{[]string{"app", "migrations"}, []string{"cmd", "web", "jobs", "views", "static", "e2e", echo, templ, "html/template"}},
		{[]string{"jobs"}, []string{"cmd", "web", "views", "static", "e2e", echo, templ}},
		{[]string{"views", "static"}, []string{"cmd", "web", "jobs", "e2e", echo, bun, pgx, sql}},
		{[]string{"web"}, []string{"cmd", "jobs", "e2e", bun, pgx, sql}},
		// The rules are leaves, which only the engine brings together.
		{
			[]string{"app/catalog", "app/queue", "app/meter", "app/hold", "app/call", "app/brake", "app/fleet"},
			[]string{"app/engine", "app/poll", "app/batch", "app/sandbox"},
		},
		// The product has no path to a simulated carrier but through its real adapters.
		{[]string{"app/engine", "app/poll", "app/account", "app/carrier", "jobs"}, []string{"app/sandbox", "app/bench"}},
	}

	listing, err := exec.Command("go", "list", "-deps", "-f", `{{if and .Module .Module.Main}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, ".").Output()
	require.NoError(t, err)
	require.Contains(t, string(listing), "simdesk/app/engine ")
	for line := range strings.Lines(strings.ReplaceAll(string(listing), "simdesk/", "")) {
		paths := strings.Fields(line)
		for _, rule := range rules {
			for _, imported := range paths[1:] {
				assert.False(t, within(paths[0], rule.from...) && within(imported, rule.never...), "%s imports %s", paths[0], imported)
			}
		}
	}
}
