package web

import (
	"context"
	"crypto/rand"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/app/work/batch"
	"simdesk/views/desk"
	"simdesk/views/ui"
)

const (
	cardPath   = "/cards/:iccid"
	devicePath = "/devices/:device_no"
)

func (s *server) deskRoutes() {
	for _, page := range []string{cardPath, devicePath} {
		s.get(page, staff.Reviewer, s.withSubject(s.showSubject))
		s.get(page+"/live", staff.Reviewer, s.withSubject(s.showLive))
		s.get(page+"/order", staff.Support, s.withSubject(s.previewOrder))
		s.post(page+"/order", staff.Support, s.withSubject(s.placeOrder))
		s.post(page+"/poll", staff.Support, s.withSubject(s.pollNow))
		s.post(page+"/tags", staff.Support, s.withSubject(s.changeTags(fleet.AddTags)))
		s.post(page+"/untag", staff.Support, s.withSubject(s.changeTags(fleet.RemoveTag)))
		s.post(page+"/notes", staff.Support, s.withSubject(s.addNote))
	}
	s.promptRoutes()
	s.usageRoutes()
}

type subjectHandler func(*request, overview.Subject) error

// withSubject reads the card or device that the path names.
func (s *server) withSubject(h subjectHandler) handler {
	return func(c *request) error {
		subject, err := overview.Find(c.ctx, s.DB, find.Subject{ICCID: c.Param("iccid"), DeviceNo: c.Param("device_no")})
		if refusal := fault.As(err); refusal != nil && refusal.Code == fault.CodeInvalid {
			return echo.ErrNotFound
		} else if err != nil {
			return err
		}
		return h(c, subject)
	}
}

// detail also returns the parameters that place its chart and history.
func (s *server) detail(c *request, subject overview.Subject) (*overview.Detail, url.Values, error) {
	f := &ui.Form{Values: url.Values{}}
	for _, name := range []string{"until", "cursor"} {
		if value := c.QueryParam(name); value != "" {
			f.Set(name, value)
		}
	}
	window := overview.Window{LastDay: f.Time("until", subject.Now.Location()), Cursor: f.Get("cursor")}
	if err := f.Err(); err != nil {
		return nil, nil, err
	}
	d, err := subject.Detail(c.ctx, s.DB, window)
	return d, f.Values, err
}

func orderForm(packageCode string) *ui.Form {
	return ui.NewForm().Set("key", "console-"+rand.Text()).Set("package_code", packageCode)
}

func (s *server) showSubject(c *request, subject overview.Subject) error {
	d, query, err := s.detail(c, subject)
	if err != nil {
		return err
	}
	order := desk.Order{Subject: subject, Form: orderForm(c.QueryParam("package_code")), OnSale: d.OnSale, Query: query}
	return c.render(desk.Page(d, order, s.Sandbox != nil))
}

func (s *server) showLive(c *request, subject overview.Subject) error {
	d, query, err := s.detail(c, subject)
	if err != nil {
		return err
	}
	return c.render(desk.Live(d, query))
}

// refresh answers a form on the page: with its next state, and the live region as it is after the change.
func (s *server) refresh(c *request, form func(*overview.Detail) templ.Component) error {
	return s.withSubject(func(c *request, subject overview.Subject) error {
		if !c.fromHtmx() {
			return c.redirect(desk.URL(subject), "")
		}
		d, query, err := s.detail(c, subject)
		if err != nil {
			return err
		}
		return c.render(desk.Refreshed(d, query, form(d)))
	})(c)
}

func (s *server) previewOrder(c *request, subject overview.Subject) error {
	onSale, err := catalog.OnSale(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(desk.OrderForm(desk.Order{Subject: subject, Form: c.form(), OnSale: onSale}))
}

func (s *server) placeOrder(c *request, subject overview.Subject) error {
	onSale, err := catalog.OnSale(c.ctx, s.DB)
	if err != nil {
		return err
	}
	f := c.form()
	form := desk.Order{Subject: subject, Form: f, OnSale: onSale, Query: c.QueryParams()}
	return c.submit(f, desk.OrderForm(form), func() error {
		order, err := s.Engine.Order(c.ctx, c.actor(), engine.OrderRequest{
			Target: engine.Target(subject.Holder.Subject().Name()), PackageCode: f.Get("package_code"),
			Key: f.Get("key"), StartNow: f.Bool("start_now"), Reason: f.Get("reason"),
		})
		if err != nil {
			return err
		}
		return s.refresh(c, func(d *overview.Detail) templ.Component {
			form.Subject = d.Subject
			form.Form = orderForm("")
			form.Placed = c.t("desk.placed_started", order.OrderNo)
			if u := d.Packages.Find(order.UsageID); u != nil && u.Status == subscription.Pending {
				form.Placed = c.t("desk.placed_queued", order.OrderNo)
			}
			return desk.OrderForm(form)
		})
	})
}

// pollNow asks for each card by itself, which gives it the rank of a person's request.
func (s *server) pollNow(c *request, subject overview.Subject) error {
	for _, card := range subject.Concerned() {
		request := batch.Request{Action: batch.Poll, Params: batch.Params{Check: batch.CheckAll}, ICCIDs: []string{card.ICCID}}
		if _, err := s.Batches.Start(c.ctx, c.actor(), c.user.Role, request); err != nil {
			return err
		}
	}
	return c.redirect(desk.URL(subject), c.t("desk.polling"))
}

func (s *server) changeTags(change func(context.Context, *store.DB, oplog.Actor, int64, string) error) subjectHandler {
	return func(c *request, subject overview.Subject) error {
		tags, err := fleet.TagsOf(c.ctx, s.DB, subject.OwnID())
		if err != nil {
			return err
		}
		f := c.form()
		return c.submit(f, desk.Tags(subject, tags[subject.OwnID()], f), func() error {
			if err := change(c.ctx, s.DB, c.actor(), subject.OwnID(), f.Get("tag")); err != nil {
				return err
			}
			return s.refresh(c, func(d *overview.Detail) templ.Component { return desk.Tags(subject, d.Tags, ui.NewForm()) })
		})
	}
}

func (s *server) addNote(c *request, subject overview.Subject) error {
	f := c.form()
	return c.submit(f, desk.Note(subject, f), func() error {
		if err := fleet.AddNote(c.ctx, s.DB, c.actor(), subject.OwnID(), f.Get("note")); err != nil {
			return err
		}
		return s.refresh(c, func(*overview.Detail) templ.Component { return desk.Note(subject, ui.NewForm()) })
	})
}
