package api

import (
	"github.com/labstack/echo/v4"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
)

func (s *server) ListFees(c echo.Context, code Code) error {
	a, err := carrieraccount.Get(ctxOf(c), s.DB, code)
	if err != nil {
		return err
	}
	all, err := carrieraccount.AllFees(ctxOf(c), s.DB)
	return answerPage(c, store.Page[carrieraccount.Fees]{Items: all[a.ID]}, err, func(fees carrieraccount.Fees) Fees {
		return Fees{Month: new(fees.FromMonth.Format(report.MonthLayout)), MonthlyFeeFen: fees.MonthlyFeeFen, PricePerGbFen: fees.PricePerGBFen}
	})
}

func (s *server) SetFees(c echo.Context, code Code) error {
	return withBody(c, func(body Fees) error {
		month, err := report.ParseMonth(given(body.Month), s.DB.Clock.Now())
		if err != nil {
			return err
		}
		fees := carrieraccount.Fees{FromMonth: month, MonthlyFeeFen: body.MonthlyFeeFen, PricePerGBFen: body.PricePerGbFen}
		if err := carrieraccount.SetFees(ctxOf(c), s.DB, actorOf(c), code, fees); err != nil {
			return err
		}
		return s.ListFees(c, code)
	})
}
