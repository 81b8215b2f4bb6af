package api

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/volume"
	"simdesk/views/i18n"
)

func (s *server) MoveClock(c echo.Context) error {
	return withBody(c, func(body ClockMove) error {
		if err := s.sandbox.MoveClock(ctxOf(c), given(body.Now)); err != nil {
			return err
		}
		err := s.sandbox.Settle(ctxOf(c))
		if unsettled, ok := errors.AsType[*sandbox.UnsettledError](err); ok {
			message := i18n.From(ctxOf(c)).T("error.unsettled", strings.Join(unsettled.Remaining, ", "))
			return c.JSON(http.StatusGatewayTimeout, Error{Code: ErrorCodeCodeTimeout, Message: message})
		}
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, Clock{Now: s.DB.Clock.Now()})
	})
}

func (s *server) GetSimulatedCard(c echo.Context, iccid ICCID) error {
	card, err := s.sandbox.Card(ctxOf(c), iccid)
	return answerSimulated(c, card, err)
}

func (s *server) SetSimulatedCard(c echo.Context, iccid ICCID) error {
	return withBody(c, func(body SimulatedCardEdit) error {
		card, err := s.sandbox.SetCard(ctxOf(c), iccid, sandbox.Edit{
			UsageMB: body.UsageMB, RealName: body.RealName, Stopped: body.Stopped, Failing: body.Failing,
		})
		return answerSimulated(c, card, err)
	})
}

func answerSimulated(c echo.Context, card simulator.Card, err error) error {
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, SimulatedCard{
		ICCID: card.ICCID, UsageMB: volume.ToMB(card.UsageBytes), RealName: card.RealName, Stopped: card.Stopped, Failing: card.Failing,
		StopCalls: int64(card.StopCalls), ResumeCalls: int64(card.ResumeCalls),
	})
}
