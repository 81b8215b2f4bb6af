package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
)

func (s *server) ListDevices(c echo.Context, _ ListDevicesParams) error {
	return withPage(c, find.ParseDeviceFilter, func(filter find.DeviceFilter, request store.PageRequest) error {
		page, err := find.Devices(ctxOf(c), s.DB, scopeOf(c), filter, request)
		return answerPage(c, page, err, func(d *find.Device) DeviceSummary { return deviceSummaryOf(&d.Device, d.Tags, d.Plan.AutoRenew) })
	})
}

func (s *server) CreateDevice(c echo.Context) error {
	return withBody(c, func(body NewDevice) error {
		device, err := s.Engine(scopeOf(c)).AddDevice(ctxOf(c), actorOf(c), engine.DeviceDraft{
			DeviceNo: body.DeviceNo, Customer: given(body.Customer), ICCIDs: given(body.ICCIDs),
		})
		if err != nil {
			return err
		}
		return s.answerDevice(c, http.StatusCreated, device.DeviceNo)
	})
}

func (s *server) GetDevice(c echo.Context, number DeviceNo) error {
	return s.answerDevice(c, http.StatusOK, number)
}

func (s *server) EditDevice(c echo.Context, number DeviceNo) error {
	return withBody(c, func(body DeviceEdit) error {
		if tokenOf(c).IsAgent() && body != (DeviceEdit{AutoRenew: body.AutoRenew}) {
			return RefuseAgent(c, s.DB, scopeOf(c))
		}
		device, err := fleet.FindDevice(ctxOf(c), s.DB, scopeOf(c), number)
		if err == nil && body.Customer != nil {
			err = s.Engine(scopeOf(c)).EditDevice(ctxOf(c), actorOf(c), number, *body.Customer)
		}
		if err != nil {
			return err
		}
		return s.deviceAfter(c, number, s.setAutoRenew(c, device.ID, body.AutoRenew))
	})
}

func (s *server) JoinDevice(c echo.Context, number DeviceNo) error {
	return withBody(c, func(body Members) error {
		return s.deviceAfter(c, number, s.Engine(scopeOf(c)).Join(ctxOf(c), actorOf(c), number, body.ICCIDs...))
	})
}

func (s *server) LeaveDevice(c echo.Context, number DeviceNo, iccid ICCID) error {
	return s.deviceAfter(c, number, s.Engine(scopeOf(c)).LeaveDevice(ctxOf(c), actorOf(c), number, iccid))
}

// deviceAfter answers a change with the device, unless the change failed.
func (s *server) deviceAfter(c echo.Context, number DeviceNo, err error) error {
	if err != nil {
		return err
	}
	return s.answerDevice(c, http.StatusOK, number)
}

func (s *server) answerDevice(c echo.Context, status int, number DeviceNo) error {
	h, err := overview.OfDevice(ctxOf(c), s.DB, scopeOf(c), number)
	if err != nil {
		return err
	}
	tags, err := fleet.TagsOf(ctxOf(c), s.DB, scopeOf(c), h.ID)
	if err != nil {
		return err
	}
	return c.JSON(status, Device{
		DeviceSummary: deviceSummaryOf(h.Device, tags[h.ID], h.AutoRenew), ICCIDs: iccidsOf(h), Packages: usagesOf(h), Renewal: renewalOf(h.Holder),
	})
}

func iccidsOf(h *overview.Holder) []string {
	return each(h.Cards, func(card *overview.Card) string { return card.ICCID })
}

func deviceSummaryOf(d *fleet.Device, tags []string, autoRenew bool) DeviceSummary {
	return DeviceSummary{DeviceNo: d.DeviceNo, Customer: orNull(d.Customer), Tags: append([]string{}, tags...), CreatedAt: d.CreatedAt, AutoRenew: autoRenew}
}
