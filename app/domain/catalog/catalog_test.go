package catalog_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/platform/volume"
)

func TestMonthOrDayOfActivationCountsAsTheFirst(t *testing.T) {
	for _, c := range []struct {
		activated string
		calendar  catalog.Calendar
		duration  int
		expires   string
	}{
		{"2026-03-01 00:00:10", catalog.NaturalMonth, 1, "2026-03-31 23:59:59"},
		{"2028-02-01 00:00:10", catalog.NaturalMonth, 1, "2028-02-29 23:59:59"},
		{"2026-12-01 00:00:10", catalog.NaturalMonth, 2, "2027-01-31 23:59:59"},
		{"2026-12-01 00:00:10", catalog.NaturalMonth, 3, "2027-02-28 23:59:59"},
		{"2026-01-31 12:00:00", catalog.NaturalMonth, 2, "2026-02-28 23:59:59"},
		{"2026-03-01 00:00:10", catalog.ByDay, 30, "2026-03-30 23:59:59"},
	} {
		terms := catalog.Terms{Calendar: c.calendar, Duration: c.duration}
		assert.Equal(t, apptest.Time(c.expires), terms.End(apptest.Time(c.activated)).Add(-time.Second), "%+v", c)
	}
}

func TestDayEndsAtItsLastInstantWhereSummerTimeSkipsMidnight(t *testing.T) {
	santiago, err := time.LoadLocation("America/Santiago")
	require.NoError(t, err)
	terms := catalog.Terms{Calendar: catalog.ByDay, Duration: 1}

	end := terms.End(time.Date(2025, time.September, 6, 12, 0, 0, 0, santiago))
	assert.Equal(t, "2025-09-07 01:00:00", end.Format(time.DateTime))
}

func TestAllowancePeriodsFollowTheResetCycle(t *testing.T) {
	start, at := apptest.Time("2026-03-10 09:00"), apptest.Time("2026-04-05 12:00")
	for reset, want := range map[catalog.Reset][2]time.Time{
		catalog.Monthly: {apptest.Time("2026-04-01"), apptest.Time("2026-05-01")},
		catalog.Daily:   {apptest.Time("2026-04-05"), apptest.Time("2026-04-06")},
		catalog.Never:   {start, {}},
	} {
		terms := catalog.Terms{Reset: reset}
		assert.Equal(t, want, [2]time.Time{terms.PeriodAt(start, at), terms.RefillAfter(at)}, reset)
		assert.Equal(t, start, terms.PeriodAt(start, start.Add(time.Hour)), "the first period starts with the package")
	}
}

func TestDraftDefaults(t *testing.T) {
	for want, draft := range map[catalog.Reset]catalog.Draft{
		catalog.Monthly: apptest.Months("M", 1, 1024),
		catalog.Never:   apptest.Days("D", 30, 1024),
	} {
		terms, err := draft.Terms()
		require.NoError(t, err)
		assert.Equal(t, want, terms.Reset)
		assert.Equal(t, 1024*volume.MB, terms.LimitBytes, "a blank limit means the allowance")
	}
}

func TestFirstUseDefaultsToNoTestDataAndHalfAYear(t *testing.T) {
	draft := apptest.Days("D", 30, 1024)
	draft.StartOnFirstUse = true
	terms, err := draft.Terms()
	require.NoError(t, err)
	assert.Zero(t, terms.TestDataBytes)
	assert.Equal(t, 180, terms.StartWithinDays)
}

func TestBadDraftNamesItsField(t *testing.T) {
	type d = *catalog.Draft
	for _, c := range []struct {
		field, key string
		spoil      func(d)
	}{
		{"code", "error.required", func(d d) { d.Code = " " }},
		{"code", "error.bad_identifier", func(d d) { d.Code = "a/b" }},
		{"name", "error.control_characters", func(d d) { d.Name = "a\x00b" }},
		{"package_type", "error.one_of", func(d d) { d.Type = "main" }},
		{"calendar_type", "error.one_of", func(d d) { d.Calendar = "" }},
		{"duration_months", "error.required", func(d d) { d.Months = nil }},
		{"duration_months", "error.out_of_range", func(d d) { d.Months = new(int64(121)) }},
		{"duration_days", "error.not_for_calendar", func(d d) { d.Days = new(int64(3)) }},
		{"duration_days", "error.out_of_range", func(d d) { *d = apptest.Days("D", 3661, 1) }},
		{"data_reset_cycle", "error.one_of", func(d d) { d.Reset = "weekly" }},
		{"data_reset_cycle", "error.not_for_addon", func(d d) { *d = apptest.AddOn("A", 1); d.Reset = catalog.Daily }},
		{"real_data_mb", "error.allowance_required", func(d d) { d.AllowanceMB = nil }},
		{"real_data_mb", "error.zero_is_not_unlimited", func(d d) { d.AllowanceMB = new(0.0) }},
		{"real_data_mb", "error.out_of_range", func(d d) { d.AllowanceMB = new(1e9 + 1) }},
		{"real_data_mb", "error.out_of_range", func(d d) { d.AllowanceMB = new(math.NaN()) }},
		{"real_data_mb", "error.not_for_unlimited", func(d d) { d.Unlimited = true }},
		{"virtual_data_mb", "error.zero_is_not_unlimited", func(d d) { d.LimitMB = new(0.0) }},
		{"virtual_data_mb", "error.limit_above_allowance", func(d d) { d.LimitMB = new(1001.0) }},
		{"start_on_first_use", "error.not_for_addon", func(d d) { *d = apptest.AddOn("A", 1); d.StartOnFirstUse = true }},
		{"test_data_mb", "error.only_for_first_use", func(d d) { d.TestDataMB = new(1.0) }},
		{"test_data_mb", "error.out_of_range", func(d d) { d.StartOnFirstUse = true; d.TestDataMB = new(-1.0) }},
		{"start_within_days", "error.only_for_first_use", func(d d) { d.StartWithinDays = new(int64(90)) }},
		{"start_within_days", "error.out_of_range", func(d d) { d.StartOnFirstUse = true; d.StartWithinDays = new(int64(0)) }},
		{"ends_with", "error.only_for_addon", func(d d) { d.EndsWith = catalog.WithPeriod }},
		{"ends_with", "error.one_of", func(d d) { *d = apptest.AddOn("A", 1); d.EndsWith = "week" }},
		{"price_fen", "error.out_of_range", func(d d) { d.PriceFen = -1 }},
	} {
		draft := apptest.Months("M", 1, 1000)
		c.spoil(&draft)
		_, err := draft.Terms()
		assert.Equal(t, c.field, apptest.Refused(t, err, c.key).Field)
	}
}

func TestCodeIsUniqueAndTypeIsFixed(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("M", 1, 1000))

	_, err := catalog.Add(w.Ctx, w.DB, apptest.Staff, apptest.AddOn("M", 1))
	apptest.Refused(t, err, "error.package_exists")
	apptest.Refused(t, catalog.Edit(w.Ctx, w.DB, apptest.Staff, apptest.AddOn("M", 1)), "error.package_type_fixed")
	assert.EqualValues(t, 1, w.Number("select count(*) from package_terms"))
}
