package web

import (
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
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

// subjectOperation is what a prompt about a card or a device asks of the engine.
type subjectOperation func(c *request, e *engine.Engine, subject overview.Subject, f *ui.Form) error

func (s *server) promptRoutes() {
	for prompt, operate := range map[desk.Prompt]subjectOperation{
		desk.Stop:         onCard(func(f *ui.Form, _ time.Time) engine.Action { return engine.Stop(f.Get("reason")) }),
		desk.Resume:       onCard(func(f *ui.Form, until time.Time) engine.Action { return engine.Resume(f.Get("reason"), until) }),
		desk.Exempt:       onCard(func(f *ui.Form, until time.Time) engine.Action { return engine.Exempt(f.Get("reason"), until) }),
		desk.EndExemption: onCard(func(*ui.Form, time.Time) engine.Action { return engine.EndExemption }),
		desk.Adopt:        onCard(func(*ui.Form, time.Time) engine.Action { return engine.Adopt }),
		desk.Move:         onCard(func(f *ui.Form, _ time.Time) engine.Action { return engine.Move(f.Get("carrier_account")) }),
		desk.Retire:       onCard(func(f *ui.Form, _ time.Time) engine.Action { return engine.Retire(f.Get("reason")) }),
		desk.Join:         joinDevice,
		desk.Leave:        leaveDevice,
		desk.Replace:      s.replaceSIM,
	} {
		s.prompt(cardPath, prompt, operate)
	}
	s.prompt(devicePath, desk.AddCards, s.addCardsToDevice)
	s.post(cardPath+"/retry", staff.Operator, s.withSubject(s.retryCardCommand))
}

func (s *server) prompt(page string, prompt desk.Prompt, operate subjectOperation) {
	handle := s.withSubject(func(c *request, subject overview.Subject) error {
		accounts, err := carrieraccount.All(c.ctx, s.DB)
		if err != nil {
			return err
		}
		q := desk.Question{Prompt: prompt, Subject: subject, Path: desk.URL(subject) + "/" + string(prompt), Form: promptForm(prompt, subject), Accounts: accounts}
		next := func(o *engine.Outcome) string { return pageAfter(subject, o) }
		return s.ask(c, q, func(e *engine.Engine, f *ui.Form) error { return operate(c, e, subject, f) }, next)
	})
	s.get(page+"/"+string(prompt), staff.Support, handle)
	s.post(page+"/"+string(prompt), staff.Support, handle)
}

// pageAfter is the subject's page, unless a new SIM has taken its place, and so has the caller's packages.
func pageAfter(subject overview.Subject, o *engine.Outcome) string {
	for _, card := range o.Cards {
		for _, entry := range card.Entries {
			if entry.Type == oplog.ReplacedBy {
				return history.SubjectURL(find.Subject{ICCID: entry.Target})
			}
		}
	}
	return desk.URL(subject)
}

// promptForm is what a prompt's fields start with.
func promptForm(prompt desk.Prompt, subject overview.Subject) *ui.Form {
	switch f := ui.NewForm(); prompt {
	case desk.Exempt:
		return f.Set("exempt_until", clock.Day(subject.Now, 2).Format("2006-01-02T15:04"))
	case desk.CardLimit:
		return cardLimitForm(subject)
	case desk.Move, desk.Replace:
		return f.Set("carrier_account", subject.Card.Account.Code)
	default:
		return f
	}
}

// onCard builds an engine action from the form, and the end of an exemption if it has one.
func onCard(build func(f *ui.Form, exemptUntil time.Time) engine.Action) subjectOperation {
	return func(c *request, e *engine.Engine, subject overview.Subject, f *ui.Form) error {
		action := build(f, f.Time("exempt_until", subject.Now.Location()))
		if err := f.Err(); err != nil {
			return err
		}
		return e.Do(c.ctx, c.actor(), subject.Card.ICCID, action)
	}
}

func joinDevice(c *request, e *engine.Engine, subject overview.Subject, f *ui.Form) error {
	return e.Join(c.ctx, c.actor(), f.Get("device_no"), subject.Card.ICCID)
}

func leaveDevice(c *request, e *engine.Engine, subject overview.Subject, _ *ui.Form) error {
	return e.Leave(c.ctx, c.actor(), subject.Card.ICCID)
}

func (s *server) replaceSIM(c *request, e *engine.Engine, subject overview.Subject, f *ui.Form) error {
	iccid, err := fleet.CompleteICCID(c.ctx, s.DB, c.scope, f.Get("iccid"))
	if err != nil {
		return err
	}
	return e.Replace(c.ctx, c.actor(), engine.Replacement{
		OldICCID: subject.Card.ICCID, Reason: f.Get("reason"),
		New: fleet.Draft{ICCID: iccid, Account: f.Get("carrier_account"), MSISDN: f.Get("msisdn")},
	})
}

func (s *server) addCardsToDevice(c *request, e *engine.Engine, subject overview.Subject, f *ui.Form) error {
	iccids, err := s.typedCards(c, f)
	if err != nil {
		return err
	}
	if len(iccids) == 0 {
		return fault.Invalid("iccids", "error.required")
	}
	return e.Join(c.ctx, c.actor(), subject.Device.DeviceNo, iccids...)
}

// typedCards reads the pasted list of a device's or a pool's cards.
func (s *server) typedCards(c *request, f *ui.Form) (iccids []string, err error) {
	completions, err := fleet.List{Entries: batch.Split(f.Get("iccids")), Endings: true}.Resolve(c.ctx, s.DB, c.scope, engine.MaxJoining)
	for _, completion := range completions {
		if completion.Refusal != nil {
			return nil, completion.Refusal.On("iccids")
		}
		iccids = append(iccids, completion.ICCID)
	}
	return iccids, err
}

func (s *server) retryCardCommand(c *request, subject overview.Subject) error {
	return s.press(c, desk.URL(subject), func(e *engine.Engine) error { return e.Do(c.ctx, c.actor(), subject.Card.ICCID, engine.RetryCommand) })
}
