package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/views/ui"
)

// anyone is the least role of a route that needs no sign-in.
const anyone staff.Role = "anyone"

// uploadInMemory is how much of a file is held before it goes to disk.
const uploadInMemory = 1 << 20

type handler func(*request) error

// bannerSource returns the banners that stand now. It runs for every whole
// page that a signed-in user opens, so it must be cheap.
type bannerSource func(context.Context) ([]ui.Banner, error)

// get registers a page or a fragment, for least and the roles above it.
func (s *server) get(path string, least staff.Role, h handler) {
	s.pages[path] = least
	s.echo.GET(path, s.guard(least, 0, h))
}

// post registers a change.
func (s *server) post(path string, least staff.Role, h handler) {
	limit := int64(maxBody)
	if least == anyone {
		limit = maxAnonymousBody
	}
	s.forms[path] = least
	s.echo.POST(path, s.guard(least, limit, h))
}

// upload is post for a form with a file, which the handler takes from FormFile.
func (s *server) upload(path string, least staff.Role, maxBytes int64, h handler) {
	s.forms[path] = least
	s.echo.POST(path, s.guard(least, maxBytes, h))
}

// banner adds to what every page shows to our staff at its top.
func (s *server) banner(source bannerSource) { s.banners = append(s.banners, source) }

// guard reads no body until it knows that the sender may send one.
func (s *server) guard(least staff.Role, bodyLimit int64, h handler) echo.HandlerFunc {
	return func(ec echo.Context) error {
		c, err := s.identify(ec)
		if err != nil {
			return err
		}
		if least != anyone && c.user == nil {
			return fault.New(fault.CodeUnauthorized, "error.signed_out")
		}
		if !c.mayUse(c.Request().Method, c.Path(), least) {
			return c.refusal()
		}
		return s.admission.admitForm(c, bodyLimit, func() error { return h(c) })
	}
}
