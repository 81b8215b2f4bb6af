package web

import (
	"github.com/a-h/templ"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/query/overview"
	"simdesk/views/desk"
	"simdesk/views/outcome"
	"simdesk/views/ui"
)

func orderRequest(subject overview.Subject, f *ui.Form) engine.OrderRequest {
	return engine.OrderRequest{
		Target: subject.Target(), PackageCode: f.Get("package_code"), StartNow: f.Bool("start_now"), Reason: f.Get("reason"),
		PriceFen: optionalFen(f, "price_fen"), ExternalNo: f.Get("external_no"),
		StartOn: f.Get(subscription.StartOnField),
	}
}

// orderForm completes a form with its key, and with the preview of the package that it names.
func (s *server) orderForm(c *request, subject overview.Subject, f *ui.Form) (form desk.Order, err error) {
	if f.Get("key") == "" {
		f.Set("key", newKey())
	}
	form = desk.Order{Subject: subject, Form: f, Query: pageQuery(c), Focus: f.Bool("focus")}
	if form.OnSale, err = billing.OnSaleTo(c.ctx, s.DB, subject.Holder.CustomerID); err != nil {
		return form, err
	}
	try := func(r engine.OrderRequest) (desk.Preview, error) {
		return s.preview(c, func(e *engine.Engine) error {
			_, err := e.Order(c.ctx, c.actor(), r)
			return err
		})
	}
	// A reason, number or price that is wrong must not hide the preview.
	typed := &ui.Form{Values: f.Values}
	r := orderRequest(subject, typed)
	r.Reason = ""
	r.ExternalNo = ""
	if typed.Err() != nil || billing.CheckPrice(r.PriceFen) != nil {
		r.PriceFen = nil
	}
	chosen := form.Chosen()
	if chosen != nil {
		if form.Preview, err = try(r); err != nil {
			return form, err
		}
	}
	if _, err := subscription.ParseStartOn(r.StartOn, s.DB.Clock.Now()); err != nil {
		form.Preview.Refusal = fault.As(err)
	}
	carried := form.Preview
	if refusal := carried.Refusal; refusal != nil && billing.IsShortOfMoney(refusal) && c.scope.IsEveryone() {
		// A lower price may yet be typed, and changes nothing else.
		free := r
		free.PriceFen = new(int64)
		if carried, err = try(free); err != nil {
			return form, err
		}
	}
	f.Show(valuesOf(carried))
	if chosen != nil && chosen.Type == catalog.Main && subject.UsedUp() && !r.StartNow {
		r.StartNow = true
		startedNow, err := try(r)
		form.CanStartNow = startedNow.Outcome != nil
		return form, err
	}
	return form, nil
}

func (s *server) previewOrder(c *request, subject overview.Subject) error {
	form, err := s.orderForm(c, subject, c.form())
	if err != nil {
		return err
	}
	return c.render(desk.OrderForm(form))
}

func (s *server) placeOrder(c *request, subject overview.Subject) error {
	f := c.form()
	refused := drawnLater(func() (templ.Component, error) {
		form, err := s.orderForm(c, subject, f)
		return desk.OrderForm(form), err
	})
	r := orderRequest(subject, f)
	r.Key = f.Get("key")
	return c.submit(f, refused, func() error {
		var order *subscription.Order
		o, err := s.perform(c, func(e *engine.Engine) (err error) {
			order, err = e.Order(c.ctx, c.actor(), r)
			return err
		})
		if err != nil {
			return err
		}
		placed := outcome.Sentence{Tone: ui.Info, Text: c.t("desk.placed_before", order.OrderNo)}
		if o.Changed() {
			placed = outcome.Message(c.ctx, o)
			placed.Text = outcome.Join(c.ctx, c.t("desk.placed", order.OrderNo), placed.Text)
		}
		if !c.fromHtmx() {
			return c.redirectWithTone(desk.URL(subject), placed.Tone, placed.Text)
		}
		return s.refresh(c, func(d *overview.Detail) templ.Component {
			return drawnLater(func() (templ.Component, error) {
				form, err := s.orderForm(c, d.Subject, ui.NewForm())
				form.Placed = placed
				return desk.OrderForm(form), err
			})
		})
	})
}
