package web

import (
	"slices"
	"strconv"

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
	f := ui.NewForm().Set("enabled", strconv.FormatBool(rule.Enabled)).Set("severity", string(rule.Severity)).
		Set("threshold", strconv.FormatInt(rule.Threshold, 10)).
		Set("duration_minutes", strconv.FormatInt(rule.DurationMinutes, 10)).
		Set("quiet_minutes", strconv.FormatInt(rule.QuietMinutes, 10))
	for _, route := range setup.routes {
		if route.Kind == rule.Kind {
			f.Values.Add("channels", strconv.FormatInt(route.ChannelID, 10))
		}
	}
	return c.render(alerting.Rule(rule, setup.channels, f))
}

func (s *server) saveAlertRule(c *request) error {
	setup, err := s.loadAlertSetup(c)
	if err != nil {
		return err
	}
	f := c.form()
	kind := alert.Kind(c.Param("kind"))
	rule := alert.Rule{Kind: kind, Enabled: f.Bool("enabled"), Severity: alert.Severity(f.Get("severity"))}
	if kind.Metric().Unit != "" {
		rule.Threshold = f.Int("threshold")
	}
	rule.DurationMinutes = f.Int("duration_minutes")
	rule.QuietMinutes = f.Int("quiet_minutes")
	var channelIDs []int64
	for _, channel := range setup.channels {
		if slices.Contains(f.Values["channels"], strconv.FormatInt(channel.ID, 10)) {
			channelIDs = append(channelIDs, channel.ID)
		}
	}
	return c.submit(f, alerting.Rule(setup.rules[kind], setup.channels, f), func() error {
		if err := alert.SaveRule(c.ctx, s.DB, c.actor(), rule, channelIDs); err != nil {
			return err
		}
		return c.redirect("/alert-rules", c.t("alert_rules.saved", c.t("alert."+string(kind))))
	})
}
