package export

import (
	"context"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/sheet"
)

// startAndEnd is the catalogue's columns for first use, an add-on's end and a pool's count.
func startAndEnd(ctx context.Context) []Column[*catalog.Package] {
	ifFirstUse := func(cell func(*catalog.Terms) sheet.Cell) func(*catalog.Package) sheet.Cell {
		return func(r *catalog.Package) sheet.Cell {
			if !r.Terms.StartOnFirstUse {
				return sheet.Cell{}
			}
			return cell(r.Terms)
		}
	}
	return []Column[*catalog.Package]{
		{"column.start_on_first_use", func(r *catalog.Package) sheet.Cell { return yesOrNo(ctx, r.Terms.StartOnFirstUse) }},
		{"column.test_data", ifFirstUse(func(t *catalog.Terms) sheet.Cell { return megabytes(t.TestDataBytes) })},
		{"column.start_within_days", ifFirstUse(func(t *catalog.Terms) sheet.Cell { return sheet.Number(t.StartWithinDays) })},
		{"column.ends_with", func(r *catalog.Package) sheet.Cell { return word(ctx, "package_ending.", r.Terms.EndsWith()) }},
		{"column.per_card", func(r *catalog.Package) sheet.Cell { return yesOrNo(ctx, r.Terms.PerCard) }},
	}
}

// silentUntil is blank unless there is a package, and it waits for first use.
func silentUntil(u *subscription.PackageUsage) sheet.Cell {
	if u == nil || !u.AwaitsFirstUse() {
		return sheet.Cell{}
	}
	return sheet.Time(u.SilentUntil())
}
