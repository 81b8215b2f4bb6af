package web

import (
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/views/desk"
	"simdesk/views/history"
	"simdesk/views/ui"
)

func (s *server) detailRoutes() {
	for _, page := range []string{cardPath, devicePath, poolPath} {
		s.get(page+"/edit", staff.Support, s.withSubject(showDetailsForm))
		s.post(page+"/edit", staff.Support, s.withSubject(s.editDetails))
	}
	// No device number begins with an underscore, and "new" could be one.
	s.get("/devices/_new", staff.Support, func(c *request) error { return c.render(desk.NewDevice(ui.NewForm())) })
	s.post("/devices", staff.Support, s.addDevice)
}

func showDetailsForm(c *request, subject overview.Subject) error {
	if subject.IsPoolItself() {
		return c.render(desk.EditDetails(subject, ui.EditForm(engine.PoolValues(subject.Pool))))
	}
	if subject.Card == nil {
		return c.render(desk.EditDetails(subject, ui.EditForm(engine.DeviceValues(subject.Device))))
	}
	return c.render(desk.EditDetails(subject, ui.EditForm(engine.CardValues(subject.Card.Card))))
}

func (s *server) editDetails(c *request, subject overview.Subject) error {
	f := c.form()
	edit := func(e *engine.Engine) error {
		if subject.IsPoolItself() {
			return e.EditPool(c.ctx, c.actor(), subject.Pool.PoolNo, engine.PoolDetails{Customer: new(f.Get("customer"))})
		}
		if subject.Card == nil {
			return e.EditDevice(c.ctx, c.actor(), subject.Device.DeviceNo, f.Get("customer"))
		}
		return e.Do(c.ctx, c.actor(), subject.Card.ICCID, engine.EditCard(fleet.Details{MSISDN: f.Get("msisdn"), IMEI: f.Get("imei"), Customer: f.Get("customer")}))
	}
	return c.submit(f, desk.EditDetails(subject, f), func() error {
		o, err := s.Engine(c.scope).Perform(edit, nil)
		if err != nil {
			return err
		}
		return c.report(desk.URL(subject), o)
	})
}

func (s *server) addDevice(c *request) error {
	f := c.form()
	return c.submit(f, desk.NewDevice(f), func() error {
		iccids, err := s.typedCards(c, f)
		if err != nil {
			return err
		}
		draft := engine.DeviceDraft{DeviceNo: f.Get("device_no"), Customer: f.Get("customer"), ICCIDs: iccids}
		device, err := s.Engine(c.scope).AddDevice(c.ctx, c.actor(), draft)
		if err != nil {
			return err
		}
		return c.redirect(history.SubjectURL(find.Subject{DeviceNo: device.DeviceNo}), c.t("desk.device_added"))
	})
}
