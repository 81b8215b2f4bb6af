package alerting

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"unicode"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/views/i18n"
	"simdesk/views/ui"
)

// Word is the product's notify.Wording.
func Word(language string, d alertchannel.Digest) (subject, body string) {
	ctx := i18n.With(context.Background(), i18n.Choose(language))
	if d.IsTest() {
		return ui.T(ctx, "message.subject", ui.T(ctx, "message.test")), ui.T(ctx, "message.test_body")
	}
	paragraphs := make([]string, len(d))
	for i, group := range d {
		lines := []string{Heading(ctx, group)}
		for _, example := range group.Examples {
			lines = append(lines, "- "+exampleLine(ctx, group, example))
		}
		if rest := group.Count - int64(len(group.Examples)); rest > 0 && len(group.Examples) > 0 {
			lines = append(lines, "- "+ui.T(ctx, "message.more", rest))
		}
		paragraphs[i] = strings.Join(lines, "\n")
	}
	subject = Heading(ctx, d[0])
	if len(d) > 1 {
		subject = ui.T(ctx, "message.and_others", subject)
	}
	return ui.T(ctx, "message.subject", subject), strings.Join(paragraphs, "\n\n")
}

// Heading sums up one group of a message.
func Heading(ctx context.Context, g alertchannel.Group) string {
	label := ui.T(ctx, "severity."+string(g.Severity))
	if g.Resolved {
		label = ui.T(ctx, "message.resolved")
	}
	return ui.T(ctx, "message.heading", label, kindName(ctx, g.Kind), g.Count)
}

func exampleLine(ctx context.Context, g alertchannel.Group, e alertchannel.Example) string {
	const layout = "01-02 15:04"
	var line string
	if !g.Resolved {
		fired := &alert.Alert{Cause: alert.Cause{Kind: g.Kind, Topic: e.Topic}, Value: e.Value, Threshold: e.Threshold}
		line = Describe(ctx, fired) + " " + e.Detail
	}
	if !e.ResolvedAt.IsZero() {
		line += " " + ui.T(ctx, "message.lasted", e.FiredAt.Format(layout), e.ResolvedAt.Format(layout))
	}
	name := cmp.Or(e.ICCID, e.DeviceNo, e.PoolNo, e.Account)
	if namedByTopic := g.Kind == alert.ChannelFailing || g.Kind == alert.WebhookFailing; namedByTopic && g.Resolved {
		name = e.Topic
	}
	if name != "" {
		line = ui.T(ctx, "ui.labelled", name, strings.TrimSpace(line))
	}
	// A carrier's error must not start a line of its own, or turn the text around.
	return strings.Join(strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || !unicode.IsGraphic(r) }), " ")
}

func kindName(ctx context.Context, kind alert.Kind) string { return ui.T(ctx, "alert."+string(kind)) }

// FailureText says why an attempt failed, and what to look at.
func FailureText(ctx context.Context, f *alertchannel.Failure) string {
	return ui.T(ctx, "delivery_failure."+string(f.Reason), strconv.Itoa(f.Code), strings.Join(f.Recipients, ", "))
}
