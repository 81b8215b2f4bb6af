package web

import (
	"strconv"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
	"simdesk/app/query/overview"
	"simdesk/views/desk"
	"simdesk/views/ui"
)

const usagePath = "/usages/:id"

func (s *server) usageRoutes() {
	s.get(usagePath, staff.Reviewer, s.withUsage(s.showUsage))
	s.post(usagePath+"/retry", staff.Operator, s.withUsage(s.retryUsage))
	s.usagePrompt(desk.Cancel, func(c *request, e *engine.Engine, id int64, _ *ui.Form) error { return e.Cancel(c.ctx, c.actor(), id) })
	s.usagePrompt(desk.Void, func(c *request, e *engine.Engine, id int64, f *ui.Form) error {
		refund := optionalFen(f, "refund_fen")
		if err := c.user.Role.CheckRefund(refund); err != nil {
			return err
		}
		if err := f.Err(); err != nil {
			return err
		}
		return e.VoidRefunding(c.ctx, c.actor(), id, f.Get("reason"), refund)
	})
	s.usagePrompt(desk.StartNext, func(c *request, e *engine.Engine, id int64, f *ui.Form) error {
		return e.StartNext(c.ctx, c.actor(), id, f.Get("reason"))
	})
	s.usagePrompt(desk.Start, func(c *request, e *engine.Engine, id int64, f *ui.Form) error {
		return e.Start(c.ctx, c.actor(), id, f.Get("reason"))
	})
	s.usagePrompt(desk.Correct, func(c *request, e *engine.Engine, id int64, f *ui.Form) error {
		used := f.Float("used_mb")
		if err := f.Err(); err != nil {
			return err
		}
		return e.Correct(c.ctx, c.actor(), id, used, f.Get("reason"))
	})
}

// withUsage reads the bought package that the path names, and its holder.
func (s *server) withUsage(h func(*request, *overview.Holder, *subscription.PackageUsage) error) handler {
	return func(c *request) error {
		id, err := c.id()
		if err != nil {
			return err
		}
		holder, u, err := overview.OfUsage(c.ctx, s.DB, c.scope, id)
		if err != nil {
			return err
		}
		return h(c, holder, u)
	}
}

func (s *server) usagePrompt(prompt desk.Prompt, operate func(c *request, e *engine.Engine, usageID int64, f *ui.Form) error) {
	handle := s.withUsage(func(c *request, h *overview.Holder, u *subscription.PackageUsage) error {
		q := desk.Question{
			Prompt: prompt, Subject: h.Subject(), Path: desk.UsageURL(u) + "/" + string(prompt),
			Form: ui.NewForm().Set("used_mb", strconv.FormatFloat(volume.ToMB(u.UsedBytes), 'f', -1, 64)),
		}
		if prompt == desk.Void && c.user.Role.RefundsPart() {
			charges, err := billing.LoadCharges(c.ctx, s.DB, []int64{u.ID})
			if err != nil {
				return err
			}
			q.RefundsPart = charges[u.ID].PaidFen() > 0
		}
		return s.ask(c, q, func(e *engine.Engine, f *ui.Form) error { return operate(c, e, u.ID, f) }, func(*engine.Outcome) string { return desk.URL(q.Subject) })
	})
	s.get(usagePath+"/"+string(prompt), staff.Support, handle)
	s.post(usagePath+"/"+string(prompt), staff.Support, handle)
}

func (s *server) showUsage(c *request, h *overview.Holder, u *subscription.PackageUsage) error {
	totals, err := h.Totals(c.ctx, s.DB)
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
	return s.press(c, desk.URL(h.Subject()), func(e *engine.Engine) error { return e.RetryActivation(c.ctx, c.actor(), u.ID) })
}
