package export

import (
	"simdesk/app/platform/sheet"
	"simdesk/app/query/report"
)

// CustomerReport is a month per customer.
func CustomerReport() []Column[*report.Line] {
	return append([]Column[*report.Line]{
		{"column.customer", func(r *report.Line) sheet.Cell { return sheet.Text(r.Name) }},
	}, figures...)
}

// PackageReport is a month per package.
func PackageReport() []Column[*report.Line] {
	return append([]Column[*report.Line]{
		{"column.package_code", func(r *report.Line) sheet.Cell { return sheet.Identifier(r.Name) }},
		{"column.package", func(r *report.Line) sheet.Cell { return sheet.Text(r.Title) }},
	}, figures...)
}

var figures = []Column[*report.Line]{
	{"column.used", func(r *report.Line) sheet.Cell { return megabytes(r.UsedBytes) }},
	{"column.overage", func(r *report.Line) sheet.Cell { return megabytes(r.OverageBytes) }},
	{"column.unpackaged", func(r *report.Line) sheet.Cell { return megabytes(r.UnpackagedBytes) }},
	{"column.corrected", func(r *report.Line) sheet.Cell { return megabytes(r.CorrectedBytes) }},
	{"column.sold", func(r *report.Line) sheet.Cell { return sheet.Number(r.Sold) }},
	{"column.sales", func(r *report.Line) sheet.Cell { return yuan(r.SalesFen) }},
}

// DayReport is a month's sales per day.
func DayReport() []Column[*report.DaySales] {
	return []Column[*report.DaySales]{
		{"column.order_day", func(r *report.DaySales) sheet.Cell { return sheet.Day(r.Day) }},
		{"column.sold", func(r *report.DaySales) sheet.Cell { return sheet.Number(r.Sold) }},
		{"column.sales", func(r *report.DaySales) sheet.Cell { return yuan(r.SalesFen) }},
	}
}

// CycleReport is each account's billing cycle.
func CycleReport() []Column[*report.Cycle] {
	return []Column[*report.Cycle]{
		{"column.account", func(r *report.Cycle) sheet.Cell { return sheet.Identifier(r.AccountCode) }},
		{"column.first_day", func(r *report.Cycle) sheet.Cell { return sheet.Day(r.Start) }},
		{"column.last_day", func(r *report.Cycle) sheet.Cell { return sheet.Day(r.LastDay()) }},
		{"column.cards", func(r *report.Cycle) sheet.Cell { return sheet.Number(r.Cards) }},
		{"column.counter", func(r *report.Cycle) sheet.Cell { return megabytes(r.CounterBytes) }},
		{"column.charged", func(r *report.Cycle) sheet.Cell { return megabytes(r.ChargedBytes) }},
		{"column.uncharged", func(r *report.Cycle) sheet.Cell { return megabytes(r.CounterBytes - r.ChargedBytes) }},
		{"column.overage", func(r *report.Cycle) sheet.Cell { return knownMegabytes(r.Overage()) }},
		{"column.unpackaged", func(r *report.Cycle) sheet.Cell { return knownMegabytes(r.Unpackaged()) }},
		{"column.differing", func(r *report.Cycle) sheet.Cell { return sheet.Number(r.Differing) }},
		{"column.unsplit", func(r *report.Cycle) sheet.Cell { return sheet.Number(r.Unsplit) }},
		{"column.settled", func(r *report.Cycle) sheet.Cell { return sheet.Number(r.Settled) }},
		{"column.unsettled", func(r *report.Cycle) sheet.Cell { return sheet.Number(r.Unsettled()) }},
	}
}

// Differences is the cards that differ in one cycle.
func Differences() []Column[*report.Difference] {
	return []Column[*report.Difference]{
		{"column.iccid", func(r *report.Difference) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.customer", func(r *report.Difference) sheet.Cell { return sheet.Text(r.Customer) }},
		{"column.counter", func(r *report.Difference) sheet.Cell { return megabytes(r.CounterBytes) }},
		{"column.charged", func(r *report.Difference) sheet.Cell { return megabytes(r.ChargedBytes) }},
		{"column.uncharged", func(r *report.Difference) sheet.Cell { return megabytes(r.CounterBytes - r.ChargedBytes) }},
		{"column.overage", func(r *report.Difference) sheet.Cell { return knownMegabytes(r.OverageBytes) }},
		{"column.unpackaged", func(r *report.Difference) sheet.Cell { return knownMegabytes(r.UnpackagedBytes) }},
	}
}
