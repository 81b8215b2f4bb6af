// Package packages draws the catalogue (套餐目录), and puts a package's terms into words.
package packages

import (
	"context"

	"simdesk/app/domain/catalog"
	"simdesk/views/ui"
)

// Validity says how long a package runs.
func Validity(ctx context.Context, t *catalog.Terms) string {
	switch {
	case t.EndsWithPeriod:
		return ui.T(ctx, "catalogue.until_refill")
	case t.Type == catalog.AddOn:
		return ui.T(ctx, "catalogue.with_main")
	case t.Calendar == catalog.NaturalMonth:
		return ui.T(ctx, "catalogue.months", t.Duration)
	default:
		return ui.T(ctx, "ui.days", t.Duration)
	}
}

// Amount shows a package's allowance or limit, which is zero when it is unlimited.
func Amount(ctx context.Context, bytes int64) string {
	if bytes == 0 {
		return ui.T(ctx, "catalogue.unlimited")
	}
	return ui.Bytes(bytes)
}
