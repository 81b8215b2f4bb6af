package carrieraccount

import (
	"simdesk/app/platform/shown"
	"simdesk/app/platform/volume"
)

// Shown is the draft's settings, as its form has them.
func (d Draft) Shown() shown.Values {
	return shown.Values{
		shown.Text("name", d.Name),
		shown.Text("base_url", d.BaseURL),
		shown.Number("cycle_start_day", d.CycleStartDay),
		shown.Text("cycle_zone", d.CycleZone),
		shown.Number("calls_per_second", d.CallsPerSecond),
		shown.Duration("lag_seconds", seconds(d.LagSeconds)),
		shown.Duration("cool_down_seconds", seconds(d.CoolDownSeconds)),
		shown.Duration("grace_seconds", seconds(d.GraceSeconds)),
		shown.Bytes("stock_limit_mb", int64(d.StockLimitMB*float64(volume.MB))).If(d.StockLimitMB > 0),
	}
}

// Shown is what an edit of the account can change.
func (a *Account) Shown() shown.Values {
	return append(a.Draft().Shown(), shown.Secret("credentials", a.Credentials))
}

// BudgetShown is the part of Shown that an operator can change.
func (a *Account) BudgetShown() shown.Values {
	return shown.Values{a.Shown().Get("calls_per_second")}
}
