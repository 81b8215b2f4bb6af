package web

import (
	"cmp"
	"crypto/rand"
	"maps"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/staff"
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
	}
	return c.submit(f, batches.New(f, packages), func() error { return act(r) })
}

func (s *server) previewBatch(c *request) error {
	f := c.form()
	return s.withBatchForm(c, f, func(r batch.Request) error {
		p, err := s.Batches.Preview(c.ctx, c.user.Role, r)
		if err != nil {
			return err
		}
		return confirmBatch(c, f.Set("key", rand.Text()), p, false)
	})
}

func confirmBatch(c *request, f *ui.Form, p *batch.Preview, grown bool) error {
	return c.render(batches.Confirm(f.Set("seen", strconv.FormatInt(p.N, 10)), p, grown))
}

// startBatch asks again before it changes more cards than were counted.
func (s *server) startBatch(c *request) error {
	f := c.form()
	return s.withBatchForm(c, f, func(r batch.Request) error {
		if r.Filter != nil && r.Action != batch.Poll {
			p, err := s.Batches.Preview(c.ctx, c.user.Role, r)
			if err != nil {
				return err
			}
			if p.N > f.Int("seen") {
				return confirmBatch(c, f, p, true)
			}
		}
		b, err := s.Batches.Start(c.ctx, c.actor(), c.user.Role, r)
		if err != nil {
			return err
		}
		return c.redirect(batches.Path(b.ID), "")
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
	return c.render(c.pageOr(batches.Show(run), batches.Progress(run)))
}

func (s *server) cancelBatch(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	if _, err := s.Batches.Cancel(c.ctx, c.actor(), id); err != nil {
		return err
	}
	return c.redirect(batches.Path(id), "")
}

func (s *server) retryBatch(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	b, err := s.Batches.Retry(c.ctx, c.actor(), id)
	if err != nil {
		return err
	}
	return c.redirect(batches.Path(b.ID), "")
}
