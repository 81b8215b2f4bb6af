package stats

import (
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/timing"
	"simdesk/app/query/find"
)

// Snapshot is everything on the dashboard. Its JSON is part of the API.
type Snapshot struct {
	// At is the business time.
	At    time.Time    `json:"at"`
	Cards []StateCount `json:"cards"`
	// Work has an entry for each of Kinds, over all accounts.
	Work     []Work    `json:"work"`
	Accounts []Account `json:"accounts"`
	// BacklogAsOf is when the backlogs were counted. Their ages are always current.
	BacklogAsOf *time.Time `json:"backlog_as_of"`
	Stops       Activity   `json:"stops"`
	Resumes     Activity   `json:"resumes"`
	// PackagesCheckedAt is the start of the last pass over every package that has finished.
	PackagesCheckedAt *time.Time   `json:"packages_checked_at"`
	Freshness         *Freshness   `json:"freshness"`
	Outlook           *Outlook     `json:"outlook"`
	OpenAlerts        []AlertCount `json:"open_alerts"`
	FailedActivations Bounded      `json:"failed_activations"`
	FailingCommands   Bounded      `json:"failing_commands"`
	Workers           []Worker     `json:"workers"`
	Self
}

// Kind is a kind of work: a schedule.Kind, PackageCheck or Activation.
type Kind string

// The kinds of work.
const (
	Usage        = Kind(schedule.Usage)
	Status       = Kind(schedule.Status)
	RealName     = Kind(schedule.RealName)
	Command      = Kind(schedule.Command)
	PackageCheck = Kind(timing.PackageCheck)
	// Activation's duration is the delay from one package's end to the next one's start.
	Activation = Kind(timing.Activation)
)

// The kinds of work on a whole account. They are counted in calls, and have no backlog.
const (
	DayEnd       = Kind(schedule.DayEnd)
	Closing      = Kind(schedule.Closing)
	GroupTotals  = Kind(schedule.GroupTotals)
	GroupMembers = Kind(schedule.GroupMembers)
	CommandJobs  = Kind(schedule.CommandJobs)
)

// CallKinds go to every carrier, and AccountKinds to those that offer them. Kinds adds those that go to none.
var (
	CallKinds    = []Kind{Usage, Status, RealName, Command}
	AccountKinds = []Kind{DayEnd, Closing, GroupTotals, GroupMembers, CommandJobs}
	Kinds        = slices.Concat(CallKinds, AccountKinds, []Kind{PackageCheck, Activation})
)

// StateCount is how many cards are in a state.
type StateCount struct {
	State hold.State `json:"state"`
	Cards int64      `json:"cards"`
}

// Work is one kind of work, on one account or on all.
type Work struct {
	Kind Kind `json:"kind"`
	Activity
	// Backlog is nil for package checks and AccountKinds, which have no queue, and before the first count.
	Backlog *Backlog `json:"backlog"`
	// Slots is nil for work that makes no calls.
	Slots  *Slots `json:"slots"`
	Paused bool   `json:"paused"`
}

// Backlog is work that is due and not done.
type Backlog struct {
	// Due may go out, and Late is the part of it that has waited longer than LateAfter.
	Due  int64 `json:"due"`
	Late int64 `json:"late"`
	// Held is kept back on purpose: paused, braked or only observed.
	Held int64 `json:"held"`
	// OldestSeconds is the wait of the oldest in Due.
	OldestSeconds *float64 `json:"oldest_seconds"`
}

// LateAfter is the wait past which due work counts as late.
const LateAfter = find.LateAfter

// Slots are the calls of a kind that may be under way at once. All accounts share the limit.
type Slots struct {
	InUse int `json:"in_use"`
	Limit int `json:"limit"`
}

// Account is one carrier account.
type Account struct {
	ID        int64  `json:"-"`
	Code      string `json:"code"`
	Name      string `json:"name"`
	Adapter   string `json:"adapter"`
	Enforcing bool   `json:"enforcing"`
	Paused    bool   `json:"paused"`
	// Braked lists what its brake is on for.
	Braked  []brake.Cause `json:"braked"`
	Backoff *Backoff      `json:"backoff"`
	Budget  Budget        `json:"budget"`
	Cards   []StateCount  `json:"cards"`
	// Work has an entry for each of CallKinds, and for those of AccountKinds that its carrier offers.
	Work []Work `json:"work"`
	// StaleReadings counts the cards that have missed a whole interval, as of Freshness.
	StaleReadings *int64 `json:"stale_readings"`
	// UsageIntervalSeconds is the longest interval at which its cards are really read, given the budget.
	UsageIntervalSeconds *float64 `json:"usage_interval_seconds"`
	// Unseen is nil while it has no card in service.
	Unseen *Unseen `json:"unseen"`
}

// Backoff stands from a carrier's refusal until it answers again.
type Backoff struct {
	Reason string       `json:"reason"`
	Kind   carrier.Kind `json:"-"`
	// RetryInSeconds is zero once the next try may go.
	RetryInSeconds float64 `json:"retry_in_seconds"`
}

// Freshness is how old the fleet's readings are.
type Freshness struct {
	AsOf time.Time `json:"as_of"`
	// Stale counts the cards that have missed a whole interval.
	Stale int64 `json:"stale"`
	// The rest describes a sample of so many cards in service, which in a small fleet is all of them.
	Sample           int64    `json:"sample"`
	NeverRead        int64    `json:"never_read"`
	MedianAgeSeconds *float64 `json:"median_age_seconds"`
	P95AgeSeconds    *float64 `json:"p95_age_seconds"`
}

// Outlook is the main packages that end in the next OutlookDays.
type Outlook struct {
	AsOf time.Time `json:"as_of"`
	Days []Day     `json:"days"`
}

// OutlookDays is how far the outlook reaches.
const OutlookDays = 30

// Day counts the holders whose current package ends as a day begins.
type Day struct {
	Day time.Time `json:"day"`
	// HandOvers have another package queued, and Lapses have none.
	HandOvers int64 `json:"hand_overs"`
	Lapses    int64 `json:"lapses"`
}

// AlertCount is the open alerts of a severity.
type AlertCount struct {
	Severity alert.Severity `json:"severity"`
	Bounded
}

// Bounded is a count that stops at MaxCounted.
type Bounded struct {
	Count int64 `json:"count"`
	// More is set when it stopped.
	More bool `json:"more"`
}

// MaxCounted is where a Bounded count stops.
const MaxCounted = 1000

// Of returns the fleet's work of one kind.
func (s *Snapshot) Of(kind Kind) Work { return workOf(s.Work, kind) }

// Account returns the account with a code, or nil.
func (s *Snapshot) Account(code string) *Account {
	for i, a := range s.Accounts {
		if a.Code == code {
			return &s.Accounts[i]
		}
	}
	return nil
}

// Of returns the account's work of one kind.
func (a *Account) Of(kind Kind) Work { return workOf(a.Work, kind) }

func workOf(all []Work, kind Kind) Work {
	for _, work := range all {
		if work.Kind == kind {
			return work
		}
	}
	return Work{Kind: kind}
}

// InService sums the cards that are not retired.
func InService(counts []StateCount) (cards int64) {
	for _, count := range counts {
		if count.State != hold.Retired {
			cards += count.Cards
		}
	}
	return cards
}
