package importer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
)

// planner judges a part's rows against the fleet. The preview and the writing
// both go through it, the writing with the holders locked.
type planner struct {
	*Import
	ctx      context.Context
	db       bun.IDB
	accounts carrieraccount.Accounts
	now      time.Time
	// addresses has the line that gave each number which a carrier goes by.
	addresses map[address]int32
	// pools has those that the rows so far name, by their folded numbers.
	pools map[string]*namedPool
	// newCustomers has the keys of the names so far that add a customer.
	newCustomers map[string]bool

	// What follows concerns the part in hand.
	known
	tally Summary
	// added counts the customers and devices that writing it has made.
	added    Summary
	findings []*Finding
	// writes are the rows that change something.
	writes []*Row
}

// writer writes what a plan has found good.
type writer func(c *engine.Change, by oplog.Actor) error

func newPlanner(ctx context.Context, db bun.IDB, from *Import, now time.Time) (*planner, error) {
	accounts, err := carrieraccount.All(ctx, db)
	return &planner{
		Import: from, ctx: ctx, db: db, accounts: accounts, now: now,
		addresses: make(map[address]int32), pools: make(map[string]*namedPool), newCustomers: make(map[string]bool),
	}, err
}

func (p *planner) plan(rows []*Row) (_ writer, err error) {
	p.tally = Summary{}
	p.findings = nil
	p.writes = nil
	if p.known, err = lookUp(p.ctx, p.db, rows); err != nil {
		return nil, err
	}
	if err := p.loadPools(rows); err != nil {
		return nil, err
	}
	if p.Kind == Cards {
		return p.planCards(rows)
	}
	return p.planSales(rows)
}

func (p *planner) list(list List, row *Row, changes ...Change) {
	p.findings = append(p.findings, &Finding{ImportID: p.ID, List: list, Line: int64(row.Line), Row: row, Changes: changes})
}

// reject counts a bad row. Why is nil if the row already has its problem.
func (p *planner) reject(row *Row, why error) {
	row.refuse(p.Kind, why)
	p.tally.Bad++
	p.list(BadRows, row)
}

func (p *planner) accept(row *Row) {
	if p.Summary.New+p.tally.New < sampleSize {
		p.list(Sample, row)
	}
	p.tally.New++
	p.writes = append(p.writes, row)
}

// known is the cards and devices that a part's rows name, as far as they exist.
type known struct {
	cards              map[string]*fleet.Card
	devices            map[string]*fleet.Device
	cardIDs, deviceIDs []int64
	// otherForms has, for an unknown ICCID, the card that is here with a digit more or fewer.
	otherForms map[string]string
}

// namesOf returns the ICCIDs and device numbers in good rows.
func namesOf(rows []*Row) (iccids, numbers []string) {
	for _, row := range rows {
		iccid, number := row.names()
		if iccid != "" {
			iccids = append(iccids, iccid)
		}
		if number != "" {
			numbers = append(numbers, number)
		}
	}
	return iccids, numbers
}

// lookUpIDs finds what a part must lock.
func lookUpIDs(ctx context.Context, db bun.IDB, rows []*Row) (cardIDs, deviceIDs []int64, err error) {
	iccids, numbers := namesOf(rows)
	err = db.NewRaw("select array(select id from cards where iccid = any(?)), array(select id from devices where device_no = any(?))",
		texts(iccids), texts(numbers)).Scan(ctx, pgdialect.Array(&cardIDs), pgdialect.Array(&deviceIDs))
	if err != nil {
		return nil, nil, fmt.Errorf("look up a part's holders: %w", err)
	}
	return cardIDs, deviceIDs, nil
}

func lookUp(ctx context.Context, db bun.IDB, rows []*Row) (known, error) {
	iccids, numbers := namesOf(rows)
	k := known{cards: make(map[string]*fleet.Card), devices: make(map[string]*fleet.Device)}
	var cards []*fleet.Card
	err := db.NewSelect().Model(&cards).Column("id", "holder_id", "pool_id", "account_id", "iccid", "msisdn", "imei", "customer_id", "retired_at").
		ColumnExpr(customer.NameColumn).Where("iccid = any(?)", texts(iccids)).Scan(ctx)
	for _, card := range cards {
		k.cards[card.ICCID] = card
		k.cardIDs = append(k.cardIDs, card.ID)
	}
	if err != nil {
		return k, err
	}
	unknown := slices.DeleteFunc(iccids, func(iccid string) bool { return k.cards[iccid] != nil })
	k.otherForms, err = fleet.FindOtherForms(ctx, db, unknown)
	if err != nil || len(numbers) == 0 {
		return k, err
	}
	var devices []*fleet.Device
	for i, number := range numbers {
		numbers[i] = fleet.FoldDeviceNo(number)
	}
	err = db.NewSelect().Model(&devices).ColumnExpr(fleet.WithCustomer).Where("lower(device_no) = any(?)", texts(numbers)).Scan(ctx)
	for _, device := range devices {
		k.devices[device.DeviceNo] = device
		k.deviceIDs = append(k.deviceIDs, device.ID)
	}
	return k, err
}

func texts(values []string) schema.QueryWithArgs {
	return bun.SafeQuery("?::text[]", pgdialect.Array(append([]string{}, values...)))
}

// names returns the card and the device that a good row names.
func (r *Row) names() (iccid, deviceNo string) {
	switch {
	case r.Card != nil:
		return r.Card.ICCID, r.Card.DeviceNo
	case r.Sale != nil:
		return r.Sale.ICCID, r.Sale.DeviceNo
	default:
		return "", ""
	}
}
