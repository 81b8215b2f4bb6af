package ui

import (
	"context"
	"strconv"
)

// agentMenu is an agent's menu. As on our own, an entry shows only to those whom its route lets in.
func agentMenu(ctx context.Context) []group {
	return []group{
		{entries: []entry{{"agents.home", "checklist", "/"}}},
		{"agents.nav_things", []entry{
			{"nav.cards", "device-sim", "/cards"},
			{"nav.devices", "router", "/devices"},
			{"nav.pools", "affiliate", "/pools"},
			{"nav.batches", "stack-2", "/batches"},
		}},
		{"agents.nav_account", []entry{
			{"agents.nav_statements", "report-analytics", OwnPath(ctx, "/statement")},
			{"agents.nav_prices", "package", OwnPath(ctx, "/prices")},
		}},
		{"agents.nav_records", []entry{
			{"nav.orders", "receipt", "/orders"},
			{"nav.alerts", "bell", "/alerts"},
			{"nav.log", "history", "/operations"},
		}},
	}
}

// OwnPath is the address of a page below that of an agent's customer.
func OwnPath(ctx context.Context, below string) string {
	return "/customers/" + strconv.FormatInt(frameOf(ctx).User.CustomerID, 10) + below
}
