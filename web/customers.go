package web

import (
	"simdesk/app/domain/customer"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/app/work/merge"
	"simdesk/views/customers"
	"simdesk/views/export"
	"simdesk/views/lists"
	"simdesk/views/ui"
)

func (s *server) customerRoutes() {
	s.get("/customers", staff.Reviewer, s.listCustomers)
	s.get("/customers/new", staff.Operator, newCustomer)
	s.post("/customers", staff.Operator, s.addCustomer)
	s.get("/customers/:id", staff.Reviewer, s.showCustomer)
	s.get("/customers/:id/edit", staff.Operator, s.onCustomer(editCustomer))
	s.post("/customers/:id/edit", staff.Operator, s.onCustomer(s.saveCustomer))
	s.post("/customers/:id/drop-alias", staff.Operator, s.onCustomer(s.dropAlias))
	s.get("/customers/:id/merge", staff.Admin, s.onCustomer(chooseMerge))
	s.post("/customers/:id/merge/preview", staff.Admin, s.onCustomer(s.previewMerge))
	s.post("/customers/:id/merge", staff.Admin, s.onCustomer(s.mergeCustomer))
	s.get("/exports/customers", staff.Operator, filteredExport("customers", find.ParseCustomerFilter, find.Customers, export.Customers))
	s.openToAgents(staff.Reviewer, "GET /customers/:id")
}

// onCustomer hands a form's handler the path's customer. The forms of one that was merged away lead to the other's page.
func (s *server) onCustomer(handle func(*request, *customer.Customer) error) handler {
	return func(c *request) error {
		id, err := c.id()
		if err != nil {
			return err
		}
		found, err := customer.ByID(c.ctx, s.DB, c.scope, id)
		if err != nil {
			return err
		}
		if found.ID != id {
			return c.redirectWithTone(customers.Path(found.ID), ui.Info, c.t("error.customer_merged", found.Name))
		}
		return handle(c, found)
	}
}

func (s *server) listCustomers(c *request) error {
	l := &customers.Listing{Form: c.form()}
	count := func(list find.WorkList) (find.Count, error) {
		return find.CountOf(c.ctx, s.DB, c.scope, find.CardFilter{List: list})
	}
	return c.submit(l.Form, customers.List(l), func() error {
		var filter find.CustomerFilter
		return store.InOrder(
			func() (err error) { l.Stock, err = count(find.Stock); return err },
			func() (err error) { l.Differing, err = count(find.Differing); return err },
			func() (err error) { filter, err = find.ParseCustomerFilter(withoutCursor(c.QueryParams())); return err },
			func() (err error) { l.Page, err = find.Customers(c.ctx, s.DB, c.scope, filter, c.page()); return err },
			func() error { return c.render(customers.List(l)) },
		)
	})
}

func (s *server) showCustomer(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	found, err := overview.OfCustomer(c.ctx, s.DB, c.scope, id)
	if err != nil {
		return err
	}
	if found.ID != id {
		return c.redirect(customers.Path(found.ID), "")
	}
	money, err := s.moneySummary(c, id)
	if err != nil {
		return err
	}
	return c.render(customers.Show(customers.Page{Customer: found, Money: money, Orders: lists.OrderTable(c.ctx, found.Orders)}))
}

func newCustomer(c *request) error { return c.render(customers.New(ui.NewForm())) }

func customerDraft(f *ui.Form) customer.Draft {
	draft := customer.Draft{Name: f.Get("name"), Prepaid: f.Bool("prepaid")}
	if f.Get("credit_limit_fen") != "" {
		draft.CreditLimitFen = new(f.Fen("credit_limit_fen"))
	}
	return draft
}

func (s *server) addCustomer(c *request) error {
	f := c.form()
	draft := customerDraft(f)
	return c.submit(f, customers.New(f), func() error {
		added, err := customer.Add(c.ctx, s.DB, c.actor(), draft)
		if err != nil {
			return err
		}
		return c.redirect(customers.Path(added.ID), c.t("customers.was_added", added.Name))
	})
}

func editCustomer(c *request, found *customer.Customer) error {
	return c.render(customers.Edit(ui.EditForm(found.Shown()), found))
}

func (s *server) saveCustomer(c *request, found *customer.Customer) error {
	f := c.form()
	draft := customerDraft(f)
	return c.submit(f, customers.Edit(f, found), func() error {
		if err := s.Engine(c.scope).ReviseCustomer(c.ctx, c.actor(), found.ID, func(stored *customer.Draft) { *stored = draft }); err != nil {
			return err
		}
		return c.redirect(customers.Path(found.ID), c.t("customers.was_saved", draft.Name))
	})
}

func (s *server) dropAlias(c *request, found *customer.Customer) error {
	alias := c.form().Get("alias")
	if err := customer.DropAlias(c.ctx, s.DB, c.actor(), found.ID, alias); err != nil {
		return err
	}
	return c.redirect(customers.Path(found.ID), c.t("customers.alias_dropped", alias))
}

func chooseMerge(c *request, from *customer.Customer) error {
	return c.render(customers.ChooseMerge(ui.NewForm(), from))
}

// withMerge has act answer the merge that a form asks for, or draws the form again if there can be none.
func (s *server) withMerge(c *request, from *customer.Customer, act func(*ui.Form, customer.Merge) error) error {
	f := c.form()
	return c.submit(f, customers.ChooseMerge(f, from), func() error {
		m, err := customer.PlanMerge(c.ctx, s.DB, from.ID, f.Get("into"))
		if err != nil {
			return err
		}
		return act(f, m)
	})
}

func (s *server) previewMerge(c *request, from *customer.Customer) error {
	return s.withMerge(c, from, func(f *ui.Form, m customer.Merge) error {
		return c.render(customers.ConfirmMerge(f.Show(m.Shown()), m))
	})
}

func (s *server) mergeCustomer(c *request, from *customer.Customer) error {
	return s.withMerge(c, from, func(f *ui.Form, planned customer.Merge) error {
		return c.submit(f, customers.ConfirmMerge(f, planned), func() error {
			m, err := merge.Start(c.ctx, s.DB, c.actor(), from.ID, f.Get("into"))
			if err != nil {
				return err
			}
			return c.redirect(customers.Path(m.Into.ID), c.t("customers.was_merged", m.From.Name, m.Into.Name))
		})
	})
}
