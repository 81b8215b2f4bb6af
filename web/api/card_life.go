package api

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/carrier"
	"simdesk/app/domain/diagnosis"
	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/work/diagnose"
	"simdesk/views/outcome"
)

func (s *server) ActivateCard(c echo.Context, iccid ICCID) error {
	return s.do(c, iccid, engine.ActivateCard)
}

func (s *server) UnretireCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body Reason) error { return s.do(c, iccid, engine.Unretire(body.Reason)) })
}

func (s *server) ConfirmCancellation(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body Reason) error { return s.do(c, iccid, engine.ConfirmCancellation(body.Reason)) })
}

func (s *server) ResetNetwork(c echo.Context, iccid ICCID) error {
	return s.cardAfter(c, iccid, s.Diagnoser.Repair(ctxOf(c), scopeOf(c), actorOf(c), iccid, diagnose.ResetNetwork))
}

func (s *server) UnbindCard(c echo.Context, iccid ICCID) error {
	return s.cardAfter(c, iccid, s.Diagnoser.Repair(ctxOf(c), scopeOf(c), actorOf(c), iccid, diagnose.Unbind))
}

func (s *server) DiagnoseCard(c echo.Context, iccid ICCID) error {
	run, err := s.Diagnoser.Diagnose(ctxOf(c), scopeOf(c), actorOf(c), iccid)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, diagnosisOf(ctxOf(c), run))
}

func (s *server) GetDiagnosis(c echo.Context, iccid ICCID, text ID) error {
	return withID(text, func(id int64) error {
		card, err := fleet.FindCard(ctxOf(c), s.DB, scopeOf(c), iccid)
		if err != nil {
			return err
		}
		run, err := diagnosis.Find(ctxOf(c), s.DB, scopeOf(c), card.ID, id)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, diagnosisOf(ctxOf(c), run))
	})
}

func diagnosisOf(ctx context.Context, run *diagnosis.Run) Diagnosis {
	first, _ := run.FirstFailure()
	return Diagnosis{
		ID: run.ID, StartedAt: run.StartedAt, FinishedAt: timeOrNull(run.FinishedAt), FirstFailure: orNull(string(first.Name)),
		Checks: each(run.Checks(), func(check diagnosis.Check) DiagnosisCheck {
			return DiagnosisCheck{
				Name: string(check.Name), Result: string(check.Result()), At: check.At, Finding: string(check.Finding),
				Message: outcome.CheckSentence(ctx, check), Hold: orNull(string(check.Hold)), Error: orNull(check.Error),
				StopReasons: each(check.Reasons.List(), func(reason carrier.StopReason) string { return string(reason) }),
			}
		}),
	}
}
