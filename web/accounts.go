package web

import (
	"cmp"
	"context"

	"github.com/labstack/echo/v4"

	"simdesk/app/carrier"
	"simdesk/app/carrier/adapters"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/commission"
	"simdesk/app/domain/figurepass"
	"simdesk/app/domain/staff"
	"simdesk/app/query/find"
	"simdesk/app/query/stats"
	"simdesk/app/work/pollcontrol"
	"simdesk/views/accounts"
	"simdesk/views/ui"
)

func (s *server) accountRoutes() {
	s.get("/accounts", staff.Reviewer, s.listAccounts)
	s.get(accounts.NewPath, staff.Admin, s.newAccount)
	s.post("/accounts", staff.Admin, s.addAccount)
	s.get("/accounts/:code", staff.Reviewer, s.showAccount)
	s.get("/accounts/:code/edit", staff.Admin, s.editAccount)
	s.post("/accounts/:code/edit", staff.Admin, s.saveAccount)
	s.post("/accounts/:code/test", staff.Admin, s.onAccount(s.testAccount))
	s.post("/accounts/:code/enforce", staff.Operator, s.enforce)
	s.post("/accounts/:code/observe", staff.Operator, s.onAccount(s.observe))
	s.post("/accounts/:code/budget", staff.Operator, s.onAccount(s.setBudget))
	s.post("/accounts/:code/pause", staff.Operator, s.onAccount(s.pauseAccount(true)))
	s.post("/accounts/:code/continue", staff.Operator, s.onAccount(s.pauseAccount(false)))
	s.banner(s.observingBanners)
}

func (s *server) observingBanners(ctx context.Context) ([]ui.Banner, error) {
	all, err := carrieraccount.All(ctx, s.DB)
	return accounts.Banners(ctx, all), err
}

// accountAt reads the account that the path names.
func (s *server) accountAt(c *request) (*carrieraccount.Account, error) {
	return carrieraccount.Get(c.ctx, s.DB, c.Param("code"))
}

func (s *server) listAccounts(c *request) error {
	snapshot, err := stats.Take(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(accounts.List(snapshot.Accounts))
}

func (s *server) accountPage(c *request) (page accounts.Page, err error) {
	if page.Account, err = s.accountAt(c); err != nil {
		return page, err
	}
	snapshot, err := stats.Take(c.ctx, s.DB)
	if err != nil {
		return page, err
	}
	page.Figures = snapshot.Account(page.Code)
	if page.Passes, err = figurepass.LoadStatus(c.ctx, s.DB, page.Account); err != nil {
		return page, err
	}
	if page.Abilities, err = commission.Records(c.ctx, s.DB, page.Account); err != nil {
		return page, err
	}
	if page.Checks, err = commission.Checks(c.ctx, s.DB, page.ID); err != nil {
		return page, err
	}
	page.Budget = ui.EditForm(page.BudgetShown())
	page.Buttons = ui.NewForm()
	if page.Enforcing {
		return page, nil
	}
	if page.Waiting, err = carrieraccount.WaitingStops(c.ctx, s.DB, page.ID); err != nil {
		return page, err
	}
	page.Activations, err = find.CountCards(c.ctx, s.DB, c.scope, find.CardFilter{Account: page.Code, List: find.PaidInactive}, find.CountCap)
	return page, err
}

func (s *server) showAccount(c *request) error {
	page, err := s.accountPage(c)
	if err != nil {
		return err
	}
	return c.render(accounts.Show(page))
}

// accountAction is done from an account's page, and returns what to say of it.
type accountAction func(*request, accounts.Page) (message string, err error)

// onAccount shows a refusal on the account's page, with its figures as they now are.
func (s *server) onAccount(act accountAction) handler {
	return func(c *request) error {
		page, err := s.accountPage(c)
		if err != nil {
			return err
		}
		f := page.Buttons
		if c.form().Values.Has("calls_per_second") {
			f = page.Budget
		}
		f.Values = c.form().Values
		return c.submit(f, accounts.Show(page), func() error {
			message, err := act(c, page)
			if err != nil {
				return err
			}
			return c.redirect(accounts.Path(page.Code), message)
		})
	}
}

func (s *server) testAccount(c *request, page accounts.Page) (string, error) {
	return c.t("accounts.test_passed"), s.Poller.TestAccount(c.ctx, page.Code)
}

func (s *server) enforce(c *request) error {
	a, err := s.accountAt(c)
	if err != nil {
		return err
	}
	if err := carrieraccount.Enforce(c.ctx, s.DB, c.actor(), a.Code); err != nil {
		return err
	}
	return c.redirect(accounts.Path(a.Code), c.t("accounts.now_enforcing", a.Name))
}

func (s *server) observe(c *request, page accounts.Page) (string, error) {
	return c.t("accounts.now_observing", page.Name), carrieraccount.Observe(c.ctx, s.DB, c.actor(), page.Code)
}

func (s *server) setBudget(c *request, page accounts.Page) (string, error) {
	f := c.form()
	callsPerSecond := f.Int("calls_per_second")
	if err := f.Err(); err != nil {
		return "", err
	}
	return c.t("polling.saved"), pollcontrol.SetBudget(c.ctx, s.DB, c.actor(), page.Code, callsPerSecond)
}

func (s *server) pauseAccount(paused bool) accountAction {
	return func(c *request, page accounts.Page) (string, error) {
		return pauseMessage(c, paused), pollcontrol.PauseAccount(c.ctx, s.DB, c.actor(), page.Code, paused)
	}
}

func (s *server) newAccountEditor(adapterName string) (accounts.Editor, error) {
	adapter, known := adapters.Named(cmp.Or(adapterName, adapters.All()[0].Name))
	if !known {
		return accounts.Editor{}, echo.ErrNotFound
	}
	return accounts.Editor{Adapter: adapter, Sandbox: s.Accounts.Simulator != ""}, nil
}

func (s *server) newAccount(c *request) error {
	editor, err := s.newAccountEditor(c.QueryParam("adapter"))
	if err != nil {
		return err
	}
	f := ui.NewForm().Fill(carrieraccount.Defaults(editor.Adapter).Shown()).Set("adapter", editor.Adapter.Name)
	return c.render(accounts.New(editor, f))
}

func (s *server) addAccount(c *request) error {
	f := c.form()
	editor, err := s.newAccountEditor(f.Get("adapter"))
	if err != nil {
		return err
	}
	draft := c.readAccount(f)
	return c.submit(f, accounts.New(editor, f), func() error {
		added, err := s.Accounts.Add(c.ctx, c.actor(), draft)
		if err != nil {
			return err
		}
		return c.redirect(accounts.Path(added.Code), c.t("accounts.added", added.Name))
	})
}

func (s *server) editorOf(a *carrieraccount.Account) accounts.Editor {
	return accounts.Editor{Adapter: a.Protocol(), Existing: a, Sandbox: s.Accounts.Simulator != ""}
}

func (s *server) editAccount(c *request) error {
	a, err := s.accountAt(c)
	if err != nil {
		return err
	}
	return c.render(accounts.Edit(s.editorOf(a), ui.EditForm(a.Shown())))
}

func (s *server) saveAccount(c *request) error {
	a, err := s.accountAt(c)
	if err != nil {
		return err
	}
	f := c.form().Set("code", a.Code)
	draft := c.readAccount(f)
	return c.submit(f, accounts.Edit(s.editorOf(a), f), func() error {
		if err := s.Accounts.Edit(c.ctx, c.actor(), draft); err != nil {
			return err
		}
		return c.redirect(accounts.Path(a.Code), c.t("polling.saved"))
	})
}

func (c *request) readAccount(f *ui.Form) carrieraccount.Draft {
	take := func(field carrier.CredentialField) string {
		return c.takeSecret(f, c.Request().URL.Path, string(field))
	}
	return carrieraccount.Draft{
		Code: f.Get("code"), Name: f.Get("name"), Adapter: f.Get("adapter"), BaseURL: f.Get("base_url"),
		Credentials:   carrier.Credentials{AppID: take(carrier.FieldAppID), Secret: take(carrier.FieldSecret), Tenant: take(carrier.FieldTenant)},
		CycleStartDay: f.Int("cycle_start_day"), CycleZone: f.Get("cycle_zone"), CallsPerSecond: f.Int("calls_per_second"),
		LagSeconds: f.Seconds("lag_seconds"), CoolDownSeconds: f.Seconds("cool_down_seconds"), GraceSeconds: f.Seconds("grace_seconds"),
		StockLimitMB: *cmp.Or(f.OptionalFloat("stock_limit_mb"), new(float64)),
	}
}
