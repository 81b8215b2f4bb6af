package demo

import (
	"context"

	"simdesk/app/domain/catalog"
)

// The catalogue's codes.
const (
	month30MB   = "M-30M"
	month1GB    = "M-1G"
	month10GB   = "M-10G"
	realName6GB = "M-6G-RN"
	unlimited   = "M-UNLIMITED"
	year100MB   = "Y-100M"
	daily200MB  = "DAILY-200M"
	days30      = "D30-2G"
	trial       = "TRIAL-7D"
	addOn1GB    = "ADD-1G"
	addOn10GB   = "ADD-10G"
)

const gb = 1024

func sold(code, name string, mb float64, priceFen int64, terms ...func(*catalog.Draft)) catalog.Draft {
	draft := catalog.Draft{Code: code, Name: name, Type: catalog.AddOn, AllowanceMB: &mb, PriceFen: priceFen}
	for _, term := range terms {
		term(&draft)
	}
	return draft
}

func months(n int64) func(*catalog.Draft) {
	return func(d *catalog.Draft) {
		d.Type = catalog.Main
		d.Calendar = catalog.NaturalMonth
		d.Months = &n
	}
}

func days(n int64) func(*catalog.Draft) {
	return func(d *catalog.Draft) {
		d.Type = catalog.Main
		d.Calendar = catalog.ByDay
		d.Days = &n
	}
}

var packages = []catalog.Draft{
	sold(month30MB, "月包 30MB", 30, 200, months(1)),
	sold(month1GB, "月包 1GB", gb, 800, months(1)),
	sold(month10GB, "月包 10GB", 10*gb, 2900, months(1), func(d *catalog.Draft) { d.LimitMB = new(9.5 * gb) }),
	sold(realName6GB, "实名月包 6GB", 6*gb, 1900, months(1), func(d *catalog.Draft) { d.RequiresRealName = true }),
	sold(unlimited, "不限量月包", 0, 19900, months(1), func(d *catalog.Draft) {
		d.AllowanceMB = nil
		d.Unlimited = true
	}),
	sold(year100MB, "年包 每月 100MB", 100, 3600, months(12)),
	sold(daily200MB, "90 天 每日 200MB", 200, 4500, days(90), func(d *catalog.Draft) { d.Reset = catalog.Daily }),
	sold(days30, "30 天 2GB", 2*gb, 1200, days(30)),
	sold(trial, "7 天体验包 100MB", 100, 0, days(7)),
	sold(week500MB, "周包 500MB", 500, 300, days(7)),
	sold(oldHalfMonth, "半月包 300MB（旧版）", 300, 400, days(15)),
	sold(addOn1GB, "加油包 1GB", gb, 500),
	sold(addOn10GB, "加油包 10GB", 10*gb, 2500),
	boxedYearTerms,
	addOnThisMonthTerms,
}

func (h *history) openCatalogue(ctx context.Context) error {
	for _, draft := range packages {
		if _, err := catalog.Add(ctx, h.DB, admin, draft); err != nil {
			return err
		}
	}
	return nil
}
