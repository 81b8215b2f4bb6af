package web

import (
	"context"
	"maps"
	"net/url"

	"github.com/a-h/templ"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/views/lists"
	"simdesk/views/ui"
)

func (s *server) listRoutes() {
	s.get("/", staff.Reviewer, s.showWorkLists)
	s.get("/search", staff.Reviewer, s.search)
	s.get("/cards", staff.Reviewer, s.listCards)
	s.get("/cards/new", staff.Support, s.newCard)
	s.post("/cards", staff.Support, s.addCard)
	s.get("/devices", staff.Reviewer, s.listDevices)
	s.get("/orders", staff.Reviewer, s.listOrders)
	s.get("/orders/:no", staff.Reviewer, s.showOrder)
	s.get("/alerts", staff.Reviewer, s.listAlerts)
	s.post("/alerts/acknowledge", staff.Support, s.acknowledgeTicked)
	s.post("/alerts/:id/acknowledge", staff.Support, s.acknowledgeOne)
	s.get("/operations", staff.Reviewer, s.listOperations)
}

// showList fills a listing with the page that the address asks for, and draws the view of it.
func showList[Filter find.Filter, Row any](
	c *request, listing *lists.Listing[Row], view templ.Component,
	parse func(url.Values) (Filter, error),
	fetch func(context.Context, *store.DB, customer.Scope, Filter, store.PageRequest) (store.Page[Row], error),
) error {
	listing.Scope = c.scope
	listing.Form = c.form()
	return c.submit(listing.Form, view, func() error {
		query := maps.Clone(listing.Form.Values)
		query.Del("cursor")
		filter, err := parse(query)
		if err != nil {
			return err
		}
		listing.Filter = filter.Values()
		if listing.Page, err = fetch(c.ctx, c.server.DB, c.scope, filter, c.page()); err != nil {
			return err
		}
		if listing.Count, err = find.CountWithPage(c.ctx, c.server.DB, c.scope, filter, c.page(), listing.Page); err != nil {
			return err
		}
		return c.render(view)
	})
}

// catalogueOf returns the packages that the user may know of, at the prices that it pays.
func (s *server) catalogueOf(c *request) ([]*catalog.Package, error) {
	all, err := catalog.All(c.ctx, s.DB)
	if err != nil {
		return nil, err
	}
	return billing.AsSeenBy(c.ctx, s.DB, c.scope, all...)
}

func (s *server) listCards(c *request) error {
	list := new(lists.CardList)
	err := store.InOrder(
		func() (err error) { list.Accounts, err = carrieraccount.All(c.ctx, s.DB); return err },
		func() (err error) { list.Catalogue, err = s.catalogueOf(c); return err },
		func() (err error) { list.ActivityAsOf, err = find.ActivityAsOf(c.ctx, s.DB); return err },
	)
	if err != nil {
		return err
	}
	return showList(c, &list.Listing, lists.Cards(list), find.ParseCardFilter, find.Cards)
}

func (s *server) listDevices(c *request) error {
	listing := new(lists.Listing[*find.Device])
	return showList(c, listing, lists.Devices(listing), find.ParseDeviceFilter, find.Devices)
}

func (s *server) listOrders(c *request) error {
	catalogue, err := s.catalogueOf(c)
	if err != nil {
		return err
	}
	listing := new(lists.Listing[*find.Order])
	return showList(c, listing, lists.Orders(listing, catalogue), find.ParseOrderFilter, find.Orders)
}

func (s *server) showOrder(c *request) error {
	order, err := find.OrderNumbered(c.ctx, s.DB, c.scope, c.Param("no"))
	if err != nil {
		return err
	}
	holder, u, err := overview.OfUsage(c.ctx, s.DB, c.scope, order.UsageID)
	if passedOn := fault.As(err) != nil; passedOn {
		return c.render(lists.Order(order, nil))
	} else if err != nil {
		return err
	}
	order.Usage = u
	return c.render(lists.Order(order, holder))
}

func (s *server) listAlerts(c *request) error {
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	listing := new(lists.Listing[*find.Alert])
	return showList(c, listing, lists.Alerts(listing, accounts), find.ParseAlertFilter, find.Alerts)
}

func (s *server) acknowledgeOne(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	return s.acknowledge(c, id)
}

func (s *server) acknowledgeTicked(c *request) error {
	var ids []int64
	for _, text := range c.form().Values["id"] {
		f := ui.NewForm().Set("id", text)
		if ids = append(ids, f.Int("id")); f.Err() != nil {
			return f.Err()
		}
	}
	return s.acknowledge(c, ids...)
}

// acknowledge goes back to the page that the person was on.
func (s *server) acknowledge(c *request, ids ...int64) error {
	page := c.pageURL().RequestURI()
	if len(ids) == 0 {
		return c.redirectWithTone(page, ui.Warning, c.t("outcome.no_alert_ticked"))
	}
	acknowledged, err := alert.Acknowledge(c.ctx, s.DB, c.actor(), ids...)
	switch {
	case err != nil:
		return err
	case acknowledged == 0:
		return c.redirectWithTone(page, ui.Info, c.t("outcome.acknowledged_before", len(ids)))
	default:
		return c.redirect(page, c.t("lists.acknowledged", acknowledged))
	}
}

func (s *server) listOperations(c *request) error {
	actors, err := find.Actors(c.ctx, s.DB, c.scope)
	if err != nil {
		return err
	}
	listing := new(lists.Listing[*find.Operation])
	return showList(c, listing, lists.Operations(listing, actors), find.ParseOperationFilter, find.Operations)
}
