package carrier

import "slices"

// Ability names one thing that a carrier may do for an account. The names are stored.
type Ability string

// What every account needs, and so cannot do without.
const (
	AbilitySignIn   Ability = "sign_in"
	AbilityUsage    Ability = "usage"
	AbilityStatus   Ability = "status"
	AbilityRealName Ability = "real_name"
	AbilityStop     Ability = "stop"
	AbilityResume   Ability = "resume"
)

// What an account can do without.
const (
	AbilityDayEnd        Ability = "day_end"
	AbilityClosing       Ability = "closing"
	AbilityGroups        Ability = "groups"
	AbilityBatchStatus   Ability = "batch_status"
	AbilityBatchCommands Ability = "batch_commands"
	AbilityActivation    Ability = "activation"
	AbilityBinding       Ability = "binding"
	AbilityDataService   Ability = "data_service"
	AbilityPower         Ability = "power"
	AbilitySession       Ability = "session"
)

// OptionalAbilities lists those that can be switched off.
var OptionalAbilities = []Ability{
	AbilityDayEnd, AbilityClosing, AbilityGroups, AbilityBatchStatus, AbilityBatchCommands, AbilityActivation,
	AbilityBinding, AbilityDataService, AbilityPower, AbilitySession,
}

// AllAbilities lists every ability, in the order in which pages show them.
var AllAbilities = slices.Concat(
	[]Ability{AbilitySignIn, AbilityUsage, AbilityStatus, AbilityRealName, AbilityStop, AbilityResume}, OptionalAbilities)

// Optional reports whether the ability can be switched off.
func (a Ability) Optional() bool { return slices.Contains(OptionalAbilities, a) }

// Offers reports whether the adapter has calls for an ability.
func (a Adapter) Offers(ability Ability) bool {
	switch {
	case ability == AbilityRealName:
		return !a.NoRealName
	case ability.Optional():
		return a.Without(ability).Abilities != a.Abilities
	default:
		return true
	}
}

// Without returns the adapter as if its carrier lacked some optional abilities.
func (a Adapter) Without(abilities ...Ability) Adapter {
	for _, ability := range abilities {
		switch ability {
		case AbilityDayEnd:
			a.DayEndsPerCall = 0
		case AbilityClosing:
			a.ClosingsPerCall = 0
		case AbilityGroups:
			a.MembersPerCall = 0
		case AbilityBatchStatus:
			a.StatusesPerCall = 0
		case AbilityBatchCommands:
			a.ChangesPerCall = 0
		case AbilityActivation:
			a.Activates = false
		case AbilityBinding:
			a.ReadsBinding = false
		case AbilityDataService:
			a.ReadsDataService = false
		case AbilityPower:
			a.ReadsPower = false
		case AbilitySession:
			a.ReadsSession = false
		default:
		}
	}
	return a
}
