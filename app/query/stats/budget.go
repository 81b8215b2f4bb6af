package stats

import (
	"slices"
	"time"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
)

// Budget is an account's call budget, in calls per second.
type Budget struct {
	Limit int64 `json:"limit"`
	// InUse is the requests of the last whole minute.
	InUse float64 `json:"in_use"`
	// Demand is what the polling policies, the sweeps and the groups ask for.
	Demand float64 `json:"demand"`
	// Spent has an entry for each kind in the account's Work.
	Spent []Spent `json:"spent"`
}

// Spent counts the requests that went to the carrier for one kind of work, sign-ins included.
type Spent struct {
	Kind       Kind  `json:"kind"`
	LastMinute int64 `json:"last_minute"`
	LastDay    int64 `json:"last_day"`
}

// LastDay is the requests of every kind in the last 24 hours.
func (b Budget) LastDay() (requests int64) {
	for _, spent := range b.Spent {
		requests += spent.LastDay
	}
	return requests
}

// Unseen is the longest that a card's traffic can go unseen while its carrier answers.
type Unseen struct {
	// Seconds holds while no commands pile up. It is the better of what live readings and the sweep promise.
	Seconds float64 `json:"seconds"`
	// LiveSeconds is what live readings alone promise.
	LiveSeconds float64 `json:"live_seconds"`
	// Sweep is nil where the carrier has no day-end figures.
	Sweep *Sweep `json:"sweep"`
}

// Sweep is what the daily sweep of day-end figures promises.
type Sweep struct {
	TakesSeconds                float64 `json:"takes_seconds"`
	UnseenSeconds               float64 `json:"unseen_seconds"`
	UnseenBehindCommandsSeconds float64 `json:"unseen_behind_commands_seconds"`
}

// kindsOffered lists the kinds of call that an account's carrier takes.
func kindsOffered(a *carrieraccount.Account) []Kind {
	offered := slices.DeleteFunc(slices.Clone(AccountKinds), func(kind Kind) bool {
		_, offered := schedule.ClassOfAccountWork(schedule.Kind(kind), a.Protocol().Abilities)
		return !offered
	})
	return slices.Concat(CallKinds, offered)
}

func (in *sources) budget(a *carrieraccount.Account, pace callbudget.Estimate) Budget {
	budget := Budget{Limit: a.CallsPerSecond, Demand: pace.Demand}
	for _, kind := range kindsOffered(a) {
		spent := Spent{Kind: kind}
		if i := slices.IndexFunc(in.spent, func(s callbudget.Spent) bool { return s.AccountID == a.ID && Kind(s.Kind) == kind }); i >= 0 {
			spent.LastMinute = in.spent[i].LastMinute
			spent.LastDay = in.spent[i].LastDay
		}
		budget.Spent = append(budget.Spent, spent)
		budget.InUse += float64(spent.LastMinute) / time.Minute.Seconds()
	}
	return budget
}

func (in *sources) unseen(a *carrieraccount.Account, pace callbudget.Estimate) *Unseen {
	longestUnread := pace.LongestUnread
	if in.anyWaits {
		longestUnread = pace.LongestUnreadWaiting
	}
	var live time.Duration
	for _, count := range in.cards(a.ID) {
		if count.Cards > 0 && count.State != hold.Retired {
			live = max(live, longestUnread(in.policies.For(a.ID, count.State).Usage)+a.Billing().Lag)
		}
	}
	if live == 0 {
		return nil
	}
	unseen := &Unseen{Seconds: live.Seconds(), LiveSeconds: live.Seconds()}
	if sweep := pace.Sweep; sweep != nil {
		unseen.Sweep = &Sweep{
			TakesSeconds:                sweep.Takes.Seconds(),
			UnseenSeconds:               callbudget.UnseenWith(sweep.Takes).Seconds(),
			UnseenBehindCommandsSeconds: callbudget.UnseenWith(sweep.TakesBehindCommands).Seconds(),
		}
		unseen.Seconds = min(unseen.Seconds, unseen.Sweep.UnseenSeconds)
	}
	return unseen
}
