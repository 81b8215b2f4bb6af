package desk

import (
	"context"
	"strconv"
	"strings"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/query/overview"
	"simdesk/views/history"
	"simdesk/views/ui"
)

// URL is the subject's page.
func URL(s overview.Subject) string { return history.SubjectURL(s.Name()) }

// UsageURL is a bought package's page.
func UsageURL(u *subscription.PackageUsage) string { return "/usages/" + strconv.FormatInt(u.ID, 10) }

func cardURL(card *overview.Card) string { return "/cards/" + card.ICCID }

func title(s overview.Subject) string { return s.Name().ICCID + s.Name().DeviceNo }

func backTo(s overview.Subject) ui.Link { return ui.Link{Text: title(s), URL: URL(s)} }

func allowance(ctx context.Context, t *catalog.Terms) string {
	if t.Unlimited() {
		return ui.T(ctx, "desk.unlimited")
	}
	switch amount := ui.Bytes(t.AllowanceBytes); t.Reset {
	case catalog.Daily:
		return ui.T(ctx, "desk.a_day", amount)
	case catalog.Monthly:
		return ui.T(ctx, "desk.a_month", amount)
	default:
		return amount
	}
}

// offer sums a package up: its data, length and price.
func offer(ctx context.Context, t *catalog.Terms) string {
	length := ui.T(ctx, "desk.addon")
	switch t.Calendar {
	case catalog.NaturalMonth:
		length = ui.T(ctx, "desk.months", t.Duration)
	case catalog.ByDay:
		length = ui.T(ctx, "ui.days", t.Duration)
	}
	return strings.Join([]string{allowance(ctx, t), length, ui.Money(t.PriceFen)}, " · ")
}

func exact(t time.Time) string { return t.Format(time.DateTime) }

// lastSecond is a package's end as people say it.
func lastSecond(end time.Time) string { return exact(end.Add(-time.Second)) }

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
	return ui.T(ctx, "desk.want_stopped", strings.Join(names, ui.T(ctx, "desk.and")))
}

// progress says what stands between what we want and what the carrier confirmed, or nothing if they agree.
func progress(ctx context.Context, d *overview.Detail, card *overview.Card) string {
	command, at := card.Next(card.Account.CoolDown())
	class := schedule.ClassOf(command, &card.Service)
	switch {
	case card.NeedsPerson:
		return ui.T(ctx, "desk.waits_for_person")
	case card.State != hold.Stopping && card.State != hold.Resuming:
		return ""
	case class.Automatic() && !card.Account.Enforcing:
		return ui.T(ctx, "desk.waits_observing")
	case command == hold.Stop && d.Braked(card):
		return ui.T(ctx, "desk.waits_braked")
	case at.After(d.Now) && card.Failing != "":
		return ui.T(ctx, "desk.next_attempt", card.Failures+1, moment(ctx, at))
	case at.After(d.Now):
		return ui.T(ctx, "desk.waits_cool_down", moment(ctx, at))
	default:
		return ui.T(ctx, "desk.on_its_way")
	}
}

// moment leaves the date out of a time today.
func moment(ctx context.Context, t time.Time) string {
	if ui.Date(ctx, t) == ui.Date(ctx, ui.Now(ctx)) {
		return t.Format(time.TimeOnly)
	}
	return ui.DateTime(ctx, t)
}

// explanation is a finding in words that staff can read to the caller.
func explanation(ctx context.Context, d *overview.Detail, card *overview.Card, f overview.Finding) string {
	key := "finding." + string(f)
	main := d.Packages.Main()
	next := d.Packages.Next()
	switch f {
	case overview.IsRetired:
		return ui.T(ctx, key, ui.DateTime(ctx, card.RetiredAt))
	case overview.OverLimit:
		if main == nil {
			return ui.T(ctx, "hold.quota")
		}
		key = "finding.quota"
		if d.Outlook.RenewsAt.Before(main.EndsAt) || d.Packages.Successor() != nil {
			key = "finding.quota_until"
		}
		return ui.T(ctx, key, main.Terms.Name, ui.DateTime(ctx, d.Outlook.RenewsAt))
	case overview.Lapsed:
		return ui.T(ctx, key, ui.DateTime(ctx, card.LapsedAt))
	case overview.InGrace:
		return ui.T(ctx, key, ui.DateTime(ctx, card.GraceEnd()))
	case overview.Exempt:
		return ui.T(ctx, key, ui.DateTime(ctx, card.ExemptUntil))
	case overview.StoppedByOthers:
		reasons := []string{}
		for _, reason := range card.CarrierReasons.List() {
			reasons = append(reasons, ui.T(ctx, "reason."+string(reason)))
		}
		if len(reasons) > 0 {
			return ui.T(ctx, "finding.found_stopped_because", strings.Join(reasons, ui.T(ctx, "desk.and")))
		}
		return ui.T(ctx, key)
	case overview.CommandFailing:
		return ui.T(ctx, key, card.Failures, ui.T(ctx, "kind."+string(card.Failing)))
	case overview.AwaitsStartDate:
		return ui.T(ctx, key, next.Terms.Name, ui.Date(ctx, next.NotBefore))
	case overview.ActivationStuck:
		return ui.T(ctx, key, next.Terms.Name)
	default:
		return ui.T(ctx, key)
	}
}

func findingTone(card *overview.Card, f overview.Finding) ui.Tone {
	switch f {
	case overview.Exempt, overview.NeverPackaged, overview.NotActivated, overview.IsRetired:
		return ui.Info
	case overview.InGrace, overview.AwaitsRealName, overview.AwaitsStartDate, overview.ActivationStuck:
		return ui.Warning
	default:
		if card.State == hold.Running {
			return ui.Warning
		}
		return ui.Bad
	}
}

// nextReading says when a card is next read, and why then.
func nextReading(ctx context.Context, card *overview.Card, next *schedule.Call) string {
	switch {
	case next == nil:
		return ui.T(ctx, "desk.no_more_readings")
	case card.Account.Paused:
		return ui.T(ctx, "desk.reading_paused")
	}
	when := ui.T(ctx, "desk.due_now")
	if next.DueAt.After(ui.Now(ctx)) {
		when = moment(ctx, next.DueAt)
	}
	switch {
	case next.Failures > 0:
		return ui.T(ctx, "desk.reading_retry", when, next.LastError)
	case next.Why != "":
		return ui.T(ctx, "reading_why."+string(next.Why), when)
	default:
		return ui.T(ctx, "desk.reading_routine", when)
	}
}
