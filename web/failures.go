package web

import (
	"strconv"

	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/query/find"
	"simdesk/app/query/stats"
	"simdesk/app/work/batch"
	"simdesk/views/trouble"
)

func (s *server) failureRoutes() {
	s.get("/failures", staff.Reviewer, s.listFailures)
	s.post("/failures/activations/retry", staff.Operator, s.retryActivations)
	s.post("/failures/activations/:id/retry", staff.Operator, s.retryActivation)
	s.post("/failures/commands/retry", staff.Operator, s.retryCommands)
	s.post("/failures/commands/:iccid/retry", staff.Operator, s.retryCommand)
}

func (s *server) countFailures(c *request) (counts trouble.Counts, err error) {
	counts.Activations, counts.Commands, err = find.CountFailures(c.ctx, s.DB, c.scope, stats.MaxCounted+1)
	return counts, err
}

// listFailures opens on the list that has something in it, unless the address names one.
func (s *server) listFailures(c *request) error {
	counts, err := s.countFailures(c)
	if err != nil {
		return err
	}
	if of := c.QueryParam("of"); of == "activations" || of == "" && counts.Activations > 0 {
		page, err := find.FailedActivations(c.ctx, s.DB, c.scope, c.page())
		if err != nil {
			return err
		}
		return c.render(trouble.Activations(counts, page))
	}
	page, err := find.FailingCommands(c.ctx, s.DB, c.scope, c.page())
	if err != nil {
		return err
	}
	return c.render(trouble.Commands(counts, page))
}

func (s *server) retryActivation(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	return s.press(c, trouble.ActivationsPath, func(e *engine.Engine) error { return e.RetryActivation(c.ctx, c.actor(), id) })
}

// checkFailures refuses a Retry all whose dialog counted fewer failures than there are.
func (s *server) checkFailures(c *request, count func(trouble.Counts) int64) error {
	counts, err := s.countFailures(c)
	if err != nil {
		return err
	}
	return shown.Check(c.ctx, trouble.RetryValues(count(counts)))
}

func (s *server) retryActivations(c *request) error {
	if err := s.checkFailures(c, func(counts trouble.Counts) int64 { return counts.Activations }); err != nil {
		return err
	}
	retried, err := s.Engine(c.scope).RetryActivations(c.ctx, c.actor())
	if err != nil {
		return err
	}
	if retried == 0 {
		return c.warnAt(trouble.ActivationsPath, fault.Conflict("error.nothing_to_activate"))
	}
	return c.redirect(trouble.ActivationsPath, c.t("failures.activations_retried", retried))
}

func (s *server) retryCommand(c *request) error {
	return s.press(c, trouble.CommandsPath, func(e *engine.Engine) error { return e.Do(c.ctx, c.actor(), c.Param("iccid"), engine.RetryCommand) })
}

func (s *server) retryCommands(c *request) error {
	if err := s.checkFailures(c, func(counts trouble.Counts) int64 { return counts.Commands }); err != nil {
		return err
	}
	iccids, err := find.FailingCommandICCIDs(c.ctx, s.DB, c.scope, batch.MaxList)
	if err != nil {
		return err
	}
	return c.warnAt(trouble.CommandsPath, s.runOnCards(c, batch.Request{Action: batch.RetryCommand, ICCIDs: iccids}))
}

// runOnCards starts a batch on cards that a page has picked, and goes to its progress.
func (s *server) runOnCards(c *request, r batch.Request) error {
	if len(r.ICCIDs) == 0 {
		return fault.Conflict("error.no_cards_left")
	}
	started, err := s.Batches(c.scope).Start(c.ctx, c.actor(), c.user.Role, r)
	if err != nil {
		return err
	}
	return c.redirect("/batches/"+strconv.FormatInt(started.ID, 10), "")
}
