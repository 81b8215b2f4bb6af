package export

import (
	"context"
	"strings"

	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/sheet"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/app/work/batch"
	"simdesk/views/alerting"
	"simdesk/views/desk"
	"simdesk/views/history"
	"simdesk/views/i18n"
)

// Alerts is the list of alerts.
func Alerts(ctx context.Context) []Column[*find.Alert] {
	return []Column[*find.Alert]{
		{"column.time", func(r *find.Alert) sheet.Cell { return sheet.Time(r.FiredAt) }},
		{"column.severity", func(r *find.Alert) sheet.Cell { return word(ctx, "severity.", r.Severity) }},
		{"column.type", func(r *find.Alert) sheet.Cell { return word(ctx, "alert.", r.Kind) }},
		{"column.iccid", func(r *find.Alert) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.device_no", func(r *find.Alert) sheet.Cell { return sheet.Identifier(r.DeviceNo) }},
		{"column.pool_no", func(r *find.Alert) sheet.Cell { return sheet.Identifier(r.PoolNo) }},
		{"column.account", func(r *find.Alert) sheet.Cell { return sheet.Identifier(r.AccountCode) }},
		{"column.package", func(r *find.Alert) sheet.Cell { return sheet.Text(r.PackageName) }},
		{"column.description", func(r *find.Alert) sheet.Cell { return sheet.Text(alerting.Describe(ctx, &r.Alert)) }},
		{"column.error", func(r *find.Alert) sheet.Cell { return sheet.Text(r.Detail) }},
		{"column.resolved_at", func(r *find.Alert) sheet.Cell { return sheet.Time(r.ResolvedAt) }},
		{"column.acknowledged_at", func(r *find.Alert) sheet.Cell { return sheet.Time(r.AcknowledgedAt) }},
		{"column.acknowledged_by", func(r *find.Alert) sheet.Cell { return sheet.Text(string(r.AcknowledgedBy)) }},
	}
}

// Operations is the operation log.
func Operations(ctx context.Context) []Column[*find.Operation] {
	return []Column[*find.Operation]{
		{"column.time", func(r *find.Operation) sheet.Cell { return sheet.Time(r.At) }},
		{"column.type", func(r *find.Operation) sheet.Cell { return sheet.Text(history.Title(ctx, r)) }},
		{"column.iccid", func(r *find.Operation) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.device_no", func(r *find.Operation) sheet.Cell { return sheet.Identifier(r.DeviceNo) }},
		{"column.pool_no", func(r *find.Operation) sheet.Cell { return sheet.Identifier(r.PoolNo) }},
		{"column.actor", func(r *find.Operation) sheet.Cell { return sheet.Text(history.Actor(ctx, r.Actor)) }},
		{"column.description", func(r *find.Operation) sheet.Cell { return sheet.Text(history.Sentence(ctx, r)) }},
		{"column.remark", func(r *find.Operation) sheet.Cell { return sheet.Text(history.Remark(r)) }},
		{"column.evidence", func(r *find.Operation) sheet.Cell { return sheet.Text(strings.Join(history.Evidence(ctx, r), "; ")) }},
	}
}

// Batches is the history of batches.
func Batches(ctx context.Context) []Column[*batch.Batch] {
	return []Column[*batch.Batch]{
		{"column.batch", func(r *batch.Batch) sheet.Cell { return sheet.Number(r.ID) }},
		{"column.time", func(r *batch.Batch) sheet.Cell { return sheet.Time(r.CreatedAt) }},
		{"column.type", func(r *batch.Batch) sheet.Cell { return word(ctx, "batch_action.", r.Action) }},
		{"column.remark", func(r *batch.Batch) sheet.Cell { return sheet.Text(r.Params.Reason) }},
		{"column.actor", func(r *batch.Batch) sheet.Cell { return sheet.Text(history.Actor(ctx, r.CreatedBy)) }},
		{"column.cards", func(r *batch.Batch) sheet.Cell { return sheet.Number(r.Total) }},
		{"column.succeeded", func(r *batch.Batch) sheet.Cell { return sheet.Number(r.Succeeded) }},
		{"column.failed", func(r *batch.Batch) sheet.Cell { return sheet.Number(r.Failed) }},
		{"column.cancelled", func(r *batch.Batch) sheet.Cell { return sheet.Number(r.Cancelled) }},
		{"column.finished_at", func(r *batch.Batch) sheet.Cell { return sheet.Time(r.FinishedAt) }},
	}
}

// BatchItems is what became of each card of a batch.
func BatchItems(ctx context.Context) []Column[*batch.Item] {
	return []Column[*batch.Item]{
		{"column.iccid", func(r *batch.Item) sheet.Cell { return sheet.Identifier(r.Entry) }},
		{"column.outcome", func(r *batch.Item) sheet.Cell { return word(ctx, "item_status.", r.Status) }},
		{"column.error", func(r *batch.Item) sheet.Cell { return refusal(ctx, r) }},
		{"column.device_no", func(r *batch.Item) sheet.Cell { return sheet.Identifier(r.DeviceNo) }},
	}
}

func refusal(ctx context.Context, item *batch.Item) sheet.Cell {
	if item.Fault == nil {
		return sheet.Cell{}
	}
	return sheet.Text(i18n.From(ctx).Fault(item.Fault))
}

// FailedActivations is the packages that could not be started.
func FailedActivations() []Column[find.FailedActivation] {
	return []Column[find.FailedActivation]{
		{"column.iccid", func(r find.FailedActivation) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.device_no", func(r find.FailedActivation) sheet.Cell { return sheet.Identifier(r.DeviceNo) }},
		{"column.pool_no", func(r find.FailedActivation) sheet.Cell { return sheet.Identifier(r.PoolNo) }},
		{"column.package", func(r find.FailedActivation) sheet.Cell { return sheet.Text(r.PackageName) }},
		{"column.due_at", func(r find.FailedActivation) sheet.Cell { return sheet.Time(r.StartsAt) }},
		{"column.attempts", func(r find.FailedActivation) sheet.Cell { return sheet.Number(r.Attempts) }},
		{"column.error", func(r find.FailedActivation) sheet.Cell { return sheet.Text(r.LastError) }},
	}
}

// FailedCommands is the cards whose stop or resume keeps failing.
func FailedCommands(ctx context.Context) []Column[*fleet.Card] {
	return []Column[*fleet.Card]{
		{"column.iccid", func(r *fleet.Card) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.customer", func(r *fleet.Card) sheet.Cell { return sheet.Text(r.Customer) }},
		{"column.type", func(r *fleet.Card) sheet.Cell { return word(ctx, "kind.", r.Failing) }},
		{"column.attempts", func(r *fleet.Card) sheet.Cell { return sheet.Number(r.Failures) }},
		{"column.needs_person", func(r *fleet.Card) sheet.Cell { return yesOrNo(ctx, r.NeedsPerson) }},
		{"column.error", func(r *fleet.Card) sheet.Cell { return sheet.Text(r.LastError) }},
	}
}

// Ledger is the entries of one bought package.
func Ledger(ctx context.Context) []Column[overview.Line] {
	return []Column[overview.Line]{
		{"desk.day_read", func(r overview.Line) sheet.Cell {
			if r.WholeMonth {
				return sheet.Text(desk.LineDate(ctx, r))
			}
			return sheet.Day(r.Day)
		}},
		{"column.iccid", func(r overview.Line) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"desk.period_from", func(r overview.Line) sheet.Cell { return sheet.Time(r.PeriodStart) }},
		{"desk.entry", func(r overview.Line) sheet.Cell { return sheet.Text(desk.EntryName(ctx, r)) }},
		{"column.used", func(r overview.Line) sheet.Cell { return megabytes(r.Bytes) }},
	}
}

// Deliveries is the messages that were sent to the channels.
func Deliveries(ctx context.Context, channels []*alertchannel.Channel) []Column[*alertchannel.Delivery] {
	names := make(map[int64]string)
	for _, c := range channels {
		names[c.ID] = c.Name
	}
	return []Column[*alertchannel.Delivery]{
		{"column.time", func(r *alertchannel.Delivery) sheet.Cell { return sheet.Time(r.CreatedAt) }},
		{"deliveries.channel", func(r *alertchannel.Delivery) sheet.Cell { return sheet.Text(names[r.ChannelID]) }},
		{"deliveries.content", func(r *alertchannel.Delivery) sheet.Cell { return digest(ctx, r.Digest) }},
		{"column.status", func(r *alertchannel.Delivery) sheet.Cell { return word(ctx, "delivery_state.", r.State) }},
		{"column.attempts", func(r *alertchannel.Delivery) sheet.Cell { return sheet.Number(r.Attempts) }},
		{"column.error", func(r *alertchannel.Delivery) sheet.Cell {
			if r.Failure == nil {
				return sheet.Cell{}
			}
			return sheet.Text(alerting.FailureText(ctx, r.Failure))
		}},
	}
}

func digest(ctx context.Context, groups alertchannel.Digest) sheet.Cell {
	if groups.IsTest() {
		return word(ctx, "message.", "test")
	}
	headings := make([]string, len(groups))
	for i, group := range groups {
		headings[i] = alerting.Heading(ctx, group)
	}
	return sheet.Text(strings.Join(headings, "; "))
}
