package fleet

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"golang.org/x/text/width"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/renewal"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// MaxPoolCards is how many cards can share a pool's packages.
const MaxPoolCards = 100_000

// Pool (流量池) is a holder whose packages many cards share. Its members stay their own holders, with no packages.
type Pool struct {
	bun.BaseModel `bun:"table:pools,alias:pool"`

	ID         int64 `bun:",pk"`
	PoolNo     string
	CustomerID int64 `bun:",nullzero"`
	// Customer is the name, where a query has asked for customer.NameColumn.
	Customer  string `bun:",scanonly"`
	CreatedAt time.Time
	// CardLimitBytes caps each member in an allowance period. Zero is no cap.
	CardLimitBytes int64 `bun:",nullzero"`
	Members        int64
	Tally
	// Supply is what its members go by, since ChangedAt, in its present AllowancePeriod.
	Supply    hold.Supply
	ChangedAt time.Time
	AllowancePeriod
	// LatestStart is the last start or refill of a current package.
	LatestStart time.Time `bun:",nullzero"`
	// Unsettled is set from a change that its members must follow, until they have been given their turns.
	Unsettled bool
}

// Cards counts its members. One that is retired has left.
func (p *Pool) Cards() renewal.Cards {
	return renewal.Cards{All: p.Members, StoppedByHand: p.StoppedByHand}
}

// InPool reports whether the card shares a pool's packages.
func (c *Card) InPool() bool { return c.PoolID != 0 }

// PayerID is the holder whose packages the card uses: its pool, its device or itself.
func (c *Card) PayerID() int64 {
	if c.InPool() {
		return c.PoolID
	}
	return c.HolderID
}

// ParsePoolNo returns a pool's number as it is stored.
func ParsePoolNo(typed string) (string, error) {
	return fault.Identifier("pool_no", width.Fold.String(typed))
}

// FindPool returns the pool with a number.
func FindPool(ctx context.Context, db bun.IDB, scope customer.Scope, typed string) (*Pool, error) {
	number, err := ParsePoolNo(typed)
	if err != nil {
		return nil, err
	}
	pool := new(Pool)
	err = db.NewSelect().Model(pool).ColumnExpr("?TableColumns").ColumnExpr(customer.NameColumn).
		Where("pool_no = ? and ?", number, scope.Covers("customer_id")).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("error.pool_unknown", number).On("pool_no")
	}
	if err != nil {
		return nil, fmt.Errorf("look up pool %s: %w", number, err)
	}
	return pool, nil
}

// PoolOf returns the pool that a card is in, or nil.
func PoolOf(ctx context.Context, db bun.IDB, card *Card) (*Pool, error) {
	if !card.InPool() {
		return nil, nil
	}
	pool := &Pool{ID: card.PoolID}
	if err := db.NewSelect().Model(pool).WherePK().Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the pool of card %s: %w", card.ICCID, err)
	}
	return pool, nil
}

// CheckNotInPool refuses a card that is in a pool, with a sentence that names the pool.
func CheckNotInPool(ctx context.Context, db bun.IDB, card *Card, key string) error {
	pool, err := PoolOf(ctx, db, card)
	if err == nil && pool != nil {
		return fault.Conflict(key, card.ICCID, pool.PoolNo)
	}
	return err
}

// InsertPool stores a checked pool, with no members yet, and gives it an id.
func InsertPool(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, pool *Pool) error {
	err := tx.NewRaw("insert into holders (is_pool, customer_id) values (true, nullif(?, 0)) returning id", pool.CustomerID).Scan(ctx, &pool.ID)
	if err != nil {
		return fmt.Errorf("add the holder of pool %s: %w", pool.PoolNo, err)
	}
	pool.CreatedAt = now
	pool.ChangedAt = now
	pool.Supply = hold.NoSupply
	switch err := store.InsertAll(ctx, tx, []*Pool{pool}, ""); {
	case store.Violates(err, "pools_pool_no_key"):
		return fault.Conflict("error.pool_exists", pool.PoolNo).On("pool_no")
	case store.Violates(err, "pools_number"):
		return fault.TakenInAnyCase("pool_no", pool.PoolNo)
	case err != nil:
		return err
	}
	return oplog.Write(ctx, tx, &oplog.Entry{At: now, Type: oplog.PoolAdded, SubjectID: pool.ID, CustomerID: pool.CustomerID, Actor: actor})
}

// FindCardIDs returns the ids of the cards with some ICCIDs, as a person typed them, each once. It refuses the first that is unknown.
func FindCardIDs(ctx context.Context, db bun.IDB, scope customer.Scope, typed []string) (ids []int64, err error) {
	iccids := make([]string, len(typed))
	for i := range typed {
		if iccids[i], err = ParseICCID(typed[i]); err != nil {
			return nil, err
		}
	}
	var cards []*Card
	err = db.NewSelect().Model(&cards).Column("id", "iccid").Where("iccid = any(?) and ?", pgdialect.Array(iccids), scope.Covers("customer_id")).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("look up %d cards: %w", len(iccids), err)
	}
	known := make(map[string]bool, len(cards))
	for _, card := range cards {
		known[card.ICCID] = true
		ids = append(ids, card.ID)
	}
	for _, iccid := range iccids {
		if !known[iccid] {
			return nil, fault.NotFound("error.card_unknown", iccid)
		}
	}
	return ids, nil
}
