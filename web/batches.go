package web

import (
	"cmp"
	"crypto/rand"
	"maps"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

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
	s.get("/batches/:id/void", staff.Operator, s.withVoid(previewVoid))
	s.post("/batches/:id/void", staff.Operator, s.withVoid(s.voidBatch))
}

func (s *server) listBatches(c *request) error {
	f := c.form()
	page, err := batch.History(c.ctx, s.DB, c.scope, batch.Action(f.Get("action")), c.page())
	if err != nil {
		return err
	}
	return c.render(batches.History(f, page))
}

// newBatchOfFilter takes the query of the card list or the device list. With none, the form opens on a list to paste.
func (s *server) newBatchOfFilter(c *request) error {
	query := maps.Clone(c.QueryParams())
	f := ui.NewForm()
	for _, name := range []string{"of", "action", "kind"} {
		f.Set(name, query.Get(name))
		query.Del(name)
	}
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
	if ticked := f.Values["device_no"]; len(ticked) > 0 {
		f.Set("device_nos", strings.Join(ticked, "\n"))
	}
	return s.withBatchForm(c, f, nil)
}

// withBatchForm has act answer the form's request. It draws the form instead if there is no act, or act refuses.
func (s *server) withBatchForm(c *request, f *ui.Form, act func(batch.Request) error) error {
	r, err := pickedBy(f)
	if err != nil {
		return err
	}
	f.Set("action", cmp.Or(f.Get("action"), string(firstAction(c)))).Set("periods", cmp.Or(f.Get("periods"), "1"))
	packages, err := s.catalogueOf(c)
	if err != nil {
		return err
	}
	if act == nil {
		return c.render(batches.New(f, packages))
	}

	r.Action = batch.Action(f.Get("action"))
	r.Key = f.Get("key")
	r.Params = batch.Params{Check: batch.Check(f.Get("kind")), PackageCode: f.Get("package_code"), Tag: f.Get("tag"), Reason: f.Get("reason")}
	r.StartOn = f.Get("start_on")
	if r.Action == batch.Assign {
		r.Customer = new(f.Get("customer"))
	}
	if r.Action == batch.Renew {
		r.Periods = f.OptionalInt("periods")
	}
	if f.Get("auto_renew") != "" {
		r.AutoRenew = new(f.Bool("auto_renew"))
	}
	return c.submit(f, batches.New(f, packages), func() error { return act(r) })
}

// pickedBy returns a request that has only the form's cards or devices. It leaves the form's filter in its checked form.
func pickedBy(f *ui.Form) (r batch.Request, err error) {
	query, err := url.ParseQuery(f.Get("filter"))
	if err != nil {
		return r, echo.ErrBadRequest
	}
	f.Set("scope", cmp.Or(f.Get("scope"), batches.ScopeList))
	byFilter := f.Get("scope") == batches.ScopeFilter
	if batches.OfDevices(f) {
		filter, err := find.ParseDeviceFilter(query)
		f.Set("filter", filter.Values().Encode())
		if byFilter {
			return batch.Request{DeviceFilter: &filter}, err
		}
		return batch.Request{DeviceNos: batch.SplitDevices(f.Get("device_nos"))}, err
	}
	filter, err := find.ParseCardFilter(query)
	f.Set("filter", filter.Values().Encode())
	if byFilter {
		return batch.Request{Filter: &filter}, err
	}
	return batch.Request{ICCIDs: batch.Split(f.Get("iccids")), Endings: true}, err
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
		begun, err := batch.Begun(c.ctx, s.DB, c.scope, r.Key)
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
	if run.Batch, err = batch.Find(c.ctx, s.DB, c.scope, id); err != nil {
		return err
	}
	if run.Source == batch.FromFile {
		return s.redirectToImport(c, id)
	}
	if run.Items, err = batch.Items(c.ctx, s.DB, c.scope, id, run.Status, c.page()); err != nil {
		return err
	}
	if run.Waits, err = run.Batch.Waits(c.ctx, s.DB, c.scope); err != nil {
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
	begun, err := batch.RetryBegun(c.ctx, s.DB, c.scope, id)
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

// firstAction is the one that a new form has chosen. An agent polls from a card's own page.
func firstAction(c *request) batch.Action {
	if c.user.IsAgent() {
		return batch.Renew
	}
	return batch.Poll
}
