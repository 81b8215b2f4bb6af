package api

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/optional"
	"simdesk/app/platform/store"
)

func (s *server) ListAccounts(c echo.Context, _ ListAccountsParams) error {
	return withPage(c, only(), func(_ url.Values, request store.PageRequest) error {
		page, err := carrieraccount.List(ctxOf(c), s.DB, request)
		return answerPage(c, page, err, accountOf)
	})
}

func (s *server) GetAccount(c echo.Context, code Code) error {
	found, err := carrieraccount.Get(ctxOf(c), s.DB, code)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, accountOf(found))
}

// EditAccount takes no address, so that a token cannot have the stored credentials sent elsewhere.
func (s *server) EditAccount(c echo.Context, code Code) error {
	if _, err := carrieraccount.Get(ctxOf(c), s.DB, code); err != nil {
		return err
	}
	return withBody(c, func(body AccountEdit) error {
		if body.CycleZone != nil && strings.TrimSpace(*body.CycleZone) == "" {
			return fault.Invalid("cycle_zone", "error.required") // A draft would take it for one that was left out.
		}
		err := s.Accounts.Revise(ctxOf(c), actorOf(c), code, func(d *carrieraccount.Draft) {
			optional.SetIfGiven(&d.Name, body.Name)
			optional.SetIfGiven(&d.CycleStartDay, body.CycleStartDay)
			optional.SetIfGiven(&d.CycleZone, body.CycleZone)
			optional.SetIfGiven(&d.LagSeconds, body.LagSeconds)
			optional.SetIfGiven(&d.CoolDownSeconds, body.CoolDownSeconds)
			optional.SetIfGiven(&d.StockLimitMB, body.StockLimitMB)
			optional.SetIfGiven(&d.GraceSeconds, body.GraceSeconds)
			optional.SetIfGiven(&d.CallsPerSecond, body.CallsPerSecond)
		})
		if err != nil {
			return err
		}
		return s.GetAccount(c, code)
	})
}

func accountOf(a *carrieraccount.Account) Account {
	return Account{
		Code:            a.Code,
		Name:            a.Name,
		Adapter:         a.Adapter,
		BaseURL:         a.BaseURL,
		CycleStartDay:   a.CycleStartDay,
		CycleZone:       a.CycleZone,
		LagSeconds:      a.LagSeconds,
		CoolDownSeconds: a.CoolDownSeconds,
		StockLimitMB:    mb(orNull(a.StockLimitBytes)),
		GraceSeconds:    a.GraceSeconds,
		CallsPerSecond:  a.CallsPerSecond,
		Enforcing:       a.Enforcing,
		Paused:          a.Paused,
		CreatedAt:       a.CreatedAt,
	}
}
