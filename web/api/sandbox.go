package api

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"simdesk/app/carrier"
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
			DayEndMB: body.DayEndMB, ClosingMB: body.ClosingMB, Unlisted: body.Unlisted, Group: body.Group,
			StopReason: (*carrier.StopReason)(body.StopReason), Cancelled: body.Cancelled, Inactive: body.Inactive, Stage: (*simulator.Stage)(body.Stage),
			Powered: body.Powered, Online: body.Online, DataService: body.DataService,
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
		DayEndMB: lastSetMB(card.Figures.DayEnds), ClosingMB: lastSetMB(card.Figures.Closings), Unlisted: card.Unlisted, Group: card.GroupID,
		StopReason: string(card.StopReason), Cancelled: card.Cancelled, Inactive: card.Inactive, Stage: string(card.Stage),
		Powered: !card.PoweredOff, Online: !card.Offline, DataService: !card.DataOff,
		StopCalls: int64(card.StopCalls), ResumeCalls: int64(card.ResumeCalls), ActivateCalls: int64(card.ActivateCalls),
	})
}

func lastSetMB(set []simulator.Figure) *float64 {
	if len(set) == 0 {
		return nil
	}
	return new(volume.ToMB(set[len(set)-1].Bytes))
}

func (s *server) SetSimulatedGroup(c echo.Context, groupID string) error {
	return withBody(c, func(body SimulatedGroup) error {
		group, err := s.sandbox.SetGroup(ctxOf(c), groupID, given(body.Name), given(body.AllowanceMB))
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, SimulatedGroup{Name: &group.Name, AllowanceMB: new(volume.ToMB(group.AllowanceBytes))})
	})
}

func (s *server) SetSimulatedFaults(c echo.Context, accountCode string) error {
	return withBody(c, func(body SimulatedFaults) error {
		err := s.sandbox.SetFaults(ctxOf(c), accountCode, simulator.Faults{
			LatencyMS: given(body.LatencyMs), ErrorRate: float64(given(body.ErrorPercent)) / 100,
			CallsPerSecond: given(body.CallsPerSecond), TokenLifeMS: given(body.TokenLifeMs),
			DayEndDelayHours: given(body.DayEndDelayHours), MissingRate: float64(given(body.MissingPercent)) / 100,
			Outage: given(body.Outage), Hang: given(body.Hang), DropReplies: given(body.DropReplies),
			LateReset: given(body.LateReset), UnitError: given(body.UnitError),
		})
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, body)
	})
}
