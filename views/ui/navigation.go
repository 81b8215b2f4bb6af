package ui

import (
	"context"
	"strings"
)

type entry struct{ key, icon, path string }

type group struct {
	key     string
	entries []entry
}

// An entry shows only to those whom its route lets in.
var navigation = []group{
	{"nav.desk", []entry{
		{"nav.work_lists", "checklist", "/"},
		{"nav.cards", "device-sim", "/cards"},
		{"nav.devices", "router", "/devices"},
		{"nav.pools", "affiliate", "/pools"},
		{"nav.customers", "users", "/customers"},
		{"nav.orders", "receipt", "/orders"},
		{"nav.alerts", "bell", "/alerts"},
		{"nav.batches", "stack-2", "/batches"},
		{"nav.log", "history", "/operations"},
	}},
	{"nav.operations", []entry{
		{"nav.dashboard", "layout-dashboard", "/dashboard"},
		{"nav.polling", "refresh", "/polling"},
		{"nav.groups", "chart-pie", "/groups"},
		{"nav.failures", "alert-octagon", "/failures"},
		{"nav.reports", "report-analytics", "/reports"},
		{"nav.margin", "currency-yuan", "/margin"},
		{"nav.imports", "file-import", "/imports"},
		{"nav.sandbox", "flask", "/sandbox"},
	}},
	{"nav.settings", []entry{
		{"nav.catalogue", "package", "/packages"},
		{"nav.accounts", "antenna-bars-5", "/accounts"},
		{"nav.alert_rules", "bell-cog", "/alert-rules"},
		{"nav.alert_channels", "send", "/channels"},
		{"nav.retention", "archive", "/retention"},
		{"nav.users", "users", "/users"},
		{"nav.tokens", "key", "/tokens"},
		{"nav.webhooks", "send", "/webhooks"},
	}},
}

func (g group) open(ctx context.Context) []entry {
	var open []entry
	for _, e := range g.entries {
		if frameOf(ctx).Opens(e.path) {
			open = append(open, e)
		}
	}
	return open
}

func (e entry) current(ctx context.Context) bool {
	path := frameOf(ctx).URL.Path
	return path == e.path || strings.HasPrefix(path, e.path+"/")
}
