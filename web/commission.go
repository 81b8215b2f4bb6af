package web

import (
	"fmt"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/carrier"
	"simdesk/app/domain/commission"
	"simdesk/app/domain/staff"
	"simdesk/app/work/carriercheck"
	"simdesk/views/accounts"
	"simdesk/views/ui"
)

// commissionRoutes are those that prove an account, and switch its abilities on again.
func (s *server) commissionRoutes() {
	s.get("/accounts/:code/check", staff.Admin, s.newCarrierCheck)
	s.post("/accounts/:code/check", staff.Admin, s.startCarrierCheck)
	s.get("/accounts/:code/checks/:id", staff.Reviewer, s.showCarrierCheck)
	s.get("/accounts/:code/checks/:id/exchange", staff.Admin, s.downloadExchange)
	s.post("/accounts/:code/abilities/:ability/on", staff.Operator, s.onAccount(s.switchAbilityOn))
}

func (s *server) newCarrierCheck(c *request) error {
	a, err := s.accountAt(c)
	if err != nil {
		return err
	}
	return c.render(accounts.NewCheck(a, ui.NewForm()))
}

func (s *server) startCarrierCheck(c *request) error {
	a, err := s.accountAt(c)
	if err != nil {
		return err
	}
	f := c.form()
	return c.submit(f, accounts.NewCheck(a, f), func() error {
		id, err := s.Checker.Start(c.ctx, carriercheck.Request{Actor: c.actor(), Account: a.Code, ICCID: f.Get("iccid"), StopAndResume: f.Bool("stop_and_resume")})
		if err != nil {
			return err
		}
		return c.redirect(accounts.CheckPath(a.Code, id), "")
	})
}

func (s *server) carrierCheckAt(c *request) (check accounts.Check, err error) {
	if check.Account, err = s.accountAt(c); err != nil {
		return check, err
	}
	id, err := c.id()
	if err != nil {
		return check, err
	}
	check.Check, err = commission.FindCheck(c.ctx, s.DB, check.Account.ID, id)
	return check, err
}

func (s *server) showCarrierCheck(c *request) error {
	check, err := s.carrierCheckAt(c)
	if err != nil {
		return err
	}
	return c.render(c.pageOr(accounts.CheckPage(check), accounts.CheckResults(check)))
}

func (s *server) downloadExchange(c *request) error {
	check, err := s.carrierCheckAt(c)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("carrier-check-%d.txt", check.ID)
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.String(http.StatusOK, check.Exchange)
}

func (s *server) switchAbilityOn(c *request, page accounts.Page) (string, error) {
	return c.t("commission.switched_on"), commission.SwitchOn(c.ctx, s.DB, c.actor(), page.Account, carrier.Ability(c.Param("ability")))
}
