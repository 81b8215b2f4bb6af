package web

import (
	"slices"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/staff"
	"simdesk/views/alerting"
	"simdesk/views/ui"
)

func (s *server) alertRuleRoutes() {
	s.get("/alert-rules", staff.Reviewer, s.listAlertRules)
	s.get("/alert-rules/:kind", staff.Operator, s.showAlertRule)
	s.post("/alert-rules/:kind", staff.Operator, s.saveAlertRule)
}

// alertSetup is the rules, the channels, and which hears of which.
type alertSetup struct {
	rules    alert.Rules
	routes   []alert.Route
	channels []alertchannel.Status
}

func (s *server) loadAlertSetup(c *request) (setup alertSetup, err error) {
	if setup.rules, err = alert.LoadRules(c.ctx, s.DB); err != nil {
		return setup, err
	}
	if kind := c.Param("kind"); kind != "" && setup.rules[alert.Kind(kind)].Kind == "" {
		return setup, echo.ErrNotFound
	}
	if setup.routes, err = alert.Routes(c.ctx, s.DB); err != nil {
		return setup, err
	}
	setup.channels, err = alertchannel.Statuses(c.ctx, s.DB)
	return setup, err
}

// idsOf gives zero for a channel that has been deleted or renamed, which SaveRule refuses.
func (setup alertSetup) idsOf(channelNames []string) []int64 {
	ids := make([]int64, len(channelNames))
	for _, channel := range setup.channels {
		if i := slices.Index(channelNames, channel.Name); i >= 0 {
			ids[i] = channel.ID
		}
	}
	return ids
}

func (s *server) listAlertRules(c *request) error {
	setup, err := s.loadAlertSetup(c)
	if err != nil {
		return err
	}
	return c.render(alerting.Rules(setup.rules, setup.routes, setup.channels))
}

func (s *server) showAlertRule(c *request) error {
	setup, err := s.loadAlertSetup(c)
	if err != nil {
		return err
	}
	rule := setup.rules[alert.Kind(c.Param("kind"))]
	values, err := alert.RuleShown(c.ctx, s.DB, rule.Kind)
	if err != nil {
		return err
	}
	return c.render(alerting.Rule(rule, setup.channels, ui.EditForm(values)))
}

func (s *server) saveAlertRule(c *request) error {
	setup, err := s.loadAlertSetup(c)
	if err != nil {
		return err
	}
	f := c.form()
	kind := alert.Kind(c.Param("kind"))
	rule := alert.Rule{Kind: kind, Enabled: f.Bool("enabled"), Severity: alert.Severity(f.Get("severity"))}
	if unit := kind.Metric().Unit; unit == alert.Seconds {
		rule.Threshold = f.Seconds("threshold")
	} else if unit != "" {
		rule.Threshold = f.Int("threshold")
	}
	rule.DurationMinutes = f.Minutes("duration_minutes")
	rule.QuietMinutes = f.Minutes("quiet_minutes")
	channelIDs := setup.idsOf(f.Values["channels"])
	return c.submit(f, alerting.Rule(setup.rules[kind], setup.channels, f), func() error {
		if err := alert.SaveRule(c.ctx, s.DB, c.actor(), rule, channelIDs); err != nil {
			return err
		}
		return c.redirect("/alert-rules", c.t("alert_rules.saved", c.t("alert."+string(kind))))
	})
}
