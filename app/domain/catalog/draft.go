package catalog

import (
	"cmp"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/volume"
)

// Limits on a package's terms.
const (
	MaxMonths = 120
	MaxDays   = 3660
	maxName   = 100
)

// MaxPriceFen is the highest price, wherever one is given: a billion yuan.
const MaxPriceFen = 1_000_000_000_00

// DefaultStartWithinDays is the silent period of a package that names none.
const DefaultStartWithinDays = 180

// Draft is a package as a person describes it. Nil and blank mean "not given".
type Draft struct {
	Code             string
	Name             string
	Type             Type
	Calendar         Calendar
	Months           *int64
	Days             *int64
	Reset            Reset
	AllowanceMB      *float64
	LimitMB          *float64
	Unlimited        bool
	RequiresRealName bool
	PriceFen         int64
	StartOnFirstUse  bool
	TestDataMB       *float64
	StartWithinDays  *int64
	EndsWith         Ending
	PerCard          bool
}

// Terms checks the draft and fills in its defaults.
func (d Draft) Terms() (*Terms, error) {
	code, codeErr := fault.Identifier("code", d.Code)
	name, nameErr := fault.RequiredLine("name", d.Name, maxName)
	t := &Terms{Code: code, Name: name, Type: d.Type, RequiresRealName: d.RequiresRealName, PriceFen: d.PriceFen, PerCard: d.PerCard}
	err := cmp.Or(codeErr, nameErr, d.fillValidity(t), d.fillData(t), d.fillFirstUse(t),
		fault.Between("price_fen", d.PriceFen, 0, MaxPriceFen))
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (d Draft) fillValidity(t *Terms) error {
	if err := fault.OneOf("package_type", d.Type, Main, AddOn); err != nil {
		return err
	}
	if d.Type == AddOn {
		t.Reset = Never
		t.EndsWithPeriod = d.EndsWith == WithPeriod
		return cmp.Or(
			fault.OneOf("ends_with", cmp.Or(d.EndsWith, WithPackage), WithPackage, WithPeriod),
			refuse(d.StartOnFirstUse, "start_on_first_use", "error.not_for_addon"),
			refuse(d.Calendar != "", "calendar_type", "error.not_for_addon"),
			refuse(d.Months != nil, "duration_months", "error.not_for_addon"),
			refuse(d.Days != nil, "duration_days", "error.not_for_addon"),
			refuse(d.Reset != "" && d.Reset != Never, "data_reset_cycle", "error.not_for_addon"),
			refuse(d.RequiresRealName, "requires_real_name", "error.not_for_addon"),
		)
	}

	t.Calendar = d.Calendar
	var err error
	switch d.Calendar {
	case NaturalMonth:
		t.Reset = cmp.Or(d.Reset, Monthly)
		t.Duration, err = duration("duration_months", d.Months, MaxMonths)
		err = cmp.Or(err, refuse(d.Days != nil, "duration_days", "error.not_for_calendar"))
	case ByDay:
		t.Reset = cmp.Or(d.Reset, Never)
		t.Duration, err = duration("duration_days", d.Days, MaxDays)
		err = cmp.Or(err, refuse(d.Months != nil, "duration_months", "error.not_for_calendar"))
	default:
		err = fault.OneOf("calendar_type", d.Calendar, NaturalMonth, ByDay)
	}
	return cmp.Or(err, fault.OneOf("data_reset_cycle", t.Reset, Monthly, Daily, Never), refuse(d.EndsWith != "", "ends_with", "error.only_for_addon"))
}

func (d Draft) fillFirstUse(t *Terms) (err error) {
	if !d.StartOnFirstUse {
		return cmp.Or(
			refuse(d.TestDataMB != nil && *d.TestDataMB != 0, "test_data_mb", "error.only_for_first_use"),
			refuse(d.StartWithinDays != nil, "start_within_days", "error.only_for_first_use"),
		)
	}
	t.StartOnFirstUse = true
	if d.TestDataMB != nil {
		if t.TestDataBytes, err = volume.FromMB("test_data_mb", *d.TestDataMB); err != nil {
			return err
		}
	}
	t.StartWithinDays, err = duration("start_within_days", cmp.Or(d.StartWithinDays, new(int64(DefaultStartWithinDays))), MaxDays)
	return err
}

func (d Draft) fillData(t *Terms) (err error) {
	if d.Unlimited {
		return cmp.Or(
			refuse(d.AllowanceMB != nil, "real_data_mb", "error.not_for_unlimited"),
			refuse(d.LimitMB != nil, "virtual_data_mb", "error.not_for_unlimited"),
		)
	}
	if d.AllowanceMB == nil {
		return fault.Invalid("real_data_mb", "error.allowance_required")
	}
	if t.AllowanceBytes, err = amount("real_data_mb", *d.AllowanceMB); err != nil {
		return err
	}
	if t.LimitBytes, err = amount("virtual_data_mb", *cmp.Or(d.LimitMB, d.AllowanceMB)); err != nil {
		return err
	}
	return refuse(t.LimitBytes > t.AllowanceBytes, "virtual_data_mb", "error.limit_above_allowance")
}

func duration(field string, given *int64, most int64) (int, error) {
	if given == nil {
		return 0, fault.Invalid(field, "error.required")
	}
	return int(*given), fault.Between(field, *given, 1, most)
}

// amount refuses zero, which other systems take to mean "no limit".
func amount(field string, mb float64) (int64, error) {
	bytes, err := volume.FromMB(field, mb)
	return bytes, cmp.Or(err, refuse(bytes == 0, field, "error.zero_is_not_unlimited"))
}

func refuse(wrong bool, field, key string) error {
	if wrong {
		return fault.Invalid(field, key)
	}
	return nil
}
