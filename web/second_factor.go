package web

import (
	"net/url"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/views/access"
	"simdesk/views/ui"
)

func (s *server) secondFactorRoutes() {
	// These four serve a sign-in that does not count yet, and check it themselves.
	s.get("/sign-in/code", anyone, s.onSecondStep(s.codePage))
	s.post("/sign-in/code", anyone, s.onSecondStep(s.giveCode))
	s.get("/sign-in/enrol", anyone, s.onSecondStep(s.enrolPage))
	s.post("/sign-in/enrol", anyone, s.onSecondStep(s.enrol))

	s.get("/second-factor", staff.Reviewer, s.showOwnFactor)
	s.post("/second-factor", staff.Reviewer, s.changeOwnFactor)
	s.openToAgents(staff.Reviewer, "GET /second-factor", "POST /second-factor")
	s.get("/users/_second-factor", staff.Admin, s.showFactors)
	s.post("/users/_second-factor", staff.Admin, s.saveFactorRule)
	s.post("/users/:name/second-factor/reset", staff.Admin, s.resetFactor)
}

func (s *server) factors() staff.SecondFactors {
	return staff.SecondFactors{DB: s.DB, Box: s.Accounts.Box}
}

// onSecondStep sends a person back to their password if the step is not theirs to take, or no longer.
func (s *server) onSecondStep(h func(c *request, f *ui.Form, signIn string) error) handler {
	return func(c *request) error {
		f := c.form()
		err := h(c, f, c.cookie(signInCookie))
		if problem := fault.As(err); problem == nil || problem.Code != fault.CodeUnauthorized {
			return err
		}
		if c.user != nil {
			return c.redirect(f.Get("next"), "")
		}
		again := url.URL{Path: "/sign-in"}
		if f.Get("next") != "" {
			again.RawQuery = url.Values{"next": {f.Get("next")}}.Encode()
		}
		return c.redirectWithTone(again.String(), ui.Warning, c.t("second_factor.sign_in_again"))
	}
}

func (s *server) codePage(c *request, f *ui.Form, signIn string) error {
	step, err := staff.AwaitedStep(c.ctx, s.DB, signIn)
	if err != nil {
		return err
	}
	if step != staff.CodeStep {
		return fault.New(fault.CodeUnauthorized, "error.signed_out")
	}
	return c.render(access.Code(f))
}

func (s *server) giveCode(c *request, f *ui.Form, signIn string) error {
	code := takeCode(f)
	return c.submit(f, access.Code(f), func() error {
		secret, err := s.factors().GiveCode(c.ctx, signIn, code)
		if err != nil {
			return err
		}
		return c.enter(secret, f.Get("next"), "")
	})
}

func (s *server) enrolPage(c *request, f *ui.Form, signIn string) error {
	key, err := s.factors().Offer(c.ctx, signIn)
	if err != nil {
		return err
	}
	return c.render(access.Enrol(f, key, c.user != nil))
}

// enrol does not redirect, which would have to keep the recovery codes somewhere.
func (s *server) enrol(c *request, f *ui.Form, signIn string) error {
	key, err := s.factors().Offer(c.ctx, signIn)
	if err != nil {
		return err
	}
	code := takeCode(f)
	return c.submit(f, access.Enrol(f, key, c.user != nil), func() error {
		enrolment, err := s.factors().Enrol(c.ctx, signIn, code)
		if err != nil {
			return err
		}
		if err := c.setCookie(signInCookie, enrolment.SignIn, 0); err != nil {
			return err
		}
		c.user = enrolment.User
		c.scope = c.user.Scope()
		c.addFrame()
		return c.render(access.RecoveryCodes(enrolment.RecoveryCodes, localPath(f.Get("next"))))
	})
}

func (s *server) showOwnFactor(c *request) error {
	status, err := staff.FactorStatusOf(c.ctx, s.DB, c.user)
	if err != nil {
		return err
	}
	return c.render(access.OwnFactor(status, ui.NewForm().Set("change", access.EnrolApp)))
}

func (s *server) changeOwnFactor(c *request) error {
	status, err := staff.FactorStatusOf(c.ctx, s.DB, c.user)
	if err != nil {
		return err
	}
	const page = "/second-factor"
	f := c.form()
	proof := staff.Proof{Name: c.user.Name, Password: f.Values.Get("current_password"), Code: takeCode(f), From: c.address()}
	return c.submit(f, access.OwnFactor(status, f), func() error {
		switch f.Get("change") {
		case access.EnrolApp:
			if err := s.factors().AllowEnrolment(c.ctx, c.cookie(signInCookie), proof); err != nil {
				return err
			}
			return c.redirect(access.StepURL(staff.EnrolmentStep, page), "")
		case access.ReplaceCodes:
			codes, err := s.factors().ReplaceRecoveryCodes(c.ctx, proof)
			if err != nil {
				return err
			}
			return c.render(access.RecoveryCodes(codes, page))
		case access.RemoveFactor:
			if err := s.factors().Remove(c.ctx, proof); err != nil {
				return err
			}
			return c.redirect(page, c.t("second_factor.removed"))
		default:
			return fault.Invalid("change", "error.required")
		}
	})
}

func (s *server) showFactors(c *request) error {
	rule, err := staff.LoadFactorRule(c.ctx, s.DB)
	if err != nil {
		return err
	}
	statuses, err := staff.FactorStatuses(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(access.Factors(statuses, ui.EditForm(rule.Shown())))
}

func (s *server) saveFactorRule(c *request) error {
	statuses, err := staff.FactorStatuses(c.ctx, s.DB)
	if err != nil {
		return err
	}
	f := c.form()
	var rule staff.FactorRule
	for _, group := range f.Values["required_for"] {
		rule = append(rule, staff.Group(group))
	}
	return c.submit(f, access.Factors(statuses, f), func() error {
		if err := staff.SaveFactorRule(c.ctx, s.DB, c.actor(), rule); err != nil {
			return err
		}
		return c.redirect(access.FactorsURL, c.t("second_factor.rule_saved"))
	})
}

func (s *server) resetFactor(c *request) error {
	if err := staff.ResetSecondFactor(c.ctx, s.DB, c.actor(), c.Param("name")); err != nil {
		return err
	}
	return c.redirect(access.FactorsURL, c.t("second_factor.was_reset", c.Param("name")))
}

// takeCode takes a code out of the form, so that no page draws it again.
func takeCode(f *ui.Form) string {
	code := f.Get("code")
	f.Values.Del("code")
	return code
}
