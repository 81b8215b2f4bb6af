package brake

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

const (
	// sampleSize is how many held cards the figures of a Case are drawn from.
	sampleSize = 500
	// suspectJump is a growth from one reading to the next that real traffic hardly explains across a fleet.
	suspectJump = 100
	// RunUp is how long before the brake tripped a quota stop may have had the same cause.
	RunUp = time.Hour
)

// Case is the figures behind one account's brake on one cause.
type Case struct {
	Account *carrieraccount.Account
	Cause   Cause
	Since   time.Time
	// Cards counts those that an account in doubt has in service.
	Cards int64
	// Held counts the stops that wait.
	Held int64
	// Stopped counts the cards that were stopped for quota in the RunUp, and still are held.
	Stopped int64
	// Correctable counts the cards whose quota holds were set since the RunUp began, and still stand.
	Correctable int64
	// Sample is the cards that have waited longest.
	Sample []Held
	// Witnesses are the cards that an account in doubt is watching.
	Witnesses []Witness
}

// Witness is a card whose counter leapt, or whose figure is far from its mark.
type Witness struct {
	ICCID string `bun:"iccid"`
	// BaselineBytes is the counter as it is believed, and CounterBytes what the carrier last reported, for ReadAt.
	BaselineBytes, CounterBytes int64
	ReadAt                      time.Time
}

// Jump is how many times the counter has grown, or zero when that is unknown.
func (w Witness) Jump() float64 {
	if w.BaselineBytes == 0 {
		return 0
	}
	return float64(w.CounterBytes) / float64(w.BaselineBytes)
}

// Held is a card whose stop waits.
type Held struct {
	ICCID string `bun:"iccid"`
	// The reading that set a quota hold, what it charged, and the holder's usage and limit then.
	// CounterBytes is nil when no reading did.
	CounterBytes *int64
	AmountBytes  int64
	ReadAt       time.Time
	UsedBytes    int64
	LimitBytes   int64
	// The holder's current or last main package.
	PackageName string
	EndsAt      time.Time
}

// Jump is how many times the counter grew with the reading. It is zero when that is unknown, or the counter was zero.
func (h Held) Jump() float64 {
	if h.CounterBytes == nil || *h.CounterBytes <= h.AmountBytes {
		return 0
	}
	return float64(*h.CounterBytes) / float64(*h.CounterBytes-h.AmountBytes)
}

// TimesLimit is usage over the limit, or zero when that is unknown.
func (h Held) TimesLimit() float64 {
	if h.LimitBytes == 0 {
		return 0
	}
	return float64(h.UsedBytes) / float64(h.LimitBytes)
}

// Median is the middle one of a figure over the sample, or zero if it is known for no card.
func (c *Case) Median(figure func(Held) float64) float64 {
	var known []float64
	for _, held := range c.Sample {
		if x := figure(held); x > 0 {
			known = append(known, x)
		}
	}
	if len(known) == 0 {
		return 0
	}
	slices.Sort(known)
	return known[len(known)/2]
}

// LooksLikeUnitError reports whether the counters leapt as they do when a carrier's unit changes.
func (c *Case) LooksLikeUnitError() bool {
	return c.Cause == Quota && max(c.Median(Held.Jump), c.Median(Held.TimesLimit)) >= suspectJump
}

// Ending is the cards of a sample whose packages have the same name and end.
type Ending struct {
	PackageName string
	EndsAt      time.Time
	Cards       int64
}

// Endings groups the sample by package, the largest group first.
func (c *Case) Endings() (endings []Ending) {
	for _, held := range c.Sample {
		i := slices.IndexFunc(endings, func(e Ending) bool { return e.PackageName == held.PackageName && e.EndsAt.Equal(held.EndsAt) })
		if i < 0 {
			i = len(endings)
			endings = append(endings, Ending{PackageName: held.PackageName, EndsAt: held.EndsAt})
		}
		endings[i].Cards++
	}
	slices.SortStableFunc(endings, func(a, b Ending) int { return cmp.Compare(b.Cards, a.Cards) })
	return endings
}

// Cases lists the brakes that hold, without their figures.
func Cases(ctx context.Context, db bun.IDB) (cases []*Case, err error) {
	brakes, err := Holding(ctx, db)
	if err != nil || len(brakes) == 0 {
		return nil, err
	}
	accounts, err := carrieraccount.All(ctx, db)
	if err != nil {
		return nil, err
	}
	for _, b := range brakes {
		for _, cause := range b.Causes() {
			cases = append(cases, &Case{Account: accounts.ByID(b.AccountID), Cause: cause, Since: b.Since(cause)})
		}
	}
	return cases, nil
}

// Examine gathers the figures behind a brake that holds.
func Examine(ctx context.Context, db bun.IDB, a *carrieraccount.Account, cause Cause) (*Case, error) {
	b, err := Load(ctx, db, a.ID)
	if err != nil {
		return nil, err
	}
	c, err := b.counted(ctx, db, a, cause)
	if err != nil {
		return nil, err
	}
	switch {
	case cause == InDoubt:
		err = c.loadWitnesses(ctx, db, b.WitnessCheck.cards(Leapt, Sound))
	case b.FigureDoubt(cause) != nil:
		err = c.loadWatched(ctx, db, b.FigureDoubt(cause))
	default:
		err = c.loadSample(ctx, db)
	}
	if err != nil {
		return nil, fmt.Errorf("examine the brake of account %s: %w", a.Code, err)
	}
	return c, nil
}

func (c *Case) loadWitnesses(ctx context.Context, db bun.IDB, ids []int64) error {
	return db.NewRaw(`select iccid, coalesce(nullif(mark_bytes, 0), last_cycle_mark_bytes) as baseline_bytes,
			coalesce(set_aside_bytes, counter_bytes) as counter_bytes, coalesce(set_aside_read_at, read_at) as read_at
		from cards join meters on card_id = id where id = any(?) order by id`, store.IDs(ids)).Scan(ctx, &c.Witnesses)
}

func (c *Case) loadSample(ctx context.Context, db bun.IDB) error {
	return db.NewRaw(`
		select card.iccid, entry.*, package.*
		from (?0) held
		join cards card on card.id = held.card_id
		left join lateral (select counter_bytes, amount_bytes, read_at, used_bytes, limit_bytes from operations
			where subject_id = card.id and type = ?1 and reason = any(?2) order by at desc, id desc limit 1) entry on true
		left join lateral (select terms.name as package_name, usage.ends_at
			from package_usages usage join package_terms terms on terms.id = usage.terms_id
			where usage.holder_id = coalesce(card.pool_id, card.holder_id) and priority is not null and ends_at is not null order by priority desc limit 1) package on true
		order by card.id`, c.waiting(db).Order("due_at").Limit(sampleSize), oplog.HoldSet, c.holds()).Scan(ctx, &c.Sample)
}

// Suspects returns up to limit of the Correctable cards, those that are stopped first.
func (c *Case) Suspects(ctx context.Context, db bun.IDB, limit int) (iccids []string, err error) {
	err = db.NewRaw("select iccid from (?) suspect order by state <> ?, id limit ?", c.correctable(db), hold.Stopped, limit).Scan(ctx, &iccids)
	return iccids, err
}

// holds are those whose stops the brake keeps back. A pool's card limit counts as a quota.
func (c *Case) holds() *pgdialect.ArrayValue {
	if c.Cause == NoPackage {
		return pgdialect.Array([]hold.Hold{hold.NoPackage})
	}
	return pgdialect.Array([]hold.Hold{hold.Quota, hold.CardLimit})
}

// heldForUsage is true of a row of cards that has no data left, or has reached its pool's card limit.
var heldForUsage = bun.SafeQuery("(supply = ? or holds & ? <> 0)", hold.Spent, hold.Set(0).With(hold.CardLimit, true))

// correctable includes cards that wait for no stop, since they are exempt or were stopped already.
func (c *Case) correctable(db bun.IDB) *bun.SelectQuery {
	holds := db.NewSelect().Table("operations").Column("subject_id").
		Where("type = ? and reason = any(?) and at >= ?", oplog.HoldSet, c.holds(), c.Since.Add(-RunUp))
	return db.NewSelect().Table("cards").Column("id", "iccid", "state").
		Where("id = any(array(?)) and account_id = ? and ? and retired_at is null", holds, c.Account.ID, heldForUsage)
}

func (c *Case) waiting(db bun.IDB) *bun.SelectQuery {
	class := schedule.StopForQuota
	if c.Cause == NoPackage {
		class = schedule.StopForNoPackage
	}
	return db.NewSelect().Table("calls").Column("card_id").Where("account_id = ? and kind = ? and class = ?", c.Account.ID, schedule.Command, class)
}

func (c *Case) stopped(db bun.IDB) *bun.SelectQuery {
	// A stop that was on its way as the brake tripped is logged just after.
	stops := db.NewSelect().Table("operations").Column("subject_id").
		Where("type = ? and reason = any(?) and at between ? and ?", oplog.Stopped, c.holds(), c.Since.Add(-RunUp), c.Since.Add(time.Minute))
	return db.NewSelect().Table("cards").ColumnExpr("id as card_id").
		Where("id = any(array(?)) and account_id = ? and state = ? and ?", stops, c.Account.ID, hold.Stopped, heldForUsage)
}
