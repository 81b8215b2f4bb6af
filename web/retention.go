package web

import (
	"strconv"

	"simdesk/app/domain/staff"
	"simdesk/app/work/retention"
	"simdesk/views/cleanup"
	"simdesk/views/ui"
)

func (s *server) retentionRoutes() {
	s.get("/retention", staff.Admin, s.showRetention)
	s.post("/retention", staff.Admin, s.saveRetention)
	s.get("/retention/runs", staff.Admin, s.listCleanUps)
	s.post("/retention/runs", staff.Admin, s.startCleanUp)
}

func (s *server) retentionPage(c *request) (*cleanup.Page, error) {
	policy, err := retention.Load(c.ctx, s.DB)
	if err != nil {
		return nil, err
	}
	f := ui.NewForm().Set("nightly", strconv.FormatBool(policy.Nightly)).Set("hour", strconv.FormatInt(policy.Hour, 10))
	for _, kind := range retention.Kinds {
		f.Set(kind.Field(), strconv.FormatInt(*policy.Days(kind), 10))
	}
	page := &cleanup.Page{Form: f}
	if page.Preview, err = retention.Preview(c.ctx, s.DB, policy); err != nil {
		return nil, err
	}
	page.Runs, err = retention.Runs(c.ctx, s.DB, c.page())
	return page, err
}

func (s *server) showRetention(c *request) error {
	page, err := s.retentionPage(c)
	if err != nil {
		return err
	}
	return c.render(cleanup.Retention(page))
}

func (s *server) saveRetention(c *request) error {
	page, err := s.retentionPage(c)
	if err != nil {
		return err
	}
	f := c.form()
	policy := new(retention.Policy)
	for _, kind := range retention.Kinds {
		*policy.Days(kind) = f.Int(kind.Field())
	}
	policy.Nightly = f.Bool("nightly")
	policy.Hour = f.Int("hour")
	page.Form = f
	return c.submit(f, cleanup.Retention(page), func() error {
		if f.Bool("preview") {
			preview, err := retention.Preview(c.ctx, s.DB, policy)
			if err != nil {
				return err
			}
			page.Preview = preview
			page.Unsaved = true
			return c.render(cleanup.Retention(page))
		}
		if err := retention.Save(c.ctx, s.DB, c.actor(), policy); err != nil {
			return err
		}
		return c.redirect("/retention", c.t("retention.saved"))
	})
}

func (s *server) listCleanUps(c *request) error {
	runs, err := retention.Runs(c.ctx, s.DB, c.page())
	if err != nil {
		return err
	}
	return c.render(cleanup.Runs(runs))
}

func (s *server) startCleanUp(c *request) error {
	if err := retention.Start(c.ctx, s.DB, c.actor()); err != nil {
		return err
	}
	return c.redirect("/retention", c.t("retention.started"))
}
