package web

import (
	"net/http"
	"strconv"

	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/volume"
	"simdesk/app/query/overview"
	"simdesk/views/desk"
	"simdesk/views/ui"
)

const usagePath = "/usages/:id"

func (s *server) usageRoutes() {
	s.get(usagePath, staff.Reviewer, s.withUsage(s.showUsage))
	s.post(usagePath+"/retry", staff.Operator, s.withUsage(s.retryUsage))
	s.usagePrompt(desk.Cancel, func(c *request, id int64, _ *ui.Form) error { return s.Engine.Cancel(c.ctx, c.actor(), id) })
	s.usagePrompt(desk.Void, func(c *request, id int64, f *ui.Form) error {
		return s.Engine.Void(c.ctx, c.actor(), id, f.Get("reason"))
	})
	s.usagePrompt(desk.StartNext, func(c *request, id int64, f *ui.Form) error {
		return s.Engine.StartNext(c.ctx, c.actor(), id, f.Get("reason"))
	})
	s.usagePrompt(desk.Correct, func(c *request, id int64, f *ui.Form) error {
		used := f.Float("used_mb")
		if err := f.Err(); err != nil {
			return err
		}
		return s.Engine.Correct(c.ctx, c.actor(), id, used, f.Get("reason"))
	})
}

// withUsage reads the bought package that the path names, and its holder.
func (s *server) withUsage(h func(*request, *overview.Holder, *subscription.PackageUsage) error) handler {
	return func(c *request) error {
		id, err := c.id()
		if err != nil {
			return err
		}
		holder, u, err := overview.OfUsage(c.ctx, s.DB, id)
		if err != nil {
			return err
		}
		return h(c, holder, u)
	}
}

func (s *server) usagePrompt(prompt desk.Prompt, act func(c *request, usageID int64, f *ui.Form) error) {
	handle := s.withUsage(func(c *request, h *overview.Holder, u *subscription.PackageUsage) error {
		if c.Request().Method == http.MethodGet {
			f := ui.NewForm().Set("used_mb", strconv.FormatFloat(volume.ToMB(u.UsedBytes), 'f', -1, 64))
			return c.render(desk.AskAboutPackage(prompt, h, u, f))
		}
		f := c.form()
		return c.submit(f, desk.AskAboutPackage(prompt, h, u, f), func() error {
			if err := act(c, u.ID, f); err != nil {
				return err
			}
			return c.redirect(desk.URL(h.Subject()), prompt.Done(c.ctx))
		})
	})
	s.get(usagePath+"/"+string(prompt), staff.Support, handle)
	s.post(usagePath+"/"+string(prompt), staff.Support, handle)
}

func (s *server) showUsage(c *request, h *overview.Holder, u *subscription.PackageUsage) error {
	totals, err := h.Packages.Totals(c.ctx, s.DB)
	if err != nil {
		return err
	}
	ledger, err := h.Ledger(c.ctx, s.DB, u, c.page())
	if err != nil {
		return err
	}
	return c.render(desk.Usage(h, u, totals[u.ID], ledger))
}

func (s *server) retryUsage(c *request, h *overview.Holder, u *subscription.PackageUsage) error {
	if err := s.Engine.RetryActivation(c.ctx, c.actor(), u.ID); err != nil {
		return err
	}
	return c.redirect(desk.URL(h.Subject()), c.t("desk.activated_now"))
}
