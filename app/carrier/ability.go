package carrier

// Abilities are what a carrier offers beyond Gateway. A page reads them from
// the Adapter, with no gateway. Each number is how many cards one call may
// carry, and is zero where the carrier has no such call. Where one is offered,
// the adapter's gateway implements the interface that its comment names.
type Abilities struct {
	// DayEndsPerCall is for DayEndReader.
	DayEndsPerCall int
	// ClosingsPerCall is for ClosingReader.
	ClosingsPerCall int
	// FiguresByMonth is set when day-end and closing figures cover calendar
	// months in China, whatever cycle the account has.
	FiguresByMonth bool
	// StatusesPerCall is for StatusBatchReader.
	StatusesPerCall int
	// ChangesPerCall is for BatchChanger.
	ChangesPerCall int
	// IdentitiesPerCall is for Identifier.
	IdentitiesPerCall int
	// MembersPerCall is for GroupReader.
	MembersPerCall int
	// CounterHasStatus and CounterHasRealName are set when the usage call also
	// fills in Counter.Status and Counter.RealName.
	CounterHasStatus   bool
	CounterHasRealName bool
	// Activates is for Activator.
	Activates bool
	// ReadsBinding is for BindingReader, and ReadsDataService for DataServiceReader.
	ReadsBinding, ReadsDataService bool
	// ReadsPower is for PowerReader, and ReadsSession for SessionReader.
	ReadsPower, ReadsSession bool
	// ResetsNetwork is for NetworkResetter, and Unbinds for Unbinder.
	ResetsNetwork, Unbinds bool
}

// ForCycle returns the adapter as it serves an account with that billing cycle.
// Figures by calendar month say nothing about any other cycle, so such an account has none.
func (a Adapter) ForCycle(startDay int, zone string) Adapter {
	isCalendarMonth := startDay == 1 && zone == ChinaZone
	if a.FiguresByMonth && !isCalendarMonth {
		a.DayEndsPerCall = 0
		a.ClosingsPerCall = 0
	}
	return a
}
