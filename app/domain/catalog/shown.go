package catalog

import "simdesk/app/platform/shown"

// Shown is the terms as their form has them. The limit is blank while it is the allowance, so that it follows when that is raised.
func (t *Terms) Shown() shown.Values {
	return shown.Values{
		shown.Text("name", t.Name),
		shown.Word("package_type", "package_type.", t.Type),
		shown.Word("calendar_type", "package_calendar.", t.Calendar),
		shown.Number("duration_months", t.Duration).If(t.Calendar == NaturalMonth),
		shown.Number("duration_days", t.Duration).If(t.Calendar == ByDay),
		shown.Word("data_reset_cycle", "package_reset.", t.Reset),
		shown.Flag("requires_real_name", t.RequiresRealName),
		shown.Flag("unlimited", t.Unlimited()),
		shown.Bytes("real_data_mb", t.AllowanceBytes).If(!t.Unlimited()),
		shown.Bytes("virtual_data_mb", t.LimitBytes).If(t.LimitBytes != t.AllowanceBytes),
		shown.Money("price_fen", t.PriceFen),
		shown.Flag("start_on_first_use", t.StartOnFirstUse),
		shown.Bytes("test_data_mb", t.TestDataBytes).If(t.TestDataBytes > 0),
		shown.Number("start_within_days", t.StartWithinDays).If(t.StartOnFirstUse),
		shown.Word("ends_with", "package_ending.", t.EndsWith()),
		shown.Flag("per_card", t.PerCard),
	}
}
