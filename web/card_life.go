package web

import (
	"net/url"
	"strconv"
	"time"

	"simdesk/app/domain/diagnosis"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/app/work/diagnose"
	"simdesk/views/desk"
	"simdesk/views/export"
	"simdesk/views/ui"
)

// cardLifeRoutes are those of a card's activation, diagnosis and cancellation.
func (s *server) cardLifeRoutes() {
	s.post(cardPath+"/activate", staff.Support, s.withSubject(s.activateCard))

	s.post(cardPath+"/diagnose", staff.Support, s.withSubject(s.startDiagnosis))
	s.get(cardPath+"/diagnoses/:id", staff.Reviewer, s.withSubject(s.showDiagnosis))
	s.post(cardPath+"/reset-network", staff.Support, s.withSubject(s.repair(diagnose.ResetNetwork)))
	s.post(cardPath+"/unbind", staff.Support, s.withSubject(s.repair(diagnose.Unbind)))

	s.prompt(cardPath, desk.Unretire, onCard(func(f *ui.Form, _ time.Time) engine.Action { return engine.Unretire(f.Get("reason")) }))
	s.prompt(cardPath, desk.ConfirmCancellation, onCard(func(f *ui.Form, _ time.Time) engine.Action { return engine.ConfirmCancellation(f.Get("reason")) }))
	s.get("/exports/cancellations", staff.Operator, filteredExport("cancellations", parseCancellations, find.Cards, export.Cancellations))
}

func (s *server) activateCard(c *request, subject overview.Subject) error {
	return s.press(c, desk.URL(subject), func(e *engine.Engine) error { return e.Do(c.ctx, c.actor(), subject.Card.ICCID, engine.ActivateCard) })
}

func (s *server) startDiagnosis(c *request, subject overview.Subject) error {
	id, err := s.Diagnoser.Start(c.ctx, c.scope, c.actor(), subject.Card.ICCID)
	if err != nil {
		return err
	}
	return c.redirect(desk.URL(subject)+"/diagnoses/"+strconv.FormatInt(id, 10), "")
}

func (s *server) showDiagnosis(c *request, subject overview.Subject) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	run, err := diagnosis.Find(c.ctx, s.DB, c.scope, subject.Card.ID, id)
	if err != nil {
		return err
	}
	d := desk.Diagnosis{Run: run, Card: subject.Card}
	return c.render(c.pageOr(desk.DiagnosisPage(d), desk.DiagnosisResults(d)))
}

func (s *server) repair(repair diagnose.Repair) subjectHandler {
	return func(c *request, subject overview.Subject) error {
		if err := s.Diagnoser.Repair(c.ctx, c.scope, c.actor(), subject.Card.ICCID, repair); err != nil {
			return c.warnAt(desk.URL(subject), err)
		}
		return c.redirect(desk.URL(subject), c.t("diagnosis.done."+string(repair)))
	}
}

// parseCancellations narrows any filter to the cards that await cancellation, so that no other reaches the carrier's file.
func parseCancellations(values url.Values) (find.CardFilter, error) {
	filter, err := find.ParseCardFilter(values)
	filter.List = find.AwaitingCancellation
	filter.Sort = ""
	return filter, err
}
