package web

import (
	"net/http"
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/app/work/batch"
	"simdesk/views/desk"
	"simdesk/views/history"
	"simdesk/views/ui"
)

// promptAction carries out what a prompt asked about.
type promptAction func(c *request, subject overview.Subject, f *ui.Form) error

func (s *server) promptRoutes() {
	for prompt, act := range map[desk.Prompt]promptAction{
		desk.Stop:         s.onCard(func(f *ui.Form, _ time.Time) engine.Action { return engine.Stop(f.Get("reason")) }),
		desk.Resume:       s.onCard(func(f *ui.Form, until time.Time) engine.Action { return engine.Resume(f.Get("reason"), until) }),
		desk.Exempt:       s.onCard(func(f *ui.Form, until time.Time) engine.Action { return engine.Exempt(f.Get("reason"), until) }),
		desk.EndExemption: s.onCard(func(*ui.Form, time.Time) engine.Action { return engine.EndExemption }),
		desk.Adopt:        s.onCard(func(*ui.Form, time.Time) engine.Action { return engine.Adopt }),
		desk.Move:         s.onCard(func(f *ui.Form, _ time.Time) engine.Action { return engine.Move(f.Get("carrier_account")) }),
		desk.Retire:       s.onCard(func(f *ui.Form, _ time.Time) engine.Action { return engine.Retire(f.Get("reason")) }),
		desk.Edit:         s.editCard,
		desk.Join:         s.joinDevice,
		desk.Leave:        s.leaveDevice,
		desk.Replace:      s.replaceSIM,
	} {
		s.prompt(cardPath, prompt, act)
	}
	s.prompt(devicePath, desk.Edit, s.editDevice)
	s.prompt(devicePath, desk.AddCards, s.addCardsToDevice)
	s.post(cardPath+"/retry", staff.Operator, s.withSubject(s.retryCardCommand))
	s.get("/devices/new", staff.Support, func(c *request) error { return c.render(desk.NewDevice(ui.NewForm())) })
	s.post("/devices", staff.Support, s.addDevice)
}

func (s *server) prompt(page string, prompt desk.Prompt, act promptAction) {
	handle := s.withSubject(func(c *request, subject overview.Subject) error {
		accounts, err := carrieraccount.All(c.ctx, s.DB)
		if err != nil {
			return err
		}
		if c.Request().Method == http.MethodGet {
			return c.render(desk.Ask(prompt, subject, accounts, promptForm(prompt, subject)))
		}
		f := c.form()
		return c.submit(f, desk.Ask(prompt, subject, accounts, f), func() error {
			if err := act(c, subject, f); err != nil {
				return err
			}
			next := desk.URL(subject)
			if prompt == desk.Replace { // The caller's packages are now the new SIM's.
				iccid, _ := fleet.ParseICCID(f.Get("iccid"))
				next = history.SubjectURL(find.Subject{ICCID: iccid})
			}
			return c.redirect(next, prompt.Done(c.ctx))
		})
	})
	s.get(page+"/"+string(prompt), staff.Support, handle)
	s.post(page+"/"+string(prompt), staff.Support, handle)
}

// promptForm is what a prompt's fields start with.
func promptForm(prompt desk.Prompt, subject overview.Subject) *ui.Form {
	f := ui.NewForm()
	switch card := subject.Card; {
	case card == nil:
		return f.Set("customer", subject.Device.Customer)
	case prompt == desk.Edit:
		return f.Set("msisdn", card.MSISDN).Set("imei", card.IMEI).Set("customer", card.Customer)
	case prompt == desk.Exempt:
		return f.Set("exempt_until", clock.Day(subject.Now, 2).Format("2006-01-02T15:04"))
	default:
		return f.Set("carrier_account", card.Account.Code)
	}
}

// onCard builds an engine action from the form, and the end of an exemption if it has one.
func (s *server) onCard(build func(f *ui.Form, exemptUntil time.Time) engine.Action) promptAction {
	return func(c *request, subject overview.Subject, f *ui.Form) error {
		action := build(f, f.Time("exempt_until", subject.Now.Location()))
		if err := f.Err(); err != nil {
			return err
		}
		return s.Engine.Do(c.ctx, c.actor(), subject.Card.ICCID, action)
	}
}

func (s *server) editCard(c *request, subject overview.Subject, f *ui.Form) error {
	details := fleet.Details{MSISDN: f.Get("msisdn"), IMEI: f.Get("imei"), Customer: f.Get("customer")}
	return s.Engine.Do(c.ctx, c.actor(), subject.Card.ICCID, engine.EditCard(details))
}

func (s *server) joinDevice(c *request, subject overview.Subject, f *ui.Form) error {
	return s.Engine.Join(c.ctx, c.actor(), f.Get("device_no"), subject.Card.ICCID)
}

func (s *server) leaveDevice(c *request, subject overview.Subject, _ *ui.Form) error {
	return s.Engine.Leave(c.ctx, c.actor(), subject.Card.ICCID)
}

func (s *server) replaceSIM(c *request, subject overview.Subject, f *ui.Form) error {
	return s.Engine.Replace(c.ctx, c.actor(), engine.Replacement{
		OldICCID: subject.Card.ICCID, Reason: f.Get("reason"),
		New: fleet.Draft{ICCID: f.Get("iccid"), Account: f.Get("carrier_account"), MSISDN: f.Get("msisdn")},
	})
}

func (s *server) editDevice(c *request, subject overview.Subject, f *ui.Form) error {
	return s.Engine.EditDevice(c.ctx, c.actor(), subject.Device.DeviceNo, f.Get("customer"))
}

func (s *server) addCardsToDevice(c *request, subject overview.Subject, f *ui.Form) error {
	iccids := batch.Split(f.Get("iccids"))
	if len(iccids) == 0 {
		return fault.Invalid("iccids", "error.required")
	}
	return s.Engine.Join(c.ctx, c.actor(), subject.Device.DeviceNo, iccids...)
}

func (s *server) retryCardCommand(c *request, subject overview.Subject) error {
	if err := s.Engine.Do(c.ctx, c.actor(), subject.Card.ICCID, engine.RetryCommand); err != nil {
		return err
	}
	return c.redirect(desk.URL(subject), c.t("desk.retrying"))
}

func (s *server) addDevice(c *request) error {
	f := c.form()
	return c.submit(f, desk.NewDevice(f), func() error {
		draft := engine.DeviceDraft{DeviceNo: f.Get("device_no"), Customer: f.Get("customer"), ICCIDs: batch.Split(f.Get("iccids"))}
		device, err := s.Engine.AddDevice(c.ctx, c.actor(), draft)
		if err != nil {
			return err
		}
		return c.redirect(history.SubjectURL(find.Subject{DeviceNo: device.DeviceNo}), c.t("desk.device_added"))
	})
}
