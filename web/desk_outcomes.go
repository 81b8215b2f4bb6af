package web

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/views/desk"
	"simdesk/views/i18n"
	"simdesk/views/outcome"
	"simdesk/views/ui"
)

// preview tries an operation. An input that is still missing or half typed is no refusal.
func (s *server) preview(c *request, operation engine.Operation) (desk.Preview, error) {
	o, err := s.Engine(c.scope).Preview(operation)
	switch refusal := fault.As(err); {
	case refusal == nil:
		return desk.Preview{Outcome: o}, err
	case refusal.Code == fault.CodeInvalid && refusal.Field != "":
		return desk.Preview{}, nil
	default:
		return desk.Preview{Refusal: refusal}, nil
	}
}

// valuesOf is what a form carries of its preview. Where there was none, it was shown no harm.
func valuesOf(p desk.Preview) shown.Values { return cmp.Or(p.Outcome, new(engine.Outcome)).Shown() }

// perform runs an operation, unless it would now do something else than its form showed.
func (s *server) perform(c *request, operation engine.Operation) (*engine.Outcome, error) {
	return s.Engine(c.scope).Perform(operation, func(o *engine.Outcome) error { return shown.Check(c.ctx, o.Shown()) })
}

// report goes to a page, which says what an operation did.
func (c *request) report(path string, o *engine.Outcome) error {
	message := outcome.Message(c.ctx, o)
	return c.redirectWithTone(path, message.Tone, message.Text)
}

// press runs the operation of a button that has no form, and goes to a page that says what came of it.
func (s *server) press(c *request, path string, operation engine.Operation) error {
	o, err := s.Engine(c.scope).Perform(operation, nil)
	if err != nil {
		return c.warnAt(path, err)
	}
	return c.report(path, o)
}

// warnAt answers a button that the present state refuses, as when its page is old: the page at path gives the reason. It passes on any other error.
func (c *request) warnAt(path string, err error) error {
	refusal := fault.As(err)
	if refusal == nil || refusal.Code != fault.CodeConflict {
		return err
	}
	return c.redirectWithTone(path, ui.Warning, i18n.From(c.ctx).Fault(refusal))
}

// drawnLater builds a view only if it is drawn, and so after the action that it may be refused by.
func drawnLater(build func() (templ.Component, error)) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		view, err := build()
		if err != nil {
			return err
		}
		return view.Render(ctx, w)
	})
}

// promptOperation is what a prompt's form asks of the engine.
type promptOperation func(*engine.Engine, *ui.Form) error

// ask serves a prompt: its page, its preview as inputs are typed, and its confirmation, after which it goes to next.
func (s *server) ask(c *request, q desk.Question, operate promptOperation, next func(*engine.Outcome) string) error {
	opening := c.Request().Method == http.MethodGet && !c.partial()
	if !opening {
		q.Form = c.form()
	}
	previewed := func() (_ desk.Question, err error) {
		typed := &ui.Form{Values: q.Form.Values} // What it finds wrong is not the form's problem yet.
		q.Preview, err = s.preview(c, func(e *engine.Engine) error { return operate(e, typed) })
		q.Shown = valuesOf(q.Preview)
		if !opening {
			keepPeriod(q.Shown, q.Form)
		}
		q.Form.Values.Del(ui.ShownField) // The preview's region carries it instead.
		return q, err
	}
	page := drawnLater(func() (templ.Component, error) {
		q, err := previewed()
		return c.pageOr(desk.Ask(q), desk.Answer(q)), err
	})
	if c.Request().Method == http.MethodGet || c.QueryParams().Has(desk.PreviewOnly) {
		return c.render(page)
	}
	return c.submit(q.Form, page, func() error {
		o, err := s.perform(c, func(e *engine.Engine) error { return operate(e, q.Form) })
		if err != nil {
			return err
		}
		return c.report(next(o), o)
	})
}

// keepPeriod holds a correction to the allowance period that its form carries, so that typing after midnight does not move it to the next unnoticed.
func keepPeriod(values shown.Values, f *ui.Form) {
	carried, err := shown.Decode(f.Get(ui.ShownField))
	if period := carried.Get(engine.PeriodValue); err == nil && period.Text != "" {
		values[slices.IndexFunc(values, func(v shown.Value) bool { return v.Name == period.Name })].Text = period.Text
	}
}
