package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// cardPlan is what a part's rows do to cards.
type cardPlan struct {
	*planner
	tags    map[int64][]string
	holders map[int64]holderState
	// numbered has the cards in service whose numbers the rows give.
	numbered map[string][]*fleet.Card
	// joining counts the cards that the rows so far put in each device.
	joining map[string]int
	// spelled has, by its folded form, the number of each device that is stored or that the rows so far add.
	spelled map[string]string
	ownership
	renewals renewalSwitches
	edits    []*cardEdit
}

// holderState is how a card or device stands, as far as joining depends on it.
type holderState struct {
	ID    int64
	Cards int
	// Live is set while it has a current or pending package, and Held while a card that joined it would be stopped.
	Live, Held bool
}

// cardEdit adds a card, if it has no id yet, or changes one.
type cardEdit struct {
	// card is as it will be, but for its device and its customer.
	card     fleet.Card
	owner    owner
	changes  []Change
	tags     []string
	deviceNo string
	// pool is the one that it joins, or nil.
	pool *namedPool
	// autoRenew is nil if the row leaves that alone.
	autoRenew *renewalSwitch
}

// address is a number on an account whose carrier finds cards by it.
type address struct {
	accountID int32
	msisdn    [15]byte
}

func (p *planner) planCards(rows []*Row) (writer, error) {
	plan := &cardPlan{planner: p, holders: make(map[int64]holderState), numbered: make(map[string][]*fleet.Card), joining: make(map[string]int)}
	if err := cmp.Or(plan.load(rows), plan.loadRenewalSwitches(rows)); err != nil {
		return nil, err
	}
	for _, row := range rows {
		if row.Problem != nil {
			p.reject(row, nil)
			continue
		}
		switch edit, err := plan.judge(row); {
		case fault.As(err) != nil:
			p.reject(row, err)
		case err != nil:
			return nil, err
		case edit.card.ID == 0:
			p.accept(row)
			plan.edits = append(plan.edits, edit)
		case len(edit.changes) > 0:
			p.tally.Changed++
			p.list(Changes, row, edit.changes...)
			p.writes = append(p.writes, row)
			plan.edits = append(plan.edits, edit)
		default:
			p.tally.Unchanged++
		}
	}
	return plan.write, nil
}

func (p *cardPlan) load(rows []*Row) (err error) {
	if p.tags, err = fleet.TagsOf(p.ctx, p.db, customer.Everyone, p.cardIDs...); err != nil {
		return err
	}
	if err := p.loadOwnership(rows); err != nil {
		return err
	}
	p.spelled = make(map[string]string, len(p.devices))
	for number := range p.devices {
		p.spelled[fleet.FoldDeviceNo(number)] = number
	}
	ids := slices.Clone(p.deviceIDs)
	var numbers []string
	for _, row := range rows {
		if row.Card == nil {
			continue
		}
		was := cmp.Or(p.cards[row.Card.ICCID], new(fleet.Card))
		if was.ID != 0 && !was.InDevice() && row.Card.DeviceNo+row.Card.PoolNo != "" {
			ids = append(ids, was.ID)
		}
		if on, _ := p.accountFor(row.Card, was); on != nil && on.Protocol().NeedsMSISDN {
			numbers = append(numbers, cmp.Or(row.Card.MSISDN, was.MSISDN))
		}
	}

	var holders []holderState
	err = p.db.NewRaw(`select id, packages > 0 as live, lapsed_at is not null or coalesce(spent, false) as held,
			(select count(*) from cards where holder_id = holders.id and retired_at is null) as cards
		from holders, lateral (
			select count(*) as packages, bool_and(status = ?1) filter (where status <> ?2) as spent
			from package_usages where holder_id = holders.id and status <= ?1) live
		where id = any(?0)`, store.IDs(ids), subscription.Exhausted, subscription.Pending).Scan(p.ctx, &holders)
	if err != nil {
		return err
	}
	for _, h := range holders {
		p.holders[h.ID] = h
	}
	var cards []*fleet.Card
	err = p.db.NewSelect().Model(&cards).Column("account_id", "iccid", "msisdn").
		Where("msisdn = any(?) and state <> ?", texts(numbers), hold.Retired).Scan(p.ctx)
	for _, card := range cards {
		p.numbered[card.MSISDN] = append(p.numbered[card.MSISDN], card)
	}
	return err
}

// accountFor lets only a row's own account move a known card, never the file's.
func (p *cardPlan) accountFor(given *Card, was *fleet.Card) (*carrieraccount.Account, error) {
	switch {
	case given.Account == "" && was.ID != 0:
		return p.accounts.ByID(was.AccountID), nil
	case given.Account == "" && p.Account == "":
		return nil, fault.Invalid(string(Account), "error.account_missing")
	}
	on, err := p.accounts.ByCode(cmp.Or(given.Account, p.Account))
	return on, blame(Account, err)
}

func (p *cardPlan) judge(row *Row) (*cardEdit, error) {
	given := row.Card
	was := cmp.Or(p.cards[given.ICCID], new(fleet.Card))
	if other := p.otherForms[given.ICCID]; other != "" {
		return nil, fleet.OtherFormError(other)
	}
	on, err := p.accountFor(given, was)
	if err != nil {
		return nil, err
	}
	edit := &cardEdit{card: *was}
	edit.card.ICCID = given.ICCID
	edit.card.AccountID = on.ID
	edit.replace(MSISDN, &edit.card.MSISDN, given.MSISDN)
	edit.replace(IMEI, &edit.card.IMEI, given.IMEI)
	if was.ID != 0 && on.ID != was.AccountID {
		if was.IsRetired() {
			return nil, fleet.ErrRetired.On(string(Account))
		}
		edit.changes = append(edit.changes, Change{Account, p.accounts.ByID(was.AccountID).Code, on.Code})
	}
	if err := cmp.Or(edit.tag(p.tags[was.ID], given.Tags), blame(DeviceNo, p.checkDevice(edit, given.DeviceNo))); err != nil {
		return nil, err
	}
	if err := p.checkCustomer(edit, given.Customer); err != nil {
		return nil, err
	}
	if err := blame(PoolNo, p.checkPool(edit, given.PoolNo)); err != nil {
		return nil, err
	}
	if err := blame(AutoRenew, p.checkAutoRenew(edit, given)); err != nil {
		return nil, err
	}
	if err := row.Previewed.check(edit); err != nil {
		return nil, err
	}
	if on.Protocol().NeedsMSISDN && (on.ID != was.AccountID || edit.card.MSISDN != was.MSISDN) {
		if err := p.claimAddress(&edit.card, on, row.Line); err != nil {
			return nil, err
		}
	}
	p.countMember(edit)
	if edit.deviceNo != "" {
		if p.joining[edit.deviceNo]++; p.joining[edit.deviceNo] == 1 && p.devices[edit.deviceNo] == nil {
			p.tally.Devices++
			p.spelled[fleet.FoldDeviceNo(edit.deviceNo)] = edit.deviceNo
		}
	}
	p.noteCustomer(edit)
	return edit, nil
}

// replace takes a given value. A blank one erases nothing.
func (e *cardEdit) replace(column Column, stored *string, given string) {
	if given != "" && given != norm.NFC.String(*stored) {
		e.changes = append(e.changes, Change{column, *stored, given})
		*stored = given
	}
}

// tag adds tags, and takes none away.
func (e *cardEdit) tag(carried, given []string) error {
	for _, name := range given {
		if !slices.ContainsFunc(carried, func(has string) bool { return norm.NFC.String(has) == name }) {
			e.tags = append(e.tags, name)
		}
	}
	if len(e.tags) == 0 {
		return nil
	}
	if len(carried)+len(e.tags) > fleet.MaxTags {
		return fleet.ErrTagsFull.On(string(Tags))
	}
	e.changes = append(e.changes, Change{Tags, strings.Join(carried, ", "), strings.Join(slices.Concat(carried, e.tags), ", ")})
	return nil
}

// checkDevice adds a refusal of its own to those of joining: an import stops no card.
func (p *cardPlan) checkDevice(edit *cardEdit, number string) error {
	card := &edit.card
	device := cmp.Or(p.devices[number], new(fleet.Device))
	spelled := cmp.Or(p.spelled[fleet.FoldDeviceNo(number)], number)
	switch {
	case number == "" || device.ID != 0 && device.ID == card.HolderID:
		return nil
	case device.ID == 0 && spelled != number:
		return fault.TakenInAnyCase(string(DeviceNo), spelled)
	}
	state := p.holders[device.ID]
	if err := cmp.Or(fleet.CheckJoinsDevice(p.ctx, p.db, card, p.holders[card.ID].Live), fleet.CheckDeviceSize(state.Cards+p.joining[number]+1)); err != nil {
		return err
	}
	if state.Held {
		return fault.Conflict("error.device_would_stop", number)
	}
	edit.deviceNo = number
	edit.changes = append(edit.changes, Change{Column: DeviceNo, To: number})
	return nil
}

// claimAddress is fleet.CheckAddress for many cards, which must also differ from each other.
func (p *cardPlan) claimAddress(card *fleet.Card, on *carrieraccount.Account, line int) error {
	if card.MSISDN == "" {
		return fault.Invalid(string(MSISDN), "error.msisdn_needed", on.Code)
	}
	for _, other := range p.numbered[card.MSISDN] {
		if other.AccountID == on.ID && other.ICCID != card.ICCID {
			return fault.Invalid(string(MSISDN), "error.msisdn_taken", other.ICCID)
		}
	}
	key := address{accountID: int32(on.ID)}
	copy(key.msisdn[:], card.MSISDN)
	if other, taken := p.addresses[key]; taken {
		return fault.Invalid(string(MSISDN), "error.msisdn_repeated", strconv.Itoa(int(other)))
	}
	p.addresses[key] = int32(line)
	return nil
}
