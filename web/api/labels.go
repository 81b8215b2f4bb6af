package api

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

func (s *server) TagCard(c echo.Context, iccid ICCID) error {
	return s.cardAfter(c, iccid, s.tag(c, engine.Target{ICCID: iccid}))
}

func (s *server) TagDevice(c echo.Context, number DeviceNo) error {
	return s.deviceAfter(c, number, s.tag(c, engine.Target{DeviceNo: number}))
}

func (s *server) UntagCard(c echo.Context, iccid ICCID, params UntagCardParams) error {
	return s.cardAfter(c, iccid, s.untag(c, engine.Target{ICCID: iccid}, given(params.Tag)))
}

func (s *server) UntagDevice(c echo.Context, number DeviceNo, params UntagDeviceParams) error {
	return s.deviceAfter(c, number, s.untag(c, engine.Target{DeviceNo: number}, given(params.Tag)))
}

func (s *server) NoteCard(c echo.Context, iccid ICCID) error {
	return s.note(c, engine.Target{ICCID: iccid})
}

func (s *server) NoteDevice(c echo.Context, number DeviceNo) error {
	return s.note(c, engine.Target{DeviceNo: number})
}

func (s *server) tag(c echo.Context, target engine.Target) error {
	return withBody(c, func(body Tags) error {
		id, err := target.Find(ctxOf(c), s.DB, scopeOf(c))
		if err != nil {
			return err
		}
		err = fleet.AddTags(ctxOf(c), s.DB, scopeOf(c), actorOf(c), id, strings.Join(body.Tags, ","))
		if refusal := fault.As(err); refusal != nil {
			return refusal.On("tags")
		}
		return err
	})
}

func (s *server) untag(c echo.Context, target engine.Target, tag string) error {
	id, err := target.Find(ctxOf(c), s.DB, scopeOf(c))
	if err != nil {
		return err
	}
	return fleet.RemoveTag(ctxOf(c), s.DB, scopeOf(c), actorOf(c), id, tag)
}

func (s *server) note(c echo.Context, target engine.Target) error {
	return withBody(c, func(body Note) error {
		id, err := target.Find(ctxOf(c), s.DB, scopeOf(c))
		if err != nil {
			return err
		}
		if err := fleet.AddNote(ctxOf(c), s.DB, actorOf(c), id, body.Note); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	})
}
