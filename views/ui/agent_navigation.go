package ui

import "context"

// agentNavigation is an agent's menu. As on our own, an entry shows only to those whom its route lets in.
var agentNavigation = []group{
	{"agents.nav_things", []entry{
		{"agents.home", "checklist", "/"},
		{"nav.cards", "device-sim", "/cards"},
		{"nav.devices", "router", "/devices"},
		{"nav.pools", "affiliate", "/pools"},
		{"nav.batches", "stack-2", "/batches"},
	}},
	{"agents.nav_records", []entry{
		{"nav.orders", "receipt", "/orders"},
		{"nav.alerts", "bell", "/alerts"},
		{"nav.log", "history", "/operations"},
	}},
}

func menu(ctx context.Context) []group {
	if ForAgent(ctx) {
		return agentNavigation
	}
	return navigation
}
