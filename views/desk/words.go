package desk

import (
	"context"
	"strconv"
	"time"

	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/query/overview"
	"simdesk/views/history"
	"simdesk/views/outcome"
	"simdesk/views/ui"
)

// URL is the subject's page.
func URL(s overview.Subject) string { return history.SubjectURL(s.Name()) }

// UsageURL is a bought package's page.
func UsageURL(u *subscription.PackageUsage) string { return "/usages/" + strconv.FormatInt(u.ID, 10) }

func cardURL(card *overview.Card) string { return "/cards/" + card.ICCID }

func title(s overview.Subject) string { return s.Name().Number() }

func backTo(s overview.Subject) ui.Link { return ui.Link{Text: title(s), URL: URL(s)} }

func exact(t time.Time) string { return t.Format(time.DateTime) }

// confirmed says what the carrier last said of a card.
func confirmed(ctx context.Context, card *overview.Card) string {
	if card.CarrierState == "" {
		return ui.T(ctx, "desk.carrier_silent")
	}
	state := ui.T(ctx, "desk.carrier."+string(card.CarrierState))
	if card.NetworkChangedAt.IsZero() {
		return state
	}
	return ui.T(ctx, "desk.since", state, ui.DateTime(ctx, card.NetworkChangedAt))
}

// wanted says what the holds call for.
func wanted(ctx context.Context, card *overview.Card) string {
	if card.Cause() == "" {
		return ui.T(ctx, "desk.want_running")
	}
	var names []string
	for _, h := range card.Holds.List() {
		names = append(names, ui.T(ctx, "hold."+string(h)))
	}
	return ui.T(ctx, "desk.want_stopped", outcome.List(ctx, names))
}

// progress says what stands between what we want and what the carrier confirmed, or nothing if they agree.
func progress(ctx context.Context, d *overview.Detail, card *overview.Card) string {
	switch course := d.Course(card); {
	case !course.Commanded():
		return ""
	case course.Obstacle != "":
		return outcome.Obstacle(ctx, course)
	case course.CommandAt.IsZero():
		return ui.T(ctx, "desk.on_its_way")
	case card.Failing != "":
		return ui.T(ctx, "desk.next_attempt", card.Failures+1, outcome.Moment(ctx, course.CommandAt))
	default:
		return ui.T(ctx, "desk.waits_cool_down", outcome.Moment(ctx, course.CommandAt))
	}
}

// nextReading says when a card is next read, and why then.
func nextReading(ctx context.Context, card *overview.Card, next *schedule.Call) string {
	switch {
	case next == nil:
		return ui.T(ctx, "desk.no_more_readings")
	case card.Account.Paused && ui.ForAgent(ctx):
		return ui.Dash
	case card.Account.Paused:
		return ui.T(ctx, "desk.reading_paused")
	}
	when := ui.T(ctx, "desk.due_now")
	if next.DueAt.After(ui.Now(ctx)) {
		when = outcome.Moment(ctx, next.DueAt)
	}
	switch {
	case ui.ForAgent(ctx):
		return when
	case next.Failures > 0:
		return ui.T(ctx, "desk.reading_retry", when, outcome.CarrierFailure(ctx, next.LastErrorKind, next.LastError))
	case next.Why != "":
		return ui.T(ctx, "reading_why."+string(next.Why), when)
	default:
		return ui.T(ctx, "desk.reading_routine", when)
	}
}
