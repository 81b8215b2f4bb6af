package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/work/batch"
	"simdesk/views/controls"
	"simdesk/views/ui"
)

// outcomeWait is how long a control waits for the workers, so that the next page shows what it led to.
const outcomeWait = 3 * time.Second

func (s *server) sandboxRoutes() {
	if s.Sandbox == nil {
		return
	}
	s.get("/sandbox", staff.Reviewer, s.showSandbox)
	s.get("/sandbox/clock", staff.Reviewer, s.showSandboxClock)
	s.post("/sandbox/clock", staff.Support, s.moveSandboxClock)
	s.get("/sandbox/cards/:iccid", staff.Reviewer, s.showSimulatedCard)
	s.post("/sandbox/cards/:iccid", staff.Support, s.setSimulatedCard)
	s.get("/sandbox/carriers/:code", staff.Operator, s.editSimulatedFaults)
	s.post("/sandbox/carriers/:code", staff.Operator, s.setSimulatedFaults)
	s.post("/sandbox/carriers/:code/heal", staff.Operator, s.healSimulatedCarrier)
}

func (s *server) showSandbox(c *request) error {
	clock, carriers, err := s.sandboxState(c.ctx)
	if err != nil {
		return err
	}
	return c.render(controls.Sandbox(clock, carriers, ui.NewForm()))
}

func (s *server) showSandboxClock(c *request) error {
	clock, carriers, err := s.sandboxState(c.ctx)
	if err != nil {
		return err
	}
	return c.render(c.pageOr(controls.Sandbox(clock, carriers, ui.NewForm()), controls.ClockFace(clock)))
}

func (s *server) sandboxState(ctx context.Context) (clock controls.Clock, carriers []controls.Carrier, err error) {
	if clock.Time, err = sandbox.ReadTime(ctx, s.DB); err != nil {
		return clock, nil, err
	}
	remaining, err := s.Sandbox.Remaining(ctx)
	if err != nil {
		return clock, nil, err
	}
	clock.Advancing = len(remaining) > 0
	accounts, err := carrieraccount.All(ctx, s.DB)
	for _, a := range accounts {
		faults, faultsErr := s.Sandbox.Faults(ctx, a.Code)
		carriers = append(carriers, controls.Carrier{Account: a, Faults: faults})
		err = cmp.Or(err, faultsErr)
	}
	return clock, carriers, err
}

func (s *server) moveSandboxClock(c *request) error {
	clock, carriers, err := s.sandboxState(c.ctx)
	if err != nil {
		return err
	}
	f := c.form()
	to := f.Time("now", clock.Now.Location())
	return c.submit(f, controls.Sandbox(clock, carriers, f), func() (err error) {
		switch jump := f.Get("jump"); {
		case jump == controls.NextMonth:
			err = s.Sandbox.NextMonth(c.ctx)
		case slices.Contains(controls.Jumps, jump):
			by, _ := time.ParseDuration(jump) // The others are all durations.
			err = s.Sandbox.Advance(c.ctx, by)
		case to.IsZero():
			err = fault.Invalid("now", "error.required")
		default:
			err = s.Sandbox.MoveClock(c.ctx, to)
		}
		if err != nil {
			return err
		}
		return s.showOutcome(c, cmp.Or(f.Get("back"), "/sandbox"), c.t("sandbox.moved", s.DB.Clock.Now().Format("2006-01-02 15:04")))
	})
}

// showOutcome redirects once the workers have caught up, or have had a moment to.
func (s *server) showOutcome(c *request, path, message string) error {
	err := s.Sandbox.SettleWithin(c.ctx, outcomeWait)
	if _, slow := errors.AsType[*sandbox.UnsettledError](err); err != nil && !slow {
		return err
	}
	return c.redirect(path, message)
}

func (s *server) simulatedCard(c *request) (simulator.Card, error) {
	card, err := fleet.FindCard(c.ctx, s.DB, c.scope, c.Param("iccid"))
	if err != nil {
		return simulator.Card{}, err
	}
	return s.Sandbox.Card(c.ctx, card.ICCID)
}

func (s *server) showSimulatedCard(c *request) error {
	card, err := s.simulatedCard(c)
	if err != nil {
		return err
	}
	return c.render(c.pageOr(controls.CardPage(card, ui.NewForm()), controls.CardPanel(card, ui.NewForm())))
}

func (s *server) setSimulatedCard(c *request) error {
	card, err := s.simulatedCard(c)
	if err != nil {
		return err
	}
	f := c.form()
	posted := func(name string) *bool {
		if f.Get(name) == "" {
			return nil
		}
		return new(f.Bool(name))
	}
	edit := sandbox.Edit{
		RealName: posted("real_name"), Stopped: posted("stopped"), Failing: posted("failing"), Unlisted: posted("unlisted"),
		Inactive: posted("inactive"), Cancelled: posted("cancelled"), Powered: posted("powered"), Online: posted("online"),
	}
	if f.Values.Has("closing_mb") {
		edit.ClosingMB = new(f.Float("closing_mb"))
	}
	if edit == (sandbox.Edit{}) {
		edit.UsageMB = new(f.Float("usage_mb"))
	}
	return c.submit(f, controls.CardPage(card, f), func() error {
		if _, err := s.Sandbox.SetCard(c.ctx, card.ICCID, edit); err != nil {
			return err
		}
		if c.QueryParam("poll") == "later" {
			return c.redirect("/cards/"+card.ICCID, c.t("sandbox.card_set"))
		}
		poll := batch.Request{Action: batch.Poll, Params: batch.Params{Check: batch.CheckAll}, ICCIDs: []string{card.ICCID}}
		if _, err := s.Batches(c.scope).Start(c.ctx, c.actor(), c.user.Role, poll); err != nil {
			return err
		}
		return s.showOutcome(c, "/cards/"+card.ICCID, c.t("sandbox.card_polled"))
	})
}

func (s *server) simulatedCarrier(c *request) (carrier controls.Carrier, err error) {
	if carrier.Account, err = carrieraccount.Find(c.ctx, s.DB, c.Param("code")); err == nil {
		carrier.Faults, err = s.Sandbox.Faults(c.ctx, carrier.Code)
	}
	return carrier, err
}

func (s *server) editSimulatedFaults(c *request) error {
	carrier, err := s.simulatedCarrier(c)
	if err != nil {
		return err
	}
	return c.render(controls.Faults(carrier, controls.FaultsForm(carrier.Faults)))
}

func (s *server) setSimulatedFaults(c *request) error {
	carrier, err := s.simulatedCarrier(c)
	if err != nil {
		return err
	}
	f := c.form()
	faults := simulator.Faults{
		LatencyMS: int(f.Int("latency_ms")), ErrorRate: float64(f.Int("error_percent")) / 100,
		CallsPerSecond: int(f.Int("calls_per_second")), TokenLifeMS: int(f.Int("token_life_ms")),
		DayEndDelayHours: int(f.Int("day_end_delay_hours")), MissingRate: float64(f.Int("missing_percent")) / 100,
		Outage: f.Bool("outage"), Hang: f.Bool("hang"), DropReplies: f.Bool("drop_replies"),
		LateReset: f.Bool("late_reset"), UnitError: f.Bool("unit_error"),
	}
	return c.submit(f, controls.Faults(carrier, f), func() error { return s.saveSimulatedFaults(c, faults) })
}

func (s *server) healSimulatedCarrier(c *request) error {
	return s.saveSimulatedFaults(c, simulator.Faults{})
}

func (s *server) saveSimulatedFaults(c *request, faults simulator.Faults) error {
	if err := s.Sandbox.SetFaults(c.ctx, c.Param("code"), faults); err != nil {
		return err
	}
	return c.redirect("/sandbox", c.t("sandbox.faults_saved", c.Param("code")))
}
