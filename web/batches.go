package web

import (
	"cmp"
	"crypto/rand"
	"maps"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/shown"
	"simdesk/app/query/find"
	"simdesk/app/work/batch"
	"simdesk/views/batches"
	"simdesk/views/ui"
)

func (s *server) batchRoutes() {
	s.get("/batches", staff.Reviewer, s.listBatches)
	s.get("/batches/new", staff.Operator, s.newBatchOfFilter)
	s.post("/batches/new", staff.Operator, s.newBatch)
	s.post("/batches/preview", staff.Operator, s.previewBatch)
	s.post("/batches", staff.Operator, s.startBatch)
	s.get("/batches/:id", staff.Reviewer, s.showBatch)
	s.post("/batches/:id/cancel", staff.Operator, s.cancelBatch)
	s.post("/batches/:id/retry", staff.Operator, s.retryBatch)
}

func (s *server) listBatches(c *request) error {
	f := c.form()
	page, err := batch.History(c.ctx, s.DB, batch.Action(f.Get("action")), c.page())
	if err != nil {
		return err
	}
	return c.render(batches.History(f, page))
}

// newBatchOfFilter takes the card list's query. With none, the form opens on a list to paste.
func (s *server) newBatchOfFilter(c *request) error {
	query := maps.Clone(c.QueryParams())
	f := ui.NewForm().Set("action", query.Get("action")).Set("kind", query.Get("kind"))
	query.Del("action")
	query.Del("kind")
	if f.Set("filter", query.Encode()); len(query) > 0 {
		f.Set("scope", batches.ScopeFilter)
	}
	return s.withBatchForm(c, f, nil)
}

// newBatch takes ticked rows, or the form again from its preview.
func (s *server) newBatch(c *request) error {
	f := c.form()
	if ticked := f.Values["iccid"]; len(ticked) > 0 {
		f.Set("iccids", strings.Join(ticked, "\n"))
	}
	return s.withBatchForm(c, f, nil)
}

// withBatchForm has act answer the form's request. It draws the form instead if there is no act, or act refuses.
func (s *server) withBatchForm(c *request, f *ui.Form, act func(batch.Request) error) error {
	query, err := url.ParseQuery(f.Get("filter"))
	if err != nil {
		return echo.ErrBadRequest
	}
	filter, err := find.ParseCardFilter(query)
	if err != nil {
		return err
	}
	f.Set("filter", filter.Values().Encode()).
		Set("scope", cmp.Or(f.Get("scope"), batches.ScopeList)).Set("action", cmp.Or(f.Get("action"), string(batch.Poll)))
	packages, err := catalog.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	if act == nil {
		return c.render(batches.New(f, packages))
	}

	r := batch.Request{Action: batch.Action(f.Get("action")), Key: f.Get("key"), Params: batch.Params{
		Check: batch.Check(f.Get("kind")), PackageCode: f.Get("package_code"), Tag: f.Get("tag"), Reason: f.Get("reason"),
	}}
	if f.Get("scope") == batches.ScopeFilter {
		r.Filter = &filter
	} else {
		r.ICCIDs = batch.Split(f.Get("iccids"))
		r.Endings = true
	}
	return c.submit(f, batches.New(f, packages), func() error { return act(r) })
}

func (s *server) previewBatch(c *request) error {
	f := c.form()
	return s.withBatchForm(c, f, func(r batch.Request) error {
		p, err := s.Batches(c.scope).Preview(c.ctx, c.user.Role, r)
		if err != nil {
			return err
		}
		return c.render(batches.Confirm(f.Set("key", rand.Text()).Show(p.Shown()), p))
	})
}

// startBatch asks again if the batch would now do something else than its preview showed. A poll changes nothing, and so just starts.
func (s *server) startBatch(c *request) error {
	f := c.form()
	return s.withBatchForm(c, f, func(r batch.Request) error {
		start := func() error {
			b, err := s.Batches(c.scope).Start(c.ctx, c.actor(), c.user.Role, r)
			if err != nil {
				return err
			}
			return c.redirect(batches.Path(b.ID), "")
		}
		begun, err := batch.Begun(c.ctx, s.DB, r.Key)
		if err != nil {
			return err
		}
		if begun != nil || r.Action == batch.Poll {
			return start()
		}
		p, err := s.Batches(c.scope).Preview(c.ctx, c.user.Role, r)
		if err != nil {
			return err
		}
		r.Params = p.Params
		return confirmBatch(c, f, p, batches.Confirm(f, p), start)
	})
}

// confirmBatch starts a batch, or draws its preview again if that is not what the form showed.
func confirmBatch(c *request, f *ui.Form, p *batch.Preview, preview templ.Component, start func() error) error {
	return c.submit(f, preview, func() error {
		if err := shown.Check(c.ctx, p.Shown()); err != nil {
			return err
		}
		return start()
	})
}

func (s *server) showBatch(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	run := batches.Run{Status: batch.Status(c.QueryParam("status")), URL: c.Request().URL.RequestURI()}
	// The batch is read first, so that a page that says "finished" shows no item as waiting.
	if run.Batch, err = batch.Find(c.ctx, s.DB, id); err != nil {
		return err
	}
	if run.Source == batch.FromFile {
		return s.redirectToImport(c, id)
	}
	if run.Items, err = batch.Items(c.ctx, s.DB, id, run.Status, c.page()); err != nil {
		return err
	}
	if run.Waits, err = run.Batch.Waits(c.ctx, s.DB); err != nil {
		return err
	}
	return c.render(c.pageOr(batches.Show(run), batches.Progress(run)))
}

func (s *server) cancelBatch(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	if _, err := s.Batches(c.scope).Cancel(c.ctx, c.actor(), id); err != nil {
		return c.warnAt(batches.Path(id), err)
	}
	return c.redirect(batches.Path(id), "")
}

func (s *server) retryBatch(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	return c.warnAt(batches.Path(id), s.previewOrRetry(c, id))
}

// previewOrRetry answers the button with the retry's preview, and the preview's form by starting it.
func (s *server) previewOrRetry(c *request, id int64) error {
	start := func() error {
		b, err := s.Batches(c.scope).Retry(c.ctx, c.actor(), id)
		if err != nil {
			return err
		}
		return c.redirect(batches.Path(b.ID), "")
	}
	begun, err := batch.RetryBegun(c.ctx, s.DB, id)
	if err != nil {
		return err
	}
	if begun != nil {
		return c.redirectWithTone(batches.Path(begun.ID), ui.Info, c.t("batches.retried_before"))
	}
	p, err := s.Batches(c.scope).PreviewRetry(c.ctx, id)
	if err != nil {
		return err
	}
	switch f := c.form(); {
	case p.Action == batch.Poll:
		return start()
	case f.Values.Has(ui.ShownField):
		return confirmBatch(c, f, p, batches.ConfirmRetry(f, p, id), start)
	default:
		return c.render(batches.ConfirmRetry(ui.NewForm().Show(p.Shown()), p, id))
	}
}
