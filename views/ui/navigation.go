package ui

import (
	"context"
	"strings"

	"simdesk/app/domain/staff"
)

type entry struct{ key, icon, path string }

type group struct {
	// key is blank for a group with no heading.
	key     string
	entries []entry
}

// An entry shows only to those whom its route lets in.
var (
	homeGroup = group{entries: []entry{{"nav.work_lists", "checklist", "/"}}}
	deskGroup = group{"nav.desk", []entry{
		{"nav.cards", "device-sim", "/cards"},
		{"nav.devices", "router", "/devices"},
		{"nav.pools", "affiliate", "/pools"},
		{"nav.orders", "receipt", "/orders"},
		{"nav.alerts", "bell", "/alerts"},
		{"nav.batches", "stack-2", "/batches"},
		{"nav.log", "history", "/operations"},
	}}
	businessGroup = group{"nav.business", []entry{
		{"nav.customers", "users", "/customers"},
		{"nav.catalogue", "package", "/packages"},
		{"nav.reports", "report-analytics", "/reports"},
		{"nav.margin", "currency-yuan", "/margin"},
	}}
	operationsGroup = group{"nav.operations", []entry{
		{"nav.dashboard", "layout-dashboard", "/dashboard"},
		{"nav.failures", "alert-octagon", "/failures"},
		{"nav.accounts", "antenna-bars-5", "/accounts"},
		{"nav.polling", "refresh", "/polling"},
		{"nav.groups", "chart-pie", "/groups"},
		{"nav.imports", "file-import", "/imports"},
		{"nav.sandbox", "flask", "/sandbox"},
	}}
	settingsGroup = group{"nav.settings", []entry{
		{"nav.users", "user-cog", "/users"},
		{"nav.alert_rules", "bell-cog", "/alert-rules"},
		{"nav.alert_channels", "send", "/channels"},
		{"nav.tokens", "key", "/tokens"},
		{"nav.webhooks", "webhook", "/webhooks"},
		{"nav.retention", "archive", "/retention"},
	}}
)

// staffMenus put each role's own work first.
var staffMenus = map[staff.Role][]group{
	staff.Reviewer: {homeGroup, businessGroup, deskGroup, operationsGroup, settingsGroup},
	staff.Support:  {homeGroup, deskGroup, businessGroup, operationsGroup, settingsGroup},
	staff.Operator: {homeGroup, operationsGroup, deskGroup, businessGroup, settingsGroup},
	staff.Admin:    {homeGroup, businessGroup, settingsGroup, deskGroup, operationsGroup},
}

// footGroup stands under every menu, and stays in view while that scrolls. It has two columns, with the long names in the first.
var footGroup = group{entries: []entry{
	{"nav.password", "lock", "/password"},
	{"nav.manual", "book", "/help"},
	{"second_factor.title", "shield-lock", "/second-factor"},
}}

func menu(ctx context.Context) []group {
	if ForAgent(ctx) {
		return agentMenu(ctx)
	}
	return staffMenus[frameOf(ctx).User.Role]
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
