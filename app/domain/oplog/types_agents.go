package oplog

// Staff stands for any of our own users and tokens in what an agent sees. No user or token can have it as a name.
const Staff Actor = "(staff)"

// ForAgents lists the types that a customer's agents see, of the entries that are the customer's. The others, and any new one,
// stay among our staff: they hold notes, carrier accounts, carriers' errors or the names of other customers.
var ForAgents = []Type{
	Ordered, PackageImported, Activated, Expired, Cancelled, Voided, EndedEarly, Corrected, Credited, CreditUndone, CycleSettled,
	WarningReached, DataUsedUp, EndingSoon,
	HoldSet, HoldLifted, Stopped, Resumed, FoundStopped, FoundRunning, ResumeAsked, Exempted, ExemptionEnded, Verified,
	CardAdded, DeviceAdded, Tagged, Untagged, JoinedDevice, LeftDevice, GainedCard, LostCard, Retired, ReplacedBy, Replaces,
	AutoRenewOn, AutoRenewOff, RenewalFailed, AwaitsFirstUse, FirstUsed, SilentPeriodEnded, StartedByHand, FirstUseUndone,
	PoolAdded, JoinedPool, LeftPool, PoolGained, PoolLost, SharesOrdered, PoolEdited,
	CardActivated, Unretired, Diagnosed, PaymentRecorded, BalanceAdjusted, BalanceLow,
}
