package verify_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/work/batch"
)

func TestBrokenRenewalsAreNamed(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100))
	cards := w.AddCards("mobile", 3)
	for _, card := range cards {
		w.Order(card, "month")
		w.Do(card, engine.AutoRenew(true))
	}
	w.Order(cards[2], "month", "month")
	require.Empty(t, findings(w))

	w.Exec(`update holders set renew_at = null where id = 1; update holders set auto_renew = false where id = 2;
		update orders set created_by = '' where holder_id = 3; update holders set renewal_usage_id = 3 where id = 3`)
	assert.Equal(t, []string{
		"renewal: card " + cards[0] + ": package usage 1 is to be renewed automatically, and no try is due before its end",
		"renewal: card " + cards[1] + ": its automatic renewal is off, and is still to be tried or has failed",
		"renewal: card " + cards[2] + ": package usages 4, 5 were all ordered automatically, and wait together",
	}, findings(w))
}

// renewals is a card and a device whose packages, switches and catalogue change at random.
// It watches the orders that appear, and holds each against what the manual promises.
type renewals struct {
	*apptest.World
	// cards has one for each holder, and holders their names.
	cards, holders []string
	withdrawn      map[string]bool
	// renewed has the packages that have had their automatic renewal.
	renewed map[int64]bool
	// everWithdrawn has the codes that have been off sale, which is the only excuse for a failed renewal.
	everWithdrawn map[string]bool
	steps         int
}

// standing is how a holder stood before a step.
type standing struct {
	packages subscription.Queue
	// latest is its current main package, or else the last to have run and not been voided.
	latest *subscription.PackageUsage
	// renewable is set if nothing but the switch and the package's length stands in the way of a renewal.
	renewable, on bool
}

func (r *renewals) standingOf(card string) standing {
	return r.standingWith(card, r.Packages(card))
}

func (r *renewals) standingWith(card string, packages subscription.Queue) standing {
	stored := r.Card(card)
	s := standing{packages: packages, on: stored.Holder.AutoRenew}
	for _, u := range s.packages {
		if u.Status != subscription.Pending && u.Status != subscription.Cancelled {
			s.latest = u
		}
	}
	queued := slices.ContainsFunc(s.packages, func(u *subscription.PackageUsage) bool { return u.Status == subscription.Pending })
	s.renewable = s.latest != nil && !queued && !stored.Holds.Has(hold.Manual) && !r.withdrawn[s.latest.Terms.Code]
	return s
}

func lastsAWeek(u *subscription.PackageUsage) bool { return u.Terms.Code != "three-days" }

// work does what is due, but for the carrier calls, on which no renewal depends.
func (r *renewals) work(t *rapid.T) {
	for more := true; more; {
		swept, err := r.Engine.Sweep(r.Ctx)
		require.NoError(t, err)
		renewed, err := r.Engine.RenewStep(r.Ctx)
		require.NoError(t, err)
		more = swept || renewed
	}
}

// step makes a change, and then lets the workers work.
func (r *renewals) step(change func(*rapid.T, int)) func(*rapid.T) {
	return func(t *rapid.T) {
		change(t, rapid.IntRange(0, 1).Draw(t, "holder"))
		before := []standing{r.standingOf(r.cards[0]), r.standingOf(r.cards[1])}
		r.work(t)
		for i, card := range r.cards {
			r.checkAutomatic(t, card, before[i])
		}
		if r.steps++; r.steps%10 == 0 {
			require.Empty(t, findings(r.World))
		}
	}
}

func (r *renewals) checkAutomatic(t *rapid.T, card string, was standing) {
	now := r.Clock.Now()
	after := r.Card(card)
	added := after.Holder.Packages[len(was.packages):]
	if next := was.packages.Next(); next != nil && after.Holder.Packages.Find(next.ID).Current() {
		// A month that starts in its last three days is renewed at once.
		was = r.standingWith(card, after.Holder.Packages[:len(was.packages)])
	}
	allowed := was.on && was.renewable && lastsAWeek(was.latest) && !r.renewed[was.latest.ID]
	if len(added) == 0 {
		hasFailed := after.Holder.RenewalFailing() && r.everWithdrawn[was.latest.Terms.Code] && now.Before(was.latest.EndsAt)
		owed := allowed && was.latest.Current() && !now.Before(was.latest.EndsAt.AddDate(0, 0, -2))
		require.False(t, owed && !hasFailed, "%s was not renewed at %s", card, now)
		return
	}
	require.True(t, allowed, "%s was renewed at %s", card, now)
	require.Equal(t, was.latest.Terms.Code, added[0].Terms.Code)
	require.False(t, now.Before(was.latest.EndsAt.AddDate(0, 0, -3)), "too early")
	if was.latest.Current() {
		require.False(t, after.Holds.Has(hold.NoPackage))
		require.True(t, added[0].Status == subscription.Pending || added[0].StartsAt.Equal(was.latest.EndsAt), "it leaves a gap")
	} else {
		require.True(t, now.Before(was.latest.EndsAt.AddDate(0, 0, 8)), "too late")
	}
	r.renewed[was.latest.ID] = true
	r.checkFollowers(t, added)
}

// checkFollowers allows a second order only for a renewal that started at once, and is itself within three days of its end.
func (r *renewals) checkFollowers(t *rapid.T, added subscription.Queue) {
	if len(added) > 1 {
		require.Len(t, added, 2)
		require.True(t, added[0].Current() && !r.Clock.Now().Before(added[0].EndsAt.AddDate(0, 0, -3)), "it was ordered twice")
		r.renewed[added[0].ID] = true
	}
}

func (r *renewals) order(t *rapid.T, i int) {
	if code := pick(t, "package", mainOffers).code; !r.withdrawn[code] && r.Packages(r.cards[i]).Next() == nil {
		_, err := r.Engine.Order(r.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(r.holders[i]), PackageCode: code})
		require.NoError(t, err)
	}
}

func (r *renewals) renewInBatch(t *rapid.T, i int) {
	was := r.standingOf(r.cards[i])
	periods := rapid.Int64Range(1, 2).Draw(t, "periods")
	request := batch.Request{Action: batch.Renew, Params: batch.Params{Periods: &periods}, ICCIDs: r.cards[i : i+1]}
	_, err := r.Batches.Start(r.Ctx, apptest.Staff, staff.Operator, request)
	require.NoError(t, err)
	added := r.Packages(r.cards[i])[len(was.packages):]
	if !was.renewable {
		periods = 0
	}
	require.Len(t, added, int(periods))
	for _, u := range added {
		require.Equal(t, was.latest.Terms.Code, u.Terms.Code)
	}
}

func (r *renewals) void(t *rapid.T, i int) {
	live := slices.DeleteFunc(r.Packages(r.cards[i]), func(u *subscription.PackageUsage) bool { return u.Status >= subscription.Expired })
	if len(live) > 0 {
		require.NoError(t, r.Engine.Void(r.Ctx, apptest.Staff, pick(t, "package", live).ID, "a mistake"))
	}
}

func (r *renewals) flip(t *rapid.T, i int) {
	holder := r.Card(r.cards[i]).Holder
	require.NoError(t, r.Engine.SetAutoRenew(r.Ctx, apptest.Staff, holder.ID, rapid.IntRange(0, 3).Draw(t, "switch") < 3))
}

func (r *renewals) stopOrResume(t *rapid.T, i int) {
	action := engine.Stop("asked for")
	if card := r.Card(r.cards[i]); card.Holds.Has(hold.Manual) {
		action = engine.Resume("asked for", r.Clock.Now().Add(time.Hour))
	}
	require.NoError(t, r.Engine.Do(r.Ctx, apptest.Staff, r.cards[i], action))
}

func (r *renewals) withdrawOrRestore(t *rapid.T, i int) {
	if latest := r.standingOf(r.cards[i]).latest; latest != nil {
		code := latest.Terms.Code
		require.NoError(t, catalog.SetOnSale(r.Ctx, r.DB, apptest.Staff, code, r.withdrawn[code]))
		r.withdrawn[code] = !r.withdrawn[code]
		r.everWithdrawn[code] = true
	}
}

// jump goes to near the end of a holder's package, or far past it as after downtime.
func (r *renewals) jump(t *rapid.T, i int) {
	to := r.Clock.Now().AddDate(0, 0, 1)
	if main := r.Packages(r.cards[i]).Main(); main != nil {
		hours := rapid.SampledFrom([]int{-60, 0, -73, -12, 12, 400}).Draw(t, "hours past the end")
		if near := main.EndsAt.Add(time.Duration(hours) * time.Hour); near.After(r.Clock.Now()) {
			to = near
		}
	}
	r.Clock.Set(to)
}

func TestRandomRenewalsKeepTheirPromises(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		rt := trial.Rapid
		r := &renewals{World: newShop(trial), withdrawn: map[string]bool{}, everWithdrawn: map[string]bool{}, renewed: map[int64]bool{}}
		r.cards = r.AddCards("mobile", 2)
		r.holders = []string{r.cards[0], "gate"}
		r.AddDevice("gate", r.cards[1])
		for i, holder := range r.holders {
			r.Order(holder, "ten-days")
			require.NoError(rt, r.Engine.SetAutoRenew(r.Ctx, apptest.Staff, r.Card(r.cards[i]).Holder.ID, true))
		}
		rt.Repeat(map[string]func(*rapid.T){
			"jump": r.step(r.jump), "jump again": r.step(r.jump), "jump once more": r.step(r.jump),
			"order": r.step(r.order), "batch": r.step(r.renewInBatch), "void": r.step(r.void), "switch": r.step(r.flip),
			"stop or resume": r.step(r.stopOrResume), "withdraw or restore": r.step(r.withdrawOrRestore),
		})
		trial.Count("automatic renewals", int64(len(r.renewed)))
		trial.CountLogged(r.World, oplog.RenewalFailed)
	})
}
