package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/alert"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/stats"
	"simdesk/views/alerting"
)

func (s *server) ListAlerts(c echo.Context, _ ListAlertsParams) error {
	return withPage(c, find.ParseAlertFilter, func(filter find.AlertFilter, request store.PageRequest) error {
		page, err := find.Alerts(ctxOf(c), s.DB, scopeOf(c), filter, request)
		return answerPage(c, page, err, func(a *find.Alert) Alert {
			return Alert{
				ID:             a.ID,
				Kind:           string(a.Kind),
				Severity:       Severity(a.Severity),
				Message:        alerting.Describe(ctxOf(c), &a.Alert),
				Detail:         orNull(a.Detail),
				ICCID:          orNull(a.ICCID),
				DeviceNo:       orNull(a.DeviceNo),
				PoolNo:         orNull(a.PoolNo),
				CarrierAccount: orNull(a.AccountCode),
				UsageID:        orNull(a.UsageID),
				FiredAt:        a.FiredAt,
				ResolvedAt:     timeOrNull(a.ResolvedAt),
				AcknowledgedAt: timeOrNull(a.AcknowledgedAt),
				AcknowledgedBy: orNull(string(a.AcknowledgedBy)),
			}
		})
	})
}

func (s *server) AcknowledgeAlert(c echo.Context, id ID) error {
	return withID(id, func(id int64) error {
		if _, err := alert.Acknowledge(ctxOf(c), s.DB, actorOf(c), id); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	})
}

func (s *server) GetStats(c echo.Context) error {
	snapshot, err := stats.Take(ctxOf(c), s.DB)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, snapshot)
}
