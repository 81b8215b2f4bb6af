package accounts

import (
	"context"
	"net/url"
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/query/stats"
	"simdesk/views/ui"
)

// NewPath cannot be an account's, since no code begins with a hyphen.
const NewPath = "/accounts/-/new"

// Path is the page of an account.
func Path(code string) string { return "/accounts/" + url.PathEscape(code) }

// Scoped narrows a list's address to an account, unless the code is blank.
func Scoped(address, code string) string {
	parsed, err := url.Parse(address)
	if err != nil || code == "" {
		return address
	}
	query := parsed.Query()
	query.Set("account", code)
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

// Options offers every account, or any.
func Options(ctx context.Context, all carrieraccount.Accounts) (options []ui.Option) {
	for _, a := range all {
		options = append(options, ui.Option{Value: a.Code, Label: a.Name})
	}
	return ui.OrAny(ctx, options)
}

// Banners names the accounts that only observe. Several share one line.
func Banners(ctx context.Context, all carrieraccount.Accounts) []ui.Banner {
	var observing carrieraccount.Accounts
	for _, a := range all {
		if !a.Enforcing {
			observing = append(observing, a)
		}
	}
	if len(observing) == 0 {
		return nil
	}
	banner := ui.Banner{Tone: ui.Warning, Text: ui.T(ctx, "accounts.banner", observing[0].Name), Link: ui.Link{Text: ui.T(ctx, "accounts.review"), URL: Path(observing[0].Code)}}
	if len(observing) > 1 {
		banner.Text = ui.T(ctx, "accounts.banner_many", len(observing))
		banner.Link.URL = "/accounts"
	}
	return []ui.Banner{banner}
}

// Seconds shows a length of time that may not be known.
func Seconds(ctx context.Context, seconds *float64) string {
	if seconds == nil {
		return ui.Dash
	}
	d := time.Duration(*seconds * float64(time.Second))
	if d > 0 && d < time.Millisecond {
		return "< " + ui.Duration(ctx, time.Millisecond)
	}
	return ui.Duration(ctx, d)
}

// SuccessRate shows the share of a window's work that succeeded.
func SuccessRate(w stats.Window) string { return ui.Percent(w.Succeeded, w.Succeeded+w.Failed) }

// Total is the calls of every kind, added up.
type Total struct {
	// Window has only its counts.
	stats.Window
	// Backlog is nil before the first count.
	Backlog *stats.Backlog
	// Worst is the kind that failed most.
	Worst stats.Kind
}

// Sum adds up the carrier calls among some work, over the last hour or day.
func Sum(work []stats.Work, day bool) Total {
	t := Total{Worst: stats.Usage}
	var mostFailed int64
	for _, w := range work {
		if w.Slots == nil {
			continue
		}
		window := w.Over(day)
		t.Succeeded += window.Succeeded
		t.Failed += window.Failed
		t.PerMinute += window.PerMinute
		if window.Failed > mostFailed {
			t.Worst = w.Kind
			mostFailed = window.Failed
		}
		if w.Backlog == nil {
			continue
		}
		if t.Backlog == nil {
			t.Backlog = new(stats.Backlog)
		}
		t.Backlog.Due += w.Backlog.Due
		t.Backlog.Held += w.Backlog.Held
	}
	return t
}

// Due shows the size of a backlog that may not be known.
func Due(b *stats.Backlog) string {
	if b == nil {
		return ui.Dash
	}
	return ui.Number(b.Due)
}
