package web

import (
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/settings"
	"simdesk/app/domain/staff"
	"simdesk/app/query/stats"
	"simdesk/app/work/pollcontrol"
	"simdesk/views/polling"
	"simdesk/views/ui"
)

func (s *server) pollingRoutes() {
	s.get("/polling", staff.Reviewer, s.listPolicies)
	s.get("/polling/policies/new", staff.Operator, s.policyForm)
	s.get("/polling/policies/:id", staff.Operator, s.policyForm)
	s.post("/polling/policies", staff.Operator, s.savePolicy)
	s.post("/polling/policies/:id", staff.Operator, s.savePolicy)
	s.post("/polling/policies/:id/move", staff.Operator, s.movePolicy)
	s.post("/polling/policies/:id/delete", staff.Operator, s.deletePolicy)
	s.get("/polling/limits", staff.Reviewer, s.showLimits)
	s.post("/polling/limits", staff.Operator, s.setConcurrency)
	s.post("/polling/kinds/:kind/pause", staff.Operator, s.pauseKind(true))
	s.post("/polling/kinds/:kind/continue", staff.Operator, s.pauseKind(false))
	s.get("/polling/calls", staff.Reviewer, s.listCalls)
	s.get("/polling/settings", staff.Reviewer, s.showSettings)
	s.post("/polling/settings", staff.Operator, s.saveSettings)
}

func (s *server) listPolicies(c *request) error {
	plan, err := pollcontrol.LoadPlan(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(polling.Policies(plan))
}

// policyPage has an id of zero for a policy that is new.
func (s *server) policyPage(c *request) (page polling.PolicyPage, err error) {
	if c.Param("id") != "" {
		if page.ID, err = c.id(); err != nil {
			return page, err
		}
	}
	page.Accounts, err = carrieraccount.All(c.ctx, s.DB)
	return page, err
}

func (s *server) policyForm(c *request) error {
	page, err := s.policyPage(c)
	if err != nil {
		return err
	}
	d, err := pollcontrol.DraftOf(c.ctx, s.DB, page.ID)
	if err != nil {
		return err
	}
	f := ui.NewForm().Fill(d.Shown())
	if page.ID != 0 {
		f.Show(d.Shown())
	}
	return c.render(polling.Policy(page, f))
}

func (s *server) savePolicy(c *request) error {
	page, err := s.policyPage(c)
	if err != nil {
		return err
	}
	f := c.form()
	draft := pollcontrol.PolicyDraft{
		Name: f.Get("name"), AccountCode: f.Get("carrier_account"), State: hold.State(f.Get("state")),
		UsageMinutes: f.Minutes("usage_minutes"), StatusMinutes: f.Minutes("status_minutes"), RealNameMinutes: f.Minutes("real_name_minutes"),
	}
	return c.submit(f, polling.Policy(page, f), func() (err error) {
		if page.ID == 0 {
			err = pollcontrol.AddPolicy(c.ctx, s.DB, c.actor(), draft)
		} else {
			err = pollcontrol.EditPolicy(c.ctx, s.DB, c.actor(), page.ID, draft)
		}
		if err != nil {
			return err
		}
		return c.redirect("/polling", c.t("polling.policy_saved", draft.Name))
	})
}

func (s *server) movePolicy(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	if err := pollcontrol.MovePolicy(c.ctx, s.DB, c.actor(), id, c.form().Int("position")); err != nil {
		return err
	}
	return c.redirect("/polling", c.t("polling.policy_moved"))
}

func (s *server) deletePolicy(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	if err := pollcontrol.DeletePolicy(c.ctx, s.DB, c.actor(), id); err != nil {
		return err
	}
	return c.redirect("/polling", c.t("polling.policy_deleted"))
}

func (s *server) showLimits(c *request) error {
	snapshot, err := stats.Take(c.ctx, s.DB)
	if err != nil {
		return err
	}
	limits, err := pollcontrol.ConcurrencyShown(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(polling.Limits(snapshot, ui.EditForm(limits)))
}

func (s *server) setConcurrency(c *request) error {
	snapshot, err := stats.Take(c.ctx, s.DB)
	if err != nil {
		return err
	}
	f := c.form()
	wanted := make(map[schedule.Kind]int64)
	for _, kind := range schedule.Kinds {
		wanted[kind] = f.Int(pollcontrol.SlotsField(kind))
	}
	return c.submit(f, polling.Limits(snapshot, f), func() error {
		if err := pollcontrol.SetConcurrency(c.ctx, s.DB, c.actor(), wanted); err != nil {
			return err
		}
		return c.redirect("/polling/limits", c.t("polling.saved"))
	})
}

func (s *server) pauseKind(paused bool) handler {
	return func(c *request) error {
		if err := pollcontrol.PauseKind(c.ctx, s.DB, c.actor(), stats.Kind(c.Param("kind")), paused); err != nil {
			return err
		}
		return c.redirect("/polling/limits", pauseMessage(c, paused))
	}
}

func pauseMessage(c *request, paused bool) string {
	if paused {
		return c.t("polling.was_paused")
	}
	return c.t("polling.was_continued")
}

func (s *server) showSettings(c *request) error {
	rules, err := settings.Load(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(polling.Settings(ui.EditForm(rules.Shown())))
}

func (s *server) saveSettings(c *request) error {
	f := c.form()
	rules := settings.Settings{
		WarningPercent: f.Int("warning_percent"), SafetySeconds: f.Seconds("safety_seconds"),
		BrakeWindow: f.Int("brake_window"), BrakeTrips: f.Int("brake_trips"),
		BrakeLapsePercent: f.Int("brake_lapse_percent"), BrakeLapseCards: f.Int("brake_lapse_cards"),
	}
	return c.submit(f, polling.Settings(f), func() error {
		if err := settings.Save(c.ctx, s.DB, c.actor(), rules); err != nil {
			return err
		}
		return c.redirect("/polling/settings", c.t("polling.saved"))
	})
}
