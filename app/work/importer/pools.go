package importer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

// namedPool is a pool that rows name, as far as joining it depends on it. One that the file adds has no id.
type namedPool struct {
	fleet.Pool `bun:",extend"`
	// Held is set while a card that joined it would be stopped, and SellsShares while joining is an order.
	Held        bool `bun:",scanonly"`
	SellsShares bool `bun:",scanonly"`
	// Unused is set while it has had neither a member nor a package, and so takes the customer of its first card.
	Unused bool `bun:",scanonly"`
	// givenAutoRenew is what the rows so far say of its switch.
	givenAutoRenew string
}

// poolNo returns the pool that a good row names, or blank.
func (r *Row) poolNo() string {
	switch {
	case r.Card != nil:
		return r.Card.PoolNo
	case r.Sale != nil:
		return r.Sale.PoolNo
	default:
		return ""
	}
}

func parsePoolNo(text string) (string, error) {
	number, err := parseDeviceNo(text) // A spreadsheet mangles both alike.
	return number, blame(PoolNo, err)
}

// lookUpPools returns the stored pools that some rows name, by their folded numbers.
func lookUpPools(ctx context.Context, db bun.IDB, rows []*Row) (map[string]*namedPool, error) {
	numbers := make(map[string]bool)
	for _, row := range rows {
		if number := row.poolNo(); number != "" {
			numbers[fleet.FoldDeviceNo(number)] = true
		}
	}
	found := make(map[string]*namedPool)
	if len(numbers) == 0 {
		return found, nil
	}
	var pools []*namedPool
	err := db.NewSelect().Model(&pools).ColumnExpr("?TableColumns").ColumnExpr(customer.NameColumn).
		ColumnExpr("supply = ? or holders.lapsed_at is not null as held, members = 0 and top_priority = 0 as unused", hold.Spent).
		ColumnExpr("exists (select from package_usages where holder_id = pool.id and status <= ? and priority is not null and shares is not null) as sells_shares", subscription.Exhausted).
		Join("join holders on holders.id = pool.id").Where("lower(pool_no) = any(?)", texts(slices.Collect(maps.Keys(numbers)))).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("look up a part's pools: %w", err)
	}
	for _, pool := range pools {
		found[fleet.FoldDeviceNo(pool.PoolNo)] = pool
	}
	return found, nil
}

// loadPools adds to the pools that the planner knows. Those of earlier parts keep what their rows added.
func (p *planner) loadPools(rows []*Row) error {
	found, err := lookUpPools(p.ctx, p.db, rows)
	for folded, pool := range found {
		if p.pools[folded] == nil {
			p.pools[folded] = pool
		}
	}
	return err
}

// poolNumbered returns the pool with exactly that number, or nil.
func (p *planner) poolNumbered(number string) *namedPool {
	if pool := p.pools[fleet.FoldDeviceNo(number)]; pool != nil && pool.PoolNo == number {
		return pool
	}
	return nil
}

func (p *planner) poolIDs() (ids []int64) {
	for _, pool := range p.pools {
		ids = append(ids, pool.ID)
	}
	return ids
}

// checkPool adds refusals of its own to those of joining: an import stops no card, sells nothing, and takes no card from its customer.
func (p *cardPlan) checkPool(edit *cardEdit, number string) error {
	card := &edit.card
	pool := cmp.Or(p.pools[fleet.FoldDeviceNo(number)], &namedPool{Pool: fleet.Pool{PoolNo: number}, Unused: true})
	switch {
	case number == "" || card.InPool() && pool.ID == card.PoolID:
		return nil
	case pool.PoolNo != number:
		return fault.TakenInAnyCase(string(PoolNo), pool.PoolNo)
	case edit.deviceNo != "":
		return fault.Invalid(string(PoolNo), "error.device_or_pool")
	}
	if err := cmp.Or(fleet.CheckJoinsPool(p.ctx, p.db, card, p.holders[card.ID].Live), fleet.CheckPoolSize(pool.Members+1)); err != nil {
		return err
	}
	switch {
	case pool.Held:
		return fault.Conflict("error.pool_would_stop", number)
	case pool.SellsShares:
		return fault.Conflict("error.pool_sells_shares", number)
	case edit.owner.name != "" && !edit.owner.is(owner{id: pool.CustomerID, name: pool.Customer}) && (pool.Customer != "" || !pool.Unused):
		return fault.Conflict("error.pool_of_other_customer", number)
	}
	edit.pool = pool
	edit.changes = append(edit.changes, Change{Column: PoolNo, To: number})
	return nil
}

// countMember follows the judging of a good row.
func (p *cardPlan) countMember(edit *cardEdit) {
	if pool := edit.pool; pool != nil {
		if pool.ID == 0 && pool.Members == 0 {
			p.tally.Pools++
		}
		p.pools[fleet.FoldDeviceNo(pool.PoolNo)] = pool
		pool.Members++
		pool.CustomerID = cmp.Or(pool.CustomerID, edit.owner.id)
		pool.Customer = cmp.Or(pool.Customer, edit.owner.name)
		pool.Unused = false
	}
}

// addPools stores the pools that a part's cards name and that are new. Each commits by itself, since parts that run at once may name the same one.
func (im *Importer) addPools(ctx context.Context, from *Import, rows []*Row) (ids []int64, err error) {
	stored, err := lookUpPools(ctx, im.DB, rows)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if folded := fleet.FoldDeviceNo(row.poolNo()); row.Card != nil && folded != "" && stored[folded] == nil {
			stored[folded] = new(namedPool)
			if err := im.addPool(ctx, from, row.Card.PoolNo, row.Card.Customer); err != nil {
				return nil, err
			}
		}
	}
	stored, err = lookUpPools(ctx, im.DB, rows)
	for _, pool := range stored {
		ids = append(ids, pool.ID)
	}
	return ids, err
}

// addPool leaves a refusal to the judging of the rows.
func (im *Importer) addPool(ctx context.Context, from *Import, number, customerName string) error {
	by := from.Batch.CreatedBy
	var added Summary
	err := im.DB.Tx(ctx, func(tx bun.Tx) (err error) {
		added.Customers, err = addCustomers(ctx, tx, by, im.DB.Clock.Now(), customerName)
		return err
	})
	if err != nil {
		return err
	}
	switch _, err := im.Engine.AddPool(ctx, by, engine.PoolDraft{PoolNo: number, PoolDetails: engine.PoolDetails{Customer: &customerName}}); {
	case err == nil:
		added.Pools = 1
	case fault.As(err) == nil:
		return err
	}
	return im.DB.Tx(ctx, func(tx bun.Tx) error { return addToSummary(ctx, tx, from.ID, added) })
}

func (w *cardWriter) joinPools() error {
	joining := make(map[int64][]int64)
	var added []int64
	for _, edit := range w.edits {
		if edit.pool == nil {
			continue
		}
		joining[edit.pool.ID] = append(joining[edit.pool.ID], edit.card.ID)
		if w.cards[edit.card.ICCID] == nil {
			added = append(added, edit.card.ID)
		}
	}
	if err := w.change.LoadNew(added...); err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(joining)) {
		if err := w.change.JoinPool(id, joining[id]); err != nil {
			return err
		}
	}
	return nil
}

// shareOut gives a pool's per-card packages the shares of its members, so that the preview holds their usage against all of those.
func (p *salePlan) shareOut(sale *Sale, sold []*subscription.Sold) {
	pool := p.poolNumbered(sale.PoolNo)
	for _, s := range sold {
		if pool != nil && s.Terms.PerCard {
			s.Usage.SetShares(pool.Members)
		}
	}
}
