package export

import (
	"context"

	"simdesk/app/domain/billing"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/sheet"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
	"simdesk/app/query/statement"
	"simdesk/views/money"
	"simdesk/views/ui"
)

// The kinds of a statement's first and last rows, which are no entries.
const (
	opening billing.Kind = "opening"
	closing billing.Kind = "closing"
)

// WithBalances puts a statement's opening balance before its entries, and its closing balance after them.
func WithBalances(ctx context.Context, s statement.Statement, entries Pages[*statement.Line]) Pages[*statement.Line] {
	return func(request store.PageRequest) (store.Page[*statement.Line], error) {
		page, err := entries(request)
		if request.Cursor == "" {
			first := &statement.Line{Entry: billing.Entry{Kind: opening, At: s.Month, BalanceFen: s.OpeningFen}}
			page.Items = append([]*statement.Line{first}, page.Items...)
		}
		if page.Next == "" {
			at := clock.Earliest(clock.Month(s.Month, 1).Add(-1), ui.Now(ctx))
			page.Items = append(page.Items, &statement.Line{Entry: billing.Entry{Kind: closing, At: at, BalanceFen: s.ClosingFen}})
		}
		return page, err
	}
}

// Statement is the rows of WithBalances.
func Statement(ctx context.Context) []Column[*statement.Line] {
	isBalance := func(r *statement.Line) bool { return r.Kind == opening || r.Kind == closing }
	return []Column[*statement.Line]{
		{"column.time", func(r *statement.Line) sheet.Cell { return sheet.Time(r.At) }},
		{"money.kind", func(r *statement.Line) sheet.Cell {
			if isBalance(r) {
				return word(ctx, "money.", r.Kind)
			}
			return word(ctx, "entry_kind.", r.Kind)
		}},
		{"money.column.amount", func(r *statement.Line) sheet.Cell {
			if isBalance(r) {
				return sheet.Cell{}
			}
			return yuan(r.AmountFen)
		}},
		{"money.column.balance", func(r *statement.Line) sheet.Cell { return yuan(r.BalanceFen) }},
		{"money.about", func(r *statement.Line) sheet.Cell { return sheet.Text(money.Reason(ctx, r)) }},
		{"column.order_no", func(r *statement.Line) sheet.Cell { return sheet.Identifier(r.OrderNo) }},
		{"money.external_no", func(r *statement.Line) sheet.Cell { return sheet.Identifier(r.ExternalNo) }},
		{"column.package_code", func(r *statement.Line) sheet.Cell { return sheet.Identifier(r.PackageCode) }},
		{"column.package", func(r *statement.Line) sheet.Cell { return sheet.Text(r.PackageName) }},
		{"column.iccid", func(r *statement.Line) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.device_no", func(r *statement.Line) sheet.Cell { return sheet.Identifier(r.DeviceNo) }},
		{"money.column.pool_no", func(r *statement.Line) sheet.Cell { return sheet.Identifier(r.PoolNo) }},
	}
}

// CustomerMargins is a month's margin by customer.
func CustomerMargins() []Column[*report.MarginLine] {
	return append([]Column[*report.MarginLine]{
		{"column.customer", func(r *report.MarginLine) sheet.Cell { return sheet.Text(r.Name) }},
	}, margin...)
}

// PackageMargins is a month's margin by package.
func PackageMargins() []Column[*report.MarginLine] {
	return append([]Column[*report.MarginLine]{
		{"column.package_code", func(r *report.MarginLine) sheet.Cell { return sheet.Identifier(r.PackageCode) }},
		{"column.package", func(r *report.MarginLine) sheet.Cell { return sheet.Text(r.Name) }},
	}, margin...)
}

var margin = []Column[*report.MarginLine]{
	{"margin.cards", func(r *report.MarginLine) sheet.Cell { return sheet.Number(r.Cards) }},
	{"margin.idle", func(r *report.MarginLine) sheet.Cell { return sheet.Number(r.IdleCards) }},
	{"column.used", func(r *report.MarginLine) sheet.Cell { return megabytes(r.UsedBytes) }},
	{"column.sales", func(r *report.MarginLine) sheet.Cell { return yuan(r.SalesFen) }},
	{"money.column.fees", func(r *report.MarginLine) sheet.Cell { return yuan(r.FeesFen) }},
	{"money.column.traffic", func(r *report.MarginLine) sheet.Cell { return yuan(r.TrafficFen) }},
	{"money.column.margin", func(r *report.MarginLine) sheet.Cell { return yuan(r.MarginFen()) }},
}
