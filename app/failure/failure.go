// Package failure lists what has gone wrong and waits for a person: activations
// whose retries are spent, and stops and resumes that keep failing.
package failure

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/fleet"
	"simdesk/app/queue"
	"simdesk/app/store"
)

// Activation is a package that is paid for and could not be started.
type Activation struct {
	UsageID int64
	// One of ICCID and DeviceNo names the holder.
	ICCID       string `bun:"iccid"`
	DeviceNo    string
	PackageName string
	// StartsAt is when it should have started.
	StartsAt  time.Time
	Attempts  int
	LastError string
}

// Activations lists the activations whose retries are spent, oldest order first.
func Activations(ctx context.Context, db bun.IDB, page store.PageRequest) (store.Page[Activation], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[Activation]{}, err
	}
	var rows []Activation
	err = queue.SelectSpent(db).
		ColumnExpr("usage.id as usage_id, card.iccid, device.device_no, terms.name as package_name").
		ColumnExpr("usage.starts_at, usage.attempts, usage.last_error").
		Join("join package_terms terms on terms.id = usage.terms_id").
		Join("left join cards card on card.id = usage.holder_id").
		Join("left join devices device on device.id = usage.holder_id").
		Where("usage.id > ?", after.ID).Order("usage.id").Limit(fetch).Scan(ctx, &rows)
	return store.Cut(page, rows, func(a Activation) store.Key { return store.Key{ID: a.UsageID} }), err
}

// Commands lists the cards whose stop or resume failed when it was last tried.
func Commands(ctx context.Context, db bun.IDB, page store.PageRequest) (store.Page[*fleet.Card], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*fleet.Card]{}, err
	}
	var cards []*fleet.Card
	err = failing(db).Where("id > ?", after.ID).Limit(fetch).Scan(ctx, &cards)
	return store.Cut(page, cards, func(c *fleet.Card) store.Key { return store.Key{ID: c.ID} }), err
}

// CommandICCIDs returns up to limit of the cards that Commands lists.
func CommandICCIDs(ctx context.Context, db bun.IDB, limit int64) (iccids []string, err error) {
	err = failing(db).Column("iccid").Limit(limit).Scan(ctx, &iccids)
	return iccids, err
}

func failing(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().Model((*fleet.Card)(nil)).Where("failing is not null").Order("id")
}

// Count counts both kinds of failure, and stops each count at limit.
func Count(ctx context.Context, db bun.IDB, limit int64) (activations, commands int64, err error) {
	err = db.NewRaw("select (select count(*) from (?) spent), (select count(*) from (?) failing)",
		queue.SelectSpent(db).Column("usage.id").Limit(limit), failing(db).Column("id").Limit(limit)).Scan(ctx, &activations, &commands)
	return activations, commands, err
}
