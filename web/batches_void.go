package web

import (
	"simdesk/app/work/batch"
	"simdesk/views/batches"
	"simdesk/views/ui"
)

// withVoid has act answer with the preview of voiding a batch's orders, unless that has begun already.
func (s *server) withVoid(act func(c *request, id int64, p *batch.Preview) error) handler {
	return func(c *request) error {
		id, err := c.id()
		if err != nil {
			return err
		}
		begun, err := batch.VoidBegun(c.ctx, s.DB, c.scope, id)
		if err != nil {
			return err
		}
		if begun != nil {
			return c.redirectWithTone(batches.Path(begun.ID), ui.Info, c.t("batches.voided_before"))
		}
		p, err := s.Batches(c.scope).PreviewVoid(c.ctx, id)
		if err != nil {
			return c.warnAt(batches.Path(id), err)
		}
		return act(c, id, p)
	}
}

func previewVoid(c *request, id int64, p *batch.Preview) error {
	return c.render(batches.ConfirmVoid(ui.NewForm().Show(p.Shown()), p, id))
}

func (s *server) voidBatch(c *request, id int64, p *batch.Preview) error {
	f := c.form()
	return confirmBatch(c, f, p, batches.ConfirmVoid(f, p, id), func() error {
		b, err := s.Batches(c.scope).Void(c.ctx, c.actor(), id, f.Get("reason"))
		if err != nil {
			return err
		}
		return c.redirect(batches.Path(b.ID), "")
	})
}
