package accounts

import (
	"context"
	"strings"
	"time"

	"simdesk/app/domain/commission"
	"simdesk/app/platform/volume"
	"simdesk/views/outcome"
	"simdesk/views/ui"
)

// Line is one line of a check's report, for its page and for the command line. The context need only carry a language.
type Line struct {
	ID          string
	Label, Text string
	Mark        Mark
}

// Mark sums a line up.
type Mark string

// The marks.
const (
	Fine    Mark = "fine"
	Unsure  Mark = "unsure"
	Problem Mark = "problem"
)

func (m Mark) tone() ui.Tone {
	return map[Mark]ui.Tone{Fine: ui.Good, Unsure: ui.Neutral, Problem: ui.Bad}[m]
}

// Word names the mark.
func (m Mark) Word(ctx context.Context) string { return ui.T(ctx, "commission.mark."+string(m)) }

// FindingLine says what a call answered. Times are given in the zone of the account's cycle, as its portal shows them.
func FindingLine(ctx context.Context, f commission.Finding, zone *time.Location) Line {
	line := Line{ID: "call-" + string(f.Call), Label: callName(ctx, f.Call), Mark: Fine}
	switch {
	case f.Failed():
		line.Mark = Problem
		line.Text = outcome.CarrierFailure(ctx, f.ErrorKind, f.Error)
	case f.Empty:
		line.Mark = Unsure
		line.Text = ui.T(ctx, "commission.empty")
	case len(f.Names) > 0:
		line.Text = understood(ctx, f, zone) + " · " + strings.Join(f.Names, " ")
	default:
		line.Text = understood(ctx, f, zone)
	}
	return line
}

func callName(ctx context.Context, call commission.Call) string {
	return ui.T(ctx, "commission.call."+string(call))
}

func understood(ctx context.Context, f commission.Finding, zone *time.Location) string {
	const layout = "2006-01-02 15:04"
	key := "commission.says." + string(f.Call)
	amount := ui.T(ctx, "commission.amount", ui.Decimal(float64(f.Bytes)/float64(volume.MB)), ui.Number(f.Bytes))
	switch f.Call {
	case commission.Usage, commission.DayEnd, commission.Closing:
		return ui.T(ctx, "commission.used_between", amount, f.From.In(zone).Format(layout), f.Until.In(zone).Format(layout))
	case commission.GroupUsage, commission.GroupAllowance:
		return amount
	case commission.Status, commission.BatchStatus:
		words := []string{ui.T(ctx, "commission.state."+string(f.State))}
		for _, reason := range f.Reasons {
			words = append(words, ui.T(ctx, "reason."+string(reason)))
		}
		return strings.Join(words, " · ")
	case commission.Groups, commission.GroupMembers:
		return ui.T(ctx, key, f.Count)
	case commission.SignIn, commission.Identity:
		return ui.T(ctx, key)
	default:
		if f.Yes {
			return ui.T(ctx, key+"_yes")
		}
		return ui.T(ctx, key+"_no")
	}
}

// ComparisonLines say whether the figures agree.
func ComparisonLines(ctx context.Context, check *commission.Check) (lines []Line) {
	for _, c := range commission.Compare(check.Findings) {
		line := Line{
			ID: "compare-" + string(c.Earlier) + "-" + string(c.Later), Mark: Fine,
			Label: ui.T(ctx, "commission.against", callName(ctx, c.Earlier), callName(ctx, c.Later)), Text: ui.T(ctx, "commission.verdict."+string(c.Verdict)),
		}
		if c.Verdict.Doubtful() {
			line.Mark = Problem
		} else if c.Verdict == commission.TooLittle {
			line.Mark = Unsure
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return []Line{{ID: "compare-none", Label: ui.T(ctx, "commission.figures"), Text: ui.T(ctx, "commission.nothing_to_compare"), Mark: Unsure}}
	}
	return lines
}

// TrialLines say how the stop and resume went, or how far they have come while the check is under way.
func TrialLines(ctx context.Context, t *commission.Trial, underWay bool) []Line {
	line := Line{ID: "trial", Label: ui.T(ctx, "commission.trial"), Text: ui.T(ctx, "commission.stage."+string(t.Stage)), Mark: Problem}
	switch {
	case t.Stage == commission.Resumed:
		line.Mark = Fine
		return []Line{line, coolDownLine(ctx, t)}
	case underWay && (t.Stage == commission.Planned || t.Stage == commission.Waiting):
		line.Mark = Unsure
		line.Text = ui.T(ctx, "commission.now."+string(t.Stage))
	case t.Error != "":
		line.Text += " " + outcome.CarrierFailure(ctx, t.ErrorKind, t.Error)
	}
	return []Line{line}
}

func coolDownLine(ctx context.Context, t *commission.Trial) Line {
	seconds := func(d time.Duration) string { return ui.Number(int64(d / time.Second)) }
	accepted := seconds(t.AcceptedAfter + time.Second - 1)
	line := Line{ID: "cool-down", Label: ui.T(ctx, "accounts.cool_down"), Mark: Fine}
	line.Text = ui.T(ctx, "commission.no_cool_down", accepted, seconds(t.Setting))
	if t.Refusals > 0 {
		line.Text = ui.T(ctx, "commission.cool_down", seconds(t.RefusedAfter), accepted, seconds(t.Setting))
	}
	if t.SettingTooShort() {
		line.Mark = Problem
		line.Text += " " + ui.T(ctx, "commission.raise_cool_down", accepted)
	}
	return line
}
