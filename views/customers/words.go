package customers

import (
	"context"
	"net/url"
	"strconv"

	"simdesk/app/domain/customer"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/views/ui"
)

// ListPath is the address of the list.
const ListPath = "/customers"

// Path is the address of a customer's page.
func Path(id int64) string { return ListPath + "/" + strconv.FormatInt(id, 10) }

// Link leads to a customer's page.
func Link(id int64, name string) ui.Link { return ui.Link{Text: name, URL: Path(id)} }

func backToList(ctx context.Context) ui.Link {
	return ui.Link{Text: ui.T(ctx, "nav.customers"), URL: ListPath}
}

// listOf is the address of the rows that a customer has in a list.
func listOf(path, name string) string { return path + "?customer=" + url.QueryEscape(name) }

func billing(ctx context.Context, c *customer.Customer) string {
	return ui.T(ctx, "customer_prepaid."+strconv.FormatBool(c.Prepaid))
}

func tile(label, path string, counted overview.Counted) ui.Stat {
	return ui.Stat{Label: label, Value: ui.AtLeast(counted.Count), URL: path + "?" + counted.Filter.Values().Encode()}
}

func holdings(ctx context.Context, c *overview.Customer) []ui.Stat {
	return []ui.Stat{
		tile(ui.T(ctx, "nav.cards"), "/cards", c.Cards),
		tile(ui.T(ctx, "state.stopped"), "/cards", c.Stopped),
		tile(ui.T(ctx, "nav.devices"), "/devices", c.Devices),
		tile(ui.T(ctx, "nav.pools"), "/pools", c.Pools),
	}
}

func ending(ctx context.Context, c *overview.Customer) []ui.Stat {
	tiles := make([]ui.Stat, len(c.Lists))
	for i, counted := range c.Lists {
		tiles[i] = tile(ui.T(ctx, "work_list."+counted.Filter.Values().Get("list")), "/cards", counted)
		if counted.Count.N > 0 {
			tiles[i].Tone = ui.Warning
		}
	}
	return tiles
}

func cardCount(c *find.Customer) string { return ui.Count(c.Cards, find.MaxCustomerCards) }
