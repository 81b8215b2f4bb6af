package desk

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/diagnosis"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/staff"
	"simdesk/app/query/overview"
	"simdesk/app/work/diagnose"
	"simdesk/views/outcome"
	"simdesk/views/ui"
)

// Diagnosis is a run, with its card as it stands now.
type Diagnosis struct {
	*diagnosis.Run
	Card *overview.Card
}

func (d Diagnosis) url() string { return cardURL(d.Card) + "/diagnoses/" + strconv.FormatInt(d.ID, 10) }

func (d Diagnosis) refresh() time.Duration {
	if d.UnderWay {
		return 500 * time.Millisecond
	}
	return 0
}

func (d Diagnosis) unknowns() int {
	return len(slices.DeleteFunc(d.Checks(), func(c diagnosis.Check) bool { return c.Result() != diagnosis.Unknown }))
}

// advice is what to tell the caller about the first failure, and what to do.
func (d Diagnosis) advice(ctx context.Context, failed diagnosis.Check) string {
	said := outcome.CheckSentence(ctx, failed)
	switch {
	case failed.Finding == diagnosis.Held:
		return outcome.Join(ctx, said, d.holdAdvice(ctx, failed.Hold))
	case failed.Finding == diagnosis.Stopped && len(failed.Reasons.Imposed()) > 0:
		return outcome.Join(ctx, said, outcome.Remedy(ctx, failed.Reasons))
	case failed.Finding == diagnosis.Stopped && d.Card.State == hold.Resuming:
		return outcome.Join(ctx, said, ui.T(ctx, "diagnosis.advice.resuming"))
	case failed.Finding == diagnosis.Inactive && d.Card.ActivationDue():
		return outcome.Join(ctx, said, ui.T(ctx, "diagnosis.advice.activating"))
	case !ui.ForStaff(ctx) && slices.Contains(needSupplier, failed.Finding):
		return outcome.Join(ctx, said, ui.T(ctx, "diagnosis.advice.ask_supplier"))
	default:
		return outcome.Join(ctx, said, ui.T(ctx, "diagnosis.advice."+string(failed.Finding)))
	}
}

// needSupplier are the failures that an agent cannot cure.
var needSupplier = []diagnosis.Finding{diagnosis.Retired, diagnosis.Stopped, diagnosis.Cancelled, diagnosis.DataOff}

func (d Diagnosis) holdAdvice(ctx context.Context, h hold.Hold) string {
	switch h {
	case hold.Quota, hold.NoPackage, hold.Manual:
		return ui.T(ctx, "diagnosis.advice.held_"+string(h))
	default:
		return ui.T(ctx, "diagnosis.advice.held")
	}
}

// cures are the links to what puts a failure right. The carrier's repairs are offered apart.
func (d Diagnosis) cures(ctx context.Context, failed diagnosis.Check) []ui.Link {
	link := func(text, below string) []ui.Link { return []ui.Link{{Text: text, URL: cardURL(d.Card) + below}} }
	foundStopped := failed.Finding == diagnosis.Stopped && d.Card.State != hold.Resuming && ui.ForStaff(ctx)
	switch {
	case failed.Finding == diagnosis.Retired && d.Card.AwaitsCancellation() && ui.ForStaff(ctx):
		return link(Unretire.word(ctx, "title"), "/"+string(Unretire))
	case failed.Finding == diagnosis.Cancelled, d.Card.IsRetired():
		return nil
	case !ui.Can(ctx, staff.Support), failed.Hold == hold.Manual && ui.ForAgent(ctx) && !d.Card.StoppedByAgent:
		return nil
	case failed.Hold == hold.Manual, foundStopped:
		return link(Resume.word(ctx, "title"), "/"+string(Resume))
	case failed.Hold == hold.Quota:
		return link(ui.T(ctx, "desk.order_addon"), "#order")
	case failed.Hold == hold.NoPackage, failed.Finding == diagnosis.Inactive && !d.Card.Supply.HasDataLeft():
		return link(ui.T(ctx, "desk.order"), "#order")
	case failed.Finding == diagnosis.Held, failed.Finding == diagnosis.Inactive:
		return link(ui.T(ctx, "diagnosis.open_card"), "#service")
	default:
		return nil
	}
}

// repairs returns those of the carrier's repairs that could help, and apart from them those that this carrier lacks.
func (d Diagnosis) repairs(ctx context.Context) (offered, lacking []diagnose.Repair) {
	if !ui.ForStaff(ctx) || d.Card.IsRetired() {
		return nil, nil
	}
	consider := func(repair diagnose.Repair, couldHelp bool) {
		switch {
		case !couldHelp:
		case repair.OfferedBy(d.Card.Account.Protocol().Abilities):
			offered = append(offered, repair)
		default:
			lacking = append(lacking, repair)
		}
	}
	consider(diagnose.Unbind, slices.ContainsFunc(d.Arrived, func(c diagnosis.Check) bool {
		return c.Finding == diagnosis.Separated || slices.Contains(c.Reasons.List(), carrier.ReasonDeviceChanged)
	}))
	failed, found := d.FirstFailure()
	consider(diagnose.ResetNetwork, !found || failed.Name == diagnosis.Session || failed.Name == diagnosis.LastTraffic)
	return offered, lacking
}

func (d Diagnosis) repairAction(ctx context.Context, repair diagnose.Repair) ui.Action {
	return ui.Action{Text: ui.T(ctx, "kind."+string(repair)), URL: cardURL(d.Card) + "/" + strings.ReplaceAll(string(repair), "_", "-")}
}

var resultTones = map[diagnosis.Result]ui.Tone{diagnosis.Pass: ui.Good, diagnosis.Fail: ui.Bad, diagnosis.Unknown: ui.Neutral}
