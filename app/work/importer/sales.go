package importer

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

// salePlan is what a part's rows do to holders' packages.
type salePlan struct {
	*planner
	terms   map[string]*catalog.Terms
	holders map[int64]history
	sold    map[int64][]*subscription.Sold
	queues  map[int64]subscription.Queue
	rows    map[*subscription.Sold]*Row
}

// history is what a holder has had here.
type history struct {
	ID, Cards   int64
	TopPriority int
	// Imported has the fingerprints of its imported packages.
	Imported []int64 `bun:",array"`
}

type importedPackage struct {
	bun.BaseModel `bun:"table:imported_packages"`

	UsageID     int64 `bun:",pk"`
	Fingerprint int64
}

func (p *planner) planSales(rows []*Row) (writer, error) {
	plan := &salePlan{
		planner: p, terms: make(map[string]*catalog.Terms), holders: make(map[int64]history),
		sold: make(map[int64][]*subscription.Sold), queues: make(map[int64]subscription.Queue), rows: make(map[*subscription.Sold]*Row),
	}
	if err := plan.load(); err != nil {
		return nil, err
	}
	for len(rows) > 0 {
		n := 1
		group := rows[0].group(Packages)
		for group != "" && n < len(rows) && rows[n].group(Packages) == group {
			n++
		}
		if err := plan.judge(rows[:n]); err != nil {
			return nil, err
		}
		rows = rows[n:]
	}
	return plan.write, plan.countStops()
}

func (p *salePlan) load() error {
	// What was sold counts, even if it is no longer on sale.
	packages, err := catalog.All(p.ctx, p.db)
	if err != nil {
		return err
	}
	for _, item := range packages {
		p.terms[item.Code] = item.Terms
	}
	var holders []history
	err = p.db.NewRaw(`select id, top_priority,
			(select count(*) from cards where holder_id = holders.id and retired_at is null)
				+ coalesce((select members from pools where id = holders.id), 0) as cards,
			array(select fingerprint from package_usages u join imported_packages on usage_id = u.id where holder_id = holders.id) as imported
		from holders where id = any(?)`, store.IDs(slices.Concat(p.cardIDs, p.deviceIDs, p.poolIDs()))).Scan(p.ctx, &holders)
	for _, h := range holders {
		p.holders[h.ID] = h
	}
	return err
}

// judge takes all of one holder's rows, or none: a holder that has some could not be given the mended rest.
func (p *salePlan) judge(rows []*Row) error {
	var h history
	for _, row := range rows {
		if row.Problem != nil {
			continue
		}
		id, err := p.holderOf(row.Sale)
		if err != nil && fault.As(err) == nil {
			return err
		}
		h = p.holders[id]
		if err == nil {
			err = p.checkTerms(row)
		}
		row.refuse(Packages, err)
	}
	if h.TopPriority > 0 {
		p.recognise(rows, h)
		return nil
	}
	if !slices.ContainsFunc(rows, isBad) {
		p.takeOver(rows, h)
	}
	if i := slices.IndexFunc(rows, isBad); i >= 0 {
		for _, row := range rows {
			if !isBad(row) {
				row.refuse(Packages, fault.Conflict("error.holder_has_bad_row", strconv.Itoa(rows[i].Line)))
			}
			p.reject(row, nil)
		}
	}
	return nil
}

// checkTerms refuses an unknown package, and one that has been edited since the preview.
func (p *salePlan) checkTerms(row *Row) error {
	terms := p.terms[row.Sale.PackageCode]
	if terms == nil {
		return fault.Invalid(string(PackageCode), "error.package_unknown", row.Sale.PackageCode)
	}
	if row.TermsID != 0 && row.TermsID != terms.ID {
		return fault.Conflict("error.package_edited_since_preview", terms.Code).On(string(PackageCode))
	}
	row.TermsID = terms.ID
	return nil
}

func isBad(row *Row) bool { return row.Problem != nil }

func (p *salePlan) holderOf(sale *Sale) (int64, error) {
	card := p.cards[sale.ICCID]
	device := p.devices[sale.DeviceNo]
	pool := p.poolNumbered(sale.PoolNo)
	switch {
	case pool != nil:
		return pool.ID, nil
	case sale.PoolNo != "":
		return 0, fault.Invalid(string(PoolNo), "error.pool_unknown", sale.PoolNo)
	case card != nil:
		return card.ID, blame(ICCID, fleet.CheckOrderable(p.ctx, p.db, card))
	case device != nil:
		return device.ID, nil
	case p.otherForms[sale.ICCID] != "":
		return 0, fleet.OtherFormError(p.otherForms[sale.ICCID])
	case sale.ICCID != "":
		return 0, fault.Invalid(string(ICCID), "error.card_unknown", sale.ICCID)
	default:
		return 0, fault.Invalid(string(DeviceNo), "error.device_unknown", sale.DeviceNo)
	}
}

// recognise matches each row with one of the holder's imported packages, and rejects those left over.
func (p *salePlan) recognise(rows []*Row, h history) {
	for _, row := range rows {
		if isBad(row) {
			p.reject(row, nil)
		} else if i := slices.Index(h.Imported, row.Sale.fingerprint(p.now.Location())); i >= 0 {
			h.Imported = slices.Delete(h.Imported, i, i+1)
			p.tally.Unchanged++
		} else {
			p.reject(row, fault.Invalid(string(holderColumn(row)), "error.holder_has_packages"))
		}
	}
}

// holderColumn is the column by which a row names its holder.
func holderColumn(row *Row) Column {
	switch {
	case row.Sale.ICCID != "":
		return ICCID
	case row.Sale.PoolNo != "":
		return PoolNo
	default:
		return DeviceNo
	}
}

func (p *salePlan) takeOver(rows []*Row, h history) {
	sold := make([]*subscription.Sold, len(rows))
	zone := p.now.Location()
	for i, row := range rows {
		sale := row.Sale
		sold[i] = &subscription.Sold{
			Terms:     p.terms[sale.PackageCode],
			CreatedAt: in(zone, sale.CreatedAt), ActivatedAt: in(zone, sale.ActivatedAt), ExpiresAt: in(zone, sale.ExpiresAt),
			SilentUntil: in(zone, sale.SilentUntil), PriceFen: sale.PriceFen, ExternalNo: sale.ExternalNo,
		}
		if sale.UsedMB != nil {
			used, _ := volume.FromMB(string(UsedMB), *sale.UsedMB) // It was checked when it was read.
			sold[i].UsedBytes = &used
		}
		p.rows[sold[i]] = row
	}
	q, refused, err := subscription.TakeOver(sold, p.now)
	if err != nil {
		p.rows[refused].refuse(Packages, blame(PackageCode, err))
		return
	}
	p.shareOut(rows[0].Sale, sold)
	p.sold[h.ID] = sold
	p.queues[h.ID] = q
	slots := q.Estimates(p.now, true)
	for _, s := range sold {
		p.accept(p.rows[s])
		if s.Usage.NotBefore.After(p.now) {
			p.tally.Waiting++
		}
		if changes := adjustments(s, slots[s.Usage.ID]); len(changes) > 0 {
			p.tally.Adjusted++
			p.list(Changes, p.rows[s], append([]Change{{Column: Status, To: strconv.Itoa(int(s.Usage.Status))}}, changes...)...)
		}
	}
}

// adjustments are where a package will differ from its row. A pending one is expected to run in its slot.
func adjustments(s *subscription.Sold, slot subscription.Slot) (changes []Change) {
	compare := func(column Column, given, kept time.Time) {
		if !given.Equal(kept) {
			changes = append(changes, Change{column, moment(given), moment(kept)})
		}
	}
	u := s.Usage
	switch {
	case s.EndedWithMain:
		compare(ExpiresAt, s.ExpiresAt, u.ExpiresAt())
	case u.Status == subscription.Expired:
	case u.NotBefore.IsZero() && u.PlannedEnd.IsZero():
		compare(ActivatedAt, s.ActivatedAt, u.ActivatedAt)
		compare(ExpiresAt, s.ExpiresAt, u.ExpiresAt())
	default:
		if !s.ActivatedAt.IsZero() {
			compare(ActivatedAt, s.ActivatedAt, slot.Start)
		}
		if !s.ExpiresAt.IsZero() && !slot.End.Equal(u.PlannedEnd) {
			compare(ExpiresAt, s.ExpiresAt, slot.End.Add(-time.Second))
		}
	}
	if !s.SilentUntil.IsZero() && u.StartsBy.IsZero() {
		changes = append(changes, Change{Column: SilentUntil, From: moment(s.SilentUntil)})
	}
	if s.UsedBytes != nil && *s.UsedBytes != u.UsedBytes+u.TestUsedBytes {
		changes = append(changes, Change{Column: UsedMB, From: megabytes(*s.UsedBytes)})
	}
	return changes
}

func moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateTime)
}

func megabytes(bytes int64) string { return strconv.FormatFloat(volume.ToMB(bytes), 'f', -1, 64) }

// countStops lists the holders that will be over their limit, by their balances or by their cards' counters.
func (p *salePlan) countStops() error {
	mains := make(map[int64]*subscription.PackageUsage)
	for id, q := range p.queues {
		mains[id] = q.Main()
	}
	arrears, err := engine.Arrears(p.ctx, p.db, p.accounts, mains, p.now)
	counted := make(map[int64]int64)
	for _, a := range arrears {
		if !a.CycleStart.Before(mains[a.HolderID].PeriodStart) {
			counted[a.HolderID] += a.MarkBytes
		}
	}
	for id, main := range mains {
		switch {
		case main == nil && p.queues[id].Next() == nil:
			p.tally.Ended++
		case p.queues[id].SpentAfter(counted[id]):
			p.tally.Quota++
			p.tally.QuotaCards += p.holders[id].Cards
			p.list(OverLimit, p.rows[p.sold[id][main.ID-1]], Change{Column: UsedMB, To: megabytes(cmp.Or(counted[id], main.UsedBytes))})
		}
	}
	return err
}

func (p *salePlan) write(c *engine.Change, _ oplog.Actor) error {
	if err := c.TakeOver(p.sold); err != nil {
		return err
	}
	var marks []*importedPackage
	for _, sold := range p.sold {
		for _, s := range sold {
			marks = append(marks, &importedPackage{UsageID: s.Usage.ID, Fingerprint: p.rows[s].Sale.fingerprint(p.now.Location())})
		}
	}
	return store.InsertAll(p.ctx, c.Tx, marks, "")
}
