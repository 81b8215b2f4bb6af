package web

import (
	"context"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/work/batch"
	"simdesk/views/trouble"
	"simdesk/views/ui"
)

func (s *server) brakeRoutes() {
	s.get("/brake", staff.Reviewer, s.listBrakes)
	s.get("/brake/:code/:cause", staff.Reviewer, s.showBrake)
	s.post("/brake/:code/:cause", staff.Operator, s.decideBrake)
	s.banner(s.brakeBanners)
}

func (s *server) brakeBanners(ctx context.Context) ([]ui.Banner, error) {
	cases, err := brake.Cases(ctx, s.DB)
	return trouble.BrakeBanners(ctx, cases), err
}

func (s *server) listBrakes(c *request) error {
	cases, err := brake.Cases(c.ctx, s.DB)
	if err != nil {
		return err
	}
	if len(cases) == 1 {
		return s.renderBrake(c, cases[0].Account, cases[0].Cause)
	}
	return c.render(trouble.Brakes(cases))
}

func (s *server) showBrake(c *request) error {
	a, err := s.accountAt(c)
	if err != nil {
		return err
	}
	return s.renderBrake(c, a, brake.Cause(c.Param("cause")))
}

func (s *server) renderBrake(c *request, a *carrieraccount.Account, cause brake.Cause) error {
	examined, err := brake.Examine(c.ctx, s.DB, a, cause)
	if err != nil {
		return c.warnAt("/brake", err)
	}
	return c.render(trouble.Brake(examined, ui.NewForm().Show(examined.Shown())))
}

func (s *server) decideBrake(c *request) error {
	a, err := s.accountAt(c)
	if err != nil {
		return err
	}
	examined, err := brake.Examine(c.ctx, s.DB, a, brake.Cause(c.Param("cause")))
	if err != nil {
		return c.warnAt("/brake", err)
	}
	f := c.form()
	return c.submit(f, trouble.Brake(examined, f), func() error {
		switch decision := f.Get("decision"); {
		case decision == "release":
			if err := brake.Release(c.ctx, s.DB, c.actor(), a, examined.Cause, f.Get("reason")); err != nil {
				return err
			}
			return c.redirect("/brake", c.t("brake.released."+string(examined.Cause), a.Name))
		case decision == "correct" && examined.Cause == brake.Quota:
			if err := shown.Check(c.ctx, examined.Shown()); err != nil {
				return err
			}
			iccids, err := examined.Suspects(c.ctx, s.DB, batch.MaxList)
			if err != nil {
				return err
			}
			return s.runOnCards(c, batch.Request{Action: batch.Disbelieve, Params: batch.Params{Reason: f.Get("reason")}, ICCIDs: iccids})
		default:
			return fault.Invalid("decision", "error.required")
		}
	})
}
