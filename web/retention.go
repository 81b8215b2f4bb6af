package web

import (
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/work/retention"
	"simdesk/views/cleanup"
	"simdesk/views/ui"
)

func (s *server) retentionRoutes() {
	s.get("/retention", staff.Admin, s.showRetention)
	s.post("/retention", staff.Admin, s.saveRetention)
	s.get("/retention/runs", staff.Admin, s.listCleanUps)
	s.get("/retention/start", staff.Admin, s.askToCleanUp)
	s.post("/retention/start", staff.Admin, s.startCleanUp)
}

func (s *server) retentionPage(c *request) (page *cleanup.Page, err error) {
	page = new(cleanup.Page)
	if page.Policy, err = retention.Load(c.ctx, s.DB); err != nil {
		return nil, err
	}
	// The runs come first, so that the preview beside a finished run is of the time after it.
	if page.Runs, err = retention.Runs(c.ctx, s.DB, c.page()); err != nil {
		return nil, err
	}
	page.Form = ui.EditForm(page.Policy.Shown())
	page.Preview, err = retention.Preview(c.ctx, s.DB, page.Policy)
	return page, err
}

func (s *server) showRetention(c *request) error {
	page, err := s.retentionPage(c)
	if err != nil {
		return err
	}
	return c.render(c.pageOr(cleanup.Retention(page), cleanup.Preview(page)))
}

// saveRetention serves the form's three buttons: save, preview, and clean up now.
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
		if !f.Bool("preview") && !f.Bool("run") {
			if err := retention.Save(c.ctx, s.DB, c.actor(), policy); err != nil {
				return err
			}
			return c.redirect("/retention", c.t("retention.saved"))
		}
		if err := shown.Check(c.ctx, page.Policy.Shown()); err != nil {
			return err
		}
		preview, err := retention.Preview(c.ctx, s.DB, policy)
		if err != nil {
			return err
		}
		page.Preview = preview
		page.Unsaved = len(shown.Diff(page.Policy.Shown(), policy.Shown())) > 0
		switch {
		case f.Bool("preview"):
			return c.render(cleanup.Retention(page))
		case page.Unsaved:
			return fault.Conflict("error.save_before_clean_up")
		default:
			return c.redirect("/retention/start", "")
		}
	})
}

func (s *server) listCleanUps(c *request) error {
	runs, err := retention.Runs(c.ctx, s.DB, c.page())
	if err != nil {
		return err
	}
	return c.render(cleanup.Runs(runs))
}

func (s *server) askToCleanUp(c *request) error {
	page, err := s.retentionPage(c)
	if err != nil {
		return err
	}
	return c.render(cleanup.Start(page, ui.NewForm().Show(page.Policy.CutOffsShown(c.frame.Now))))
}

func (s *server) startCleanUp(c *request) error {
	page, err := s.retentionPage(c)
	if err != nil {
		return err
	}
	f := c.form()
	return c.submit(f, cleanup.Start(page, f), func() error {
		if err := retention.Start(c.ctx, s.DB, c.actor()); err != nil {
			return err
		}
		return c.redirect("/retention", c.t("retention.started"))
	})
}
