package accounts

import (
	"context"

	"simdesk/app/carrier"
	"simdesk/app/domain/diagnosis"
	"simdesk/app/work/diagnose"
	"simdesk/views/outcome"
	"simdesk/views/ui"
)

// cardLifeAbilities are activation, and what the carrier adds to a diagnosis.
func cardLifeAbilities(ctx context.Context, can carrier.Abilities) []ability {
	offered := map[diagnosis.Name]bool{
		diagnosis.Binding: can.ReadsBinding, diagnosis.DataService: can.ReadsDataService, diagnosis.Power: can.ReadsPower, diagnosis.Session: can.ReadsSession,
	}
	var checks, repairs []string
	for _, name := range diagnosis.Names {
		if offered[name] {
			checks = append(checks, ui.T(ctx, "diagnosis.name."+string(name)))
		}
	}
	for _, repair := range []diagnose.Repair{diagnose.ResetNetwork, diagnose.Unbind} {
		if repair.OfferedBy(can) {
			repairs = append(repairs, ui.T(ctx, "kind."+string(repair)))
		}
	}
	return []ability{
		{"activation", can.Activates, ""},
		{"carrier_checks", len(checks) > 0, outcome.List(ctx, checks)},
		{"repairs", len(repairs) > 0, outcome.List(ctx, repairs)},
	}
}
