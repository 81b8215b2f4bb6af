package web_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

func TestOperatorEditsPolicies(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.AddCards("mobile", 3)
	operator := site.As(staff.Operator)
	save := func(path, name, usageMinutes string) *webtest.Reply {
		return operator.Post(path, "name", name, "carrier_account", "mobile", "usage_minutes", usageMinutes, "status_minutes", "1440", "real_name_minutes", "1440")
	}
	assert.Equal(t, "hours", operator.Get("/polling/policies/new").Text("[name=usage_minutes_unit] [selected]"))
	refused := save("/polling/policies", "fast", "0")
	assert.Equal(t, "Enter a length of time from 1 min to 90 days.", refused.FieldError("usage_minutes"))
	assert.Equal(t, "fast", refused.Value("name"))

	save("/polling/policies", "fast", "10")
	page := save("/polling/policies", "slow", "120").Follow()
	assert.Equal(t, "3 0 0", page.Text("tbody td:nth-child(2)"))
	page = operator.Post("/polling/policies/2/move", "position", "1").Follow()
	assert.Equal(t, "2 h Sooner near the limit, and 2 h at the most 10 min 1 h", page.Text("tbody td:nth-child(3)"))
	assert.Equal(t, "mobile", operator.Get("/polling/policies/2").Text("[name=carrier_account] [selected]"))

	save("/polling/policies/2", "slow", "1")
	site.Exec("insert into card_counts values (1, 'running', 597)")
	operator.Post("/accounts/mobile/budget", "calls_per_second", "1")
	assert.Contains(t, operator.Get("/polling").Text("tbody tr:first-child"), "mobile: really 10 min")
	assert.Equal(t, "600 0", operator.Post("/polling/policies/2/delete").Follow().Text("tbody td:nth-child(2)"))
	assert.Zero(t, site.As(staff.Reviewer).Get("/polling").Find("main button").Length())
}

func TestOperatorPausesAndLimitsAKind(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	card := site.AddCard()
	operator := site.As(staff.Operator)
	limit := func(usage string) *webtest.Reply {
		return operator.Post("/polling/limits", "usage_slots", usage, "status_slots", "30", "real_name_slots", "30", "command_slots", "30")
	}
	assert.NotEmpty(t, limit("1001").FieldError("usage_slots"))
	assert.Equal(t, "7", limit("7").Follow().Value("usage_slots"))

	assert.Contains(t, operator.Post("/polling/kinds/usage/pause").Follow().Text("#kind-usage"), "Paused")
	site.Wait(90 * time.Minute)
	assert.Contains(t, operator.Get("/dashboard").Text("#health"), "Usage checks are paused")
	assert.Equal(t, card+" mobile Usage Routine 30 min ago 0 —", operator.Get("/polling/calls?show=kept_back").Text("tbody td"))

	operator.Post("/polling/kinds/usage/continue")
	site.Settle()
	assert.Contains(t, operator.Get("/polling/calls?show=kept_back").Text("main"), "No such call is waiting.")
	for _, class := range schedule.Classes {
		assert.Empty(t, i18n.Undefined("polling.class.", strconv.Itoa(int(class))))
	}
}

func TestOperatorEditsSettings(t *testing.T) {
	t.Parallel()
	operator := webtest.New(t).As(staff.Operator)
	save := func(trips string) *webtest.Reply {
		return operator.Post("/polling/settings", "warning_percent", "90", "safety_seconds", "60",
			"brake_window", "200", "brake_trips", trips, "brake_lapse_percent", "20", "brake_lapse_cards", "1,000")
	}
	assert.Equal(t, "Enter a number from 1 to 200.", save("201").FieldError("brake_trips"))
	assert.Equal(t, "90", save("50").Follow().Value("warning_percent"))
}
