package web

import (
	"strconv"

	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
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

// listFailures opens on the list that has something in it, unless the address names one.
func (s *server) listFailures(c *request) (err error) {
	var counts trouble.Counts
	if counts.Activations, counts.Commands, err = find.CountFailures(c.ctx, s.DB, stats.MaxCounted+1); err != nil {
		return err
	}
	if of := c.QueryParam("of"); of == "activations" || of == "" && counts.Activations > 0 {
		page, err := find.FailedActivations(c.ctx, s.DB, c.page())
		if err != nil {
			return err
		}
		return c.render(trouble.Activations(counts, page))
	}
	page, err := find.FailingCommands(c.ctx, s.DB, c.page())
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
	if err := s.Engine.RetryActivation(c.ctx, c.actor(), id); err != nil {
		return err
	}
	return c.redirect(trouble.ActivationsPath, c.t("failures.activated"))
}

func (s *server) retryActivations(c *request) error {
	retried, err := s.Engine.RetryActivations(c.ctx, c.actor())
	if err != nil {
		return err
	}
	return c.redirect(trouble.ActivationsPath, c.t("failures.activations_retried", retried))
}

func (s *server) retryCommand(c *request) error {
	if err := s.Engine.Do(c.ctx, c.actor(), c.Param("iccid"), engine.RetryCommand); err != nil {
		return err
	}
	return c.redirect(trouble.CommandsPath, c.t("failures.command_retried"))
}

func (s *server) retryCommands(c *request) error {
	iccids, err := find.FailingCommandICCIDs(c.ctx, s.DB, batch.MaxList)
	if err != nil {
		return err
	}
	return s.runOnCards(c, batch.Request{Action: batch.RetryCommand, ICCIDs: iccids})
}

// runOnCards starts a batch on cards that a page has picked, and goes to its progress.
func (s *server) runOnCards(c *request, r batch.Request) error {
	if len(r.ICCIDs) == 0 {
		return fault.Conflict("error.no_cards_left")
	}
	started, err := s.Batches.Start(c.ctx, c.actor(), c.user.Role, r)
	if err != nil {
		return err
	}
	return c.redirect("/batches/"+strconv.FormatInt(started.ID, 10), "")
}
