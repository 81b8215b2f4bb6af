// Package lists draws the pages for finding things: the work lists, search, and
// the lists of cards, devices, orders, alerts and log entries.
package lists

import (
	"context"
	"net/url"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/views/ui"
)

// Listing is one page of a filtered list. If Form has a problem there are no rows to show.
type Listing[Row any] struct {
	Scope customer.Scope
	Form  *ui.Form
	// Filter is the form's values that say something.
	Filter url.Values
	Page   store.Page[Row]
	// Count is of the whole list.
	Count find.Count
}

// table describes the rows. None is the sentence for a list that has nothing in it at all.
func (l *Listing[Row]) table(ctx context.Context, none string) ui.List {
	switch {
	case l.Page.Next != "":
		none = ui.T(ctx, "lists.none_so_far")
	case l.Form.Get("cursor") != "":
		none = ui.T(ctx, "lists.no_more")
	case len(l.Filter) > 0:
		none = ui.T(ctx, "lists.none_match")
	}
	return ui.PageOf(l.Page, none)
}

// cutShort reports whether the page has some rows, and stopped looking before it was full.
func (l *Listing[Row]) cutShort() bool {
	return l.Page.Next != "" && len(l.Page.Items) > 0 && len(l.Page.Items) < store.DefaultPageSize
}

func linkTo(path, name, value string) string { return path + "?" + url.Values{name: {value}}.Encode() }

func accountOptions(accounts carrieraccount.Accounts) []ui.Option {
	options := make([]ui.Option, len(accounts))
	for i, a := range accounts {
		options[i] = ui.Option{Value: a.Code, Label: a.Name}
	}
	return options
}

// field describes the input of a parameter that has its label under the same name.
func field(ctx context.Context, name string) ui.Field {
	return ui.Field{Name: name, Label: ui.T(ctx, "list_field."+name)}
}

func col(ctx context.Context, name string) ui.Column { return ui.Col(ui.T(ctx, "list_field."+name)) }

// labelsCol heads a labelsCell.
func labelsCol(ctx context.Context) ui.Column {
	return ui.Col(ui.T(ctx, ui.KeyFor(ctx, "list_field.customer", "desk.tags")))
}
