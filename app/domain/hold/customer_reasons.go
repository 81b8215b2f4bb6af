package hold

import (
	"slices"

	"simdesk/app/carrier"
)

// ForCustomer keeps the reasons that a customer can do something about. The others, such as our arrears, are between the carrier and us.
func (r Reasons) ForCustomer() Reasons {
	theirs := []carrier.StopReason{carrier.ReasonDeviceChanged, carrier.ReasonNoRealName, carrier.ReasonOutOfRegion}
	return ReasonsOf(slices.DeleteFunc(r.List(), func(reason carrier.StopReason) bool { return !slices.Contains(theirs, reason) }))
}
