package overview

import (
	"simdesk/app/carrier"
	"simdesk/app/domain/hold"
)

// Finding is something about a card that support should know, and can act on.
type Finding string

// The findings. Those about packages concern every card of the holder alike.
const (
	IsRetired       Finding = "retired"
	HeldByHand      Finding = "manual"
	OverLimit       Finding = "quota"
	OverCardLimit   Finding = "card_limit"
	Lapsed          Finding = "no_package"
	InGrace         Finding = "grace"
	Exempt          Finding = "exempt"
	StoppedByOthers Finding = "found_stopped"
	AdoptedIdle     Finding = "adopted"
	NotActivated    Finding = "inactive"
	Activating      Finding = "activating"
	ActivatesItself Finding = "activates_itself"
	CommandFailing  Finding = "failing"
	NeverPackaged   Finding = "unpackaged"
	AwaitsRealName  Finding = "real_name"
	AwaitsStartDate Finding = "start_date"
	ActivationStuck Finding = "activation"
)

// Findings lists them all.
var Findings = []Finding{
	IsRetired, HeldByHand, OverLimit, OverCardLimit, Lapsed, InGrace, Exempt, StoppedByOthers,
	AdoptedIdle, NotActivated, Activating, ActivatesItself, CommandFailing, NeverPackaged, AwaitsRealName, AwaitsStartDate, ActivationStuck,
}

// OfPackages reports whether the finding is about the holder's packages, and not about one card.
func (f Finding) OfPackages() bool {
	return f == OverLimit || f == Lapsed || f == NeverPackaged || f == AwaitsRealName || f == AwaitsStartDate || f == ActivationStuck
}

// Diagnose says why the card is not online, or may soon not be. The cause to cure first comes first.
func (c *Card) Diagnose() (findings []Finding) {
	note := func(f Finding, applies bool) {
		if applies {
			findings = append(findings, f)
		}
	}
	if c.IsRetired() {
		note(IsRetired, true)
		note(CommandFailing, c.Failing != "")
		return findings
	}
	packages := c.Holder.Packages
	next := packages.Next()
	note(HeldByHand, c.Holds.Has(hold.Manual))
	note(AwaitsRealName, packages.NeedsRealName() && !c.Holder.Verified)
	note(AwaitsStartDate, !packages.AwaitedDate(c.Holder.Now).IsZero() && packages.Successor() == nil)
	note(OverCardLimit, c.Holds.Has(hold.CardLimit))
	note(OverLimit, c.Holds.Has(hold.Quota))
	note(Lapsed, c.Holds.Has(hold.NoPackage) && next == nil)
	note(InGrace, !c.LapsedAt.IsZero() && !c.Holds.Has(hold.NoPackage))
	note(Exempt, !c.ExemptUntil.IsZero())
	note(StoppedByOthers, c.Adoptable())
	note(AdoptedIdle, c.StopOwner == hold.Adopted && c.Cause() == "")
	note(NotActivated, c.CarrierState == carrier.Inactive && !c.ActivationDue() && !c.LeftToFirstUse)
	note(Activating, c.ActivationDue())
	note(ActivatesItself, c.LeftToFirstUse)
	note(CommandFailing, c.Failing != "")
	note(ActivationStuck, next != nil && next.Attempts > 0)
	note(NeverPackaged, c.Supply == hold.NoSupply && next == nil && c.LapsedAt.IsZero() && c.OverStockBytes == 0 && c.StopOwner != hold.Adopted)
	return findings
}
