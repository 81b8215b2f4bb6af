package web

import (
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/webhook"
	"simdesk/app/platform/fault"
	"simdesk/app/work/webhooks"
	"simdesk/views/alerting"
	"simdesk/views/i18n"
	"simdesk/views/subscriptions"
	"simdesk/views/ui"
)

func (s *server) webhookRoutes() {
	s.get("/webhooks", staff.Admin, s.listWebhooks)
	s.get("/webhooks/new", staff.Admin, s.newWebhook)
	s.post("/webhooks", staff.Admin, s.addWebhook)
	s.get("/webhooks/:id", staff.Admin, s.onWebhook(s.showWebhook))
	s.get("/webhooks/:id/edit", staff.Admin, s.onWebhook(s.webhookForm))
	s.post("/webhooks/:id/edit", staff.Admin, s.onWebhook(s.editWebhook))
	s.get("/webhooks/:id/replay", staff.Admin, s.onWebhook(s.replayForm))
	s.post("/webhooks/:id/replay", staff.Admin, s.onWebhook(s.replayWebhook))
	s.post("/webhooks/:id/test", staff.Admin, s.onWebhook(s.testWebhook))
	s.post("/webhooks/:id/retry", staff.Admin, s.onWebhook(s.retryWebhook))
	s.post("/webhooks/:id/secret", staff.Admin, s.onWebhook(s.replaceWebhookSecret))
	s.post("/webhooks/:id/delete", staff.Admin, s.onWebhook(s.deleteWebhook))
}

func (s *server) onWebhook(h func(*request, *webhook.Status) error) handler {
	return func(c *request) error {
		id, err := c.id()
		if err != nil {
			return err
		}
		status, err := webhook.StatusOf(c.ctx, s.DB, id)
		if err != nil {
			return err
		}
		return h(c, status)
	}
}

func (s *server) listWebhooks(c *request) error {
	statuses, err := webhook.Statuses(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(subscriptions.List(statuses))
}

func (s *server) newWebhook(c *request) error {
	blank := &webhook.Subscription{Language: string(i18n.From(c.ctx)), Types: subscriptions.UsualTypes}
	return c.render(subscriptions.New(ui.NewForm().Fill(blank.Shown())))
}

// addWebhook does not redirect, which would have to keep the secret somewhere.
func (s *server) addWebhook(c *request) error {
	f := c.form()
	draft := c.readWebhook(f, "/webhooks")
	return c.submit(f, subscriptions.New(f), func() error {
		added, secret, err := s.Webhooks.Add(c.ctx, c.actor(), draft)
		if err != nil {
			return err
		}
		return c.render(subscriptions.Secret(added, secret))
	})
}

func (s *server) showWebhook(c *request, status *webhook.Status) error {
	f := c.form()
	page := &subscriptions.Page{Status: status}
	view := subscriptions.Show(page, f)
	return c.submit(f, view, func() (err error) {
		state := webhook.State(f.Get("state"))
		if err := fault.OneOf("state", state, webhook.States...); err != nil && state != "" {
			return err
		}
		if page.Deliveries, err = webhook.Deliveries(c.ctx, s.DB, status.ID, state, c.page()); err != nil {
			return err
		}
		if page.Events, err = webhooks.EventsOf(c.ctx, s.DB, customer.Everyone, page.Deliveries.Items); err != nil {
			return err
		}
		if page.Untried, err = webhooks.FirstUntried(c.ctx, s.DB, &status.Subscription); err != nil {
			return err
		}
		return c.render(view)
	})
}

func (s *server) webhookForm(c *request, status *webhook.Status) error {
	return c.render(subscriptions.Edit(status, ui.EditForm(status.Shown())))
}

func (s *server) editWebhook(c *request, status *webhook.Status) error {
	f := c.form()
	draft := c.readWebhook(f, subscriptions.URL(status.ID))
	return c.submit(f, subscriptions.Edit(status, f), func() error {
		secret, err := s.Webhooks.Edit(c.ctx, c.actor(), status.ID, draft)
		if err != nil {
			return err
		}
		if secret != "" {
			return c.render(subscriptions.Secret(&status.Subscription, secret))
		}
		return c.redirect(subscriptions.URL(status.ID), c.t("webhooks.saved", draft.Name))
	})
}

func (s *server) replayForm(c *request, status *webhook.Status) error {
	return c.render(subscriptions.Replay(status, ui.NewForm()))
}

func (s *server) replayWebhook(c *request, status *webhook.Status) error {
	f := c.form()
	from := f.Time("from", s.DB.Clock.Now().Location())
	return c.submit(f, subscriptions.Replay(status, f), func() error {
		if err := s.Webhooks.Replay(c.ctx, c.actor(), status.ID, from); err != nil {
			return err
		}
		return c.redirect(subscriptions.URL(status.ID), c.t("webhooks.replaying", ui.DateTime(c.ctx, from)))
	})
}

func (s *server) testWebhook(c *request, status *webhook.Status) error {
	failure, err := s.Webhooks.Test(c.ctx, c.actor(), status.ID)
	if err != nil {
		return err
	}
	if failure != nil {
		return c.redirectWithTone(subscriptions.URL(status.ID), ui.Bad, c.t("webhooks.test_failed", alerting.FailureText(c.ctx, failure)))
	}
	return c.redirect(subscriptions.URL(status.ID), c.t("webhooks.test_arrived"))
}

func (s *server) retryWebhook(c *request, status *webhook.Status) error {
	retried, err := s.Webhooks.Retry(c.ctx, c.actor(), status.ID)
	if err != nil {
		return err
	}
	return c.redirect(subscriptions.URL(status.ID), c.t("webhooks.retrying", retried))
}

func (s *server) replaceWebhookSecret(c *request, status *webhook.Status) error {
	secret, err := s.Webhooks.ReplaceSecret(c.ctx, c.actor(), status.ID)
	if err != nil {
		return err
	}
	return c.render(subscriptions.Secret(&status.Subscription, secret))
}

func (s *server) deleteWebhook(c *request, status *webhook.Status) error {
	if err := s.Webhooks.Remove(c.ctx, c.actor(), status.ID); err != nil {
		return err
	}
	return c.redirect("/webhooks", c.t("webhooks.deleted", status.Name))
}

func (c *request) readWebhook(f *ui.Form, path string) webhooks.Draft {
	draft := webhooks.Draft{
		Name: f.Get("name"), URL: c.takeSecret(f, path, "url"), Customer: f.Get("customer"), Language: f.Get("language"), Enabled: f.Bool("enabled"),
	}
	for _, name := range f.Values["types"] {
		draft.Types = append(draft.Types, oplog.Type(name))
	}
	return draft
}
