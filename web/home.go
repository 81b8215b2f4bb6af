package web

import (
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/report"
	"simdesk/views/customers"
	"simdesk/views/history"
	"simdesk/views/lists"
)

// homeAlerts is how many open alerts the home page shows.
const homeAlerts = 5

func (s *server) showWorkLists(c *request) error {
	if c.user.IsAgent() {
		return s.showAgentHome(c)
	}
	cards, err := fleet.Counts(c.ctx, s.DB)
	if err != nil {
		return err
	}
	if len(cards) == 0 {
		return s.showFirstRun(c)
	}
	desk, err := s.loadDesk(c)
	if err != nil {
		return err
	}
	if desk.Business, err = s.loadBusiness(c); err != nil {
		return err
	}
	return c.render(c.pageOr(lists.Home(desk), lists.WorkLists(desk)))
}

func (s *server) loadBusiness(c *request) (business lists.Business, err error) {
	if business.Sales, err = report.MonthSales(c.ctx, s.DB, clock.Month(s.DB.Clock.Now(), 0)); err != nil {
		return business, err
	}
	if business.LowBalances, err = find.CountLowBalances(c.ctx, s.DB, c.scope); err != nil {
		return business, err
	}
	business.Groups, err = find.CountGroups(c.ctx, s.DB, c.scope)
	return business, err
}

// loadDesk reads what staff's and agents' home pages have in common.
func (s *server) loadDesk(c *request) (desk lists.Desk, err error) {
	if desk.Counts, err = find.CountWorkLists(c.ctx, s.DB, c.scope); err != nil {
		return desk, err
	}
	if desk.Pools, err = find.CountPoolLists(c.ctx, s.DB, c.scope); err != nil {
		return desk, err
	}
	alerts, err := find.Alerts(c.ctx, s.DB, c.scope, find.AlertFilter{Open: true}, store.PageRequest{Size: homeAlerts})
	desk.Alerts = alerts.Items
	return desk, err
}

func (s *server) showFirstRun(c *request) error {
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	catalogue, err := catalog.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(lists.FirstRun(len(accounts) > 0, len(catalogue) > 0))
}

// search opens a single match, and lists any other number of them.
func (s *server) search(c *request) error {
	f := c.form()
	found := new(find.Results)
	view := lists.Search(f, found)
	if f.Get("q") == "" {
		return c.render(view)
	}
	return c.submit(f, view, func() (err error) {
		switch *found, err = find.Search(c.ctx, s.DB, c.scope, f.Get("q")); {
		case err != nil:
			return err
		case found.Len() == 0 && len(found.Customers.Items) == 1:
			return c.redirect(customers.Path(found.Customers.Items[0].ID), "")
		case found.Len() != 1, len(found.Customers.Items) > 0:
			return c.render(view)
		case len(found.Cards.Items) == 1:
			return c.redirect(history.SubjectURL(find.Subject{ICCID: found.Cards.Items[0].ICCID}), "")
		case len(found.Devices.Items) == 1:
			return c.redirect(history.SubjectURL(find.Subject{DeviceNo: found.Devices.Items[0].DeviceNo}), "")
		case len(found.Pools.Items) == 1:
			return c.redirect(history.SubjectURL(find.Subject{PoolNo: found.Pools.Items[0].PoolNo}), "")
		default:
			return c.redirect("/orders/"+found.Orders[0].OrderNo, "")
		}
	})
}
