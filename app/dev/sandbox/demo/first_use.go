package demo

import (
	"context"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/catalog"
)

const (
	boxedYear      = "Y-1G-FIRST-USE"
	addOnThisMonth = "ADD-2G-MONTH"
)

var (
	boxedYearTerms = sold(boxedYear, "360 天 1GB（首次使用生效）", gb, 1500, days(360), func(d *catalog.Draft) {
		d.StartOnFirstUse = true
		d.TestDataMB = new(1.0)
		d.StartWithinDays = new(int64(45))
	})
	addOnThisMonthTerms = sold(addOnThisMonth, "当月加油包 2GB", 2*gb, 800, func(d *catalog.Draft) { d.EndsWith = catalog.WithPeriod })
)

var (
	// inTheBox has used only some of its test data, and its silent period ends within the month.
	inTheBox = &story{per400: 5, packages: []string{boxedYear}, usedMB: 0.4}
	// installedLater lay unused for two weeks.
	installedLater = &story{per400: 3, packages: []string{boxedYear}, turns: map[int]turn{7: install}}
)

func install(ctx context.Context, h *history, c *card) error {
	_, err := h.carriers.Set(ctx, c.ICCID, simulator.Edit{BytesPerHour: new(paceOf(2, 24))})
	return err
}
