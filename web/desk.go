package web

import (
	"context"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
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
	for _, page := range []string{cardPath, devicePath, poolPath} {
		s.get(page, staff.Reviewer, s.withSubject(s.showSubject))
		s.get(page+"/live", staff.Reviewer, s.withSubject(s.showLive))
		s.get(page+"/order", staff.Support, s.withSubject(s.previewOrder))
		s.post(page+"/order", staff.Support, s.withSubject(s.placeOrder))
		s.post(page+"/tags", staff.Support, s.withSubject(s.changeTags(fleet.AddTags)))
		s.post(page+"/untag", staff.Support, s.withSubject(s.changeTags(fleet.RemoveTag)))
		s.post(page+"/notes", staff.Support, s.withSubject(s.addNote))
	}
	s.post(cardPath+"/poll", staff.Support, s.withSubject(s.pollNow))
	s.post(devicePath+"/poll", staff.Support, s.withSubject(s.pollNow))
	s.promptRoutes()
	s.detailRoutes()
	s.usageRoutes()
	s.autoRenewRoutes()
}

type subjectHandler func(*request, overview.Subject) error

// withSubject reads the card, device or pool that the path names.
func (s *server) withSubject(h subjectHandler) handler {
	return func(c *request) error {
		subject, err := overview.Find(c.ctx, s.DB, c.scope, find.Subject{ICCID: c.Param("iccid"), DeviceNo: c.Param("device_no"), PoolNo: c.Param("pool_no")})
		if refusal := fault.As(err); refusal != nil && refusal.Code == fault.CodeInvalid {
			return echo.ErrNotFound
		} else if err != nil {
			return err
		}
		return h(c, subject)
	}
}

// pageQuery is the parameters that place a page's chart and history, and name its polls.
func pageQuery(c *request) url.Values {
	query := url.Values{}
	for _, name := range []string{"until", "cursor", "poll"} {
		if c.QueryParam(name) != "" {
			query[name] = c.QueryParams()[name]
		}
	}
	return query
}

func (s *server) view(c *request, subject overview.Subject) (v desk.View, err error) {
	v.Query = pageQuery(c)
	f := &ui.Form{Values: v.Query}
	window := overview.Window{LastDay: f.Time("until", subject.Now.Location()), Cursor: f.Get("cursor")}
	if err := f.Err(); err != nil {
		return v, err
	}
	var pollIDs []int64
	for _, text := range v.Query["poll"] {
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return v, echo.ErrBadRequest
		}
		pollIDs = append(pollIDs, id)
	}
	if v.Detail, err = subject.Detail(c.ctx, s.DB, window); err != nil {
		return v, err
	}
	if v.Polls, err = batch.CardPolls(c.ctx, s.DB, c.scope, pollIDs, subject.CardIDs()); err != nil {
		return v, err
	}
	return v, v.Foresee(c.ctx, s.Engine(c.scope), c.actor())
}

func (s *server) showSubject(c *request, subject overview.Subject) error {
	v, err := s.view(c, subject)
	if err != nil {
		return err
	}
	order, err := s.orderForm(c, subject, ui.NewForm().Set("package_code", c.QueryParam("package_code")).Set("start_on", c.QueryParam("start_on")))
	if err != nil {
		return err
	}
	return c.render(desk.Page(v, order, s.Sandbox != nil))
}

func (s *server) showLive(c *request, subject overview.Subject) error {
	v, err := s.view(c, subject)
	if err != nil {
		return err
	}
	return c.render(desk.Live(v))
}

// refresh answers a form on the page: with its next state, and the live region as it is after the change.
func (s *server) refresh(c *request, form func(*overview.Detail) templ.Component) error {
	return s.withSubject(func(c *request, subject overview.Subject) error {
		if !c.fromHtmx() {
			return c.redirect(desk.URL(subject), "")
		}
		v, err := s.view(c, subject)
		if err != nil {
			return err
		}
		return c.render(desk.Refreshed(v, form(v.Detail)))
	})(c)
}

// pollNow asks for each card by itself, which gives it the rank of a person's request. The page then follows those polls.
func (s *server) pollNow(c *request, subject overview.Subject) error {
	polls := url.Values{}
	for _, card := range subject.Concerned() {
		if subject.Card == nil && card.State == hold.Retired {
			continue
		}
		request := batch.Request{Action: batch.Poll, Params: batch.Params{Check: batch.CheckAll}, ICCIDs: []string{card.ICCID}}
		started, err := s.Batches(c.scope).Start(c.ctx, c.actor(), c.user.Role, request)
		if err != nil {
			return err
		}
		polls.Add("poll", strconv.FormatInt(started.ID, 10))
	}
	return c.redirect(desk.URL(subject)+"?"+polls.Encode(), "")
}

func (s *server) changeTags(change func(context.Context, *store.DB, customer.Scope, oplog.Actor, int64, string) error) subjectHandler {
	return func(c *request, subject overview.Subject) error {
		tags, err := fleet.TagsOf(c.ctx, s.DB, c.scope, subject.OwnID())
		if err != nil {
			return err
		}
		f := c.form()
		return c.submit(f, desk.Tags(subject, tags[subject.OwnID()], f), func() error {
			if err := change(c.ctx, s.DB, c.scope, c.actor(), subject.OwnID(), f.Get("tag")); err != nil {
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
