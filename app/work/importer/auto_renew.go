package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/renewal"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// How people, and Excel, write a switch.
var (
	wordsForOn  = strings.Fields("yes y true on 1 是 开 开启 已开启 启用 √ ✓")
	wordsForOff = strings.Fields("no n false off 0 否 关 关闭 已关闭 未开启 停用 ×")
)

// parseSwitch returns "true" or "false", or blank for an empty cell.
func parseSwitch(column Column, text string) (string, error) {
	switch word := strings.ToLower(width.Fold.String(bare(text))); {
	case word == "":
		return "", nil
	case slices.Contains(wordsForOn, word), slices.Contains(wordsForOff, word):
		return strconv.FormatBool(slices.Contains(wordsForOn, word)), nil
	default:
		return "", fault.Invalid(string(column), "error.yes_or_no")
	}
}

// renewalSwitches is the automatic renewal of a part's holders.
type renewalSwitches struct {
	// stored has the cards, devices and pools whose packages are renewed automatically.
	stored map[int64]bool
	// ofDevices has what the rows so far say of each device. A pool's rows span parts, so it remembers that itself.
	ofDevices map[string]string
}

// renewalSwitch is what a row says of its card, or of the device or pool that it names.
type renewalSwitch struct {
	on bool
	// pool is nil unless the row names one.
	pool *namedPool
}

func (p *cardPlan) loadRenewalSwitches(rows []*Row) error {
	p.renewals = renewalSwitches{stored: make(map[int64]bool), ofDevices: make(map[string]string)}
	if !slices.ContainsFunc(rows, func(row *Row) bool { return row.Card != nil && row.Card.AutoRenew != "" }) {
		return nil
	}
	ids := slices.Concat(p.deviceIDs, p.poolIDs())
	for _, card := range p.cards {
		ids = append(ids, card.PayerID())
	}
	var on []int64
	if err := p.db.NewRaw("select id from holders where id = any(?) and auto_renew", store.IDs(ids)).Scan(p.ctx, &on); err != nil {
		return fmt.Errorf("look up the automatic renewals of a part: %w", err)
	}
	for _, id := range on {
		p.renewals.stored[id] = true
	}
	return nil
}

// checkAutoRenew plans a row's switch. It is that of the device or pool if the row names one, and all of that one's rows must then agree.
// Any other row of a card in a device or pool may only repeat what the card shows.
func (p *cardPlan) checkAutoRenew(edit *cardEdit, given *Card) error {
	if given.AutoRenew == "" {
		return nil
	}
	card := &edit.card
	wanted := &renewalSwitch{on: given.AutoRenew == strconv.FormatBool(true), pool: cmp.Or(edit.pool, p.poolNumbered(given.PoolNo))}
	holderID := card.PayerID()
	earlier := given.AutoRenew
	switch {
	case given.DeviceNo != "":
		holderID = cmp.Or(p.devices[given.DeviceNo], new(fleet.Device)).ID
		earlier = cmp.Or(p.renewals.ofDevices[given.DeviceNo], earlier)
		p.renewals.ofDevices[given.DeviceNo] = earlier
	case wanted.pool != nil:
		holderID = wanted.pool.ID
		earlier = cmp.Or(wanted.pool.givenAutoRenew, earlier)
		wanted.pool.givenAutoRenew = earlier
	case holderID != card.ID:
		return p.checkRepeatsSwitch(card, wanted.on)
	}
	stored := p.renewals.stored[holderID]
	switch {
	case earlier != given.AutoRenew:
		return fault.Conflict("error.auto_renew_differs", cmp.Or(given.DeviceNo, given.PoolNo))
	case wanted.on == stored:
	case wanted.on && card.IsRetired() && holderID == card.ID:
		return renewal.ErrRetired
	default:
		edit.changes = append(edit.changes, Change{AutoRenew, strconv.FormatBool(stored), given.AutoRenew})
	}
	edit.autoRenew = wanted
	return nil
}

func (p *cardPlan) checkRepeatsSwitch(card *fleet.Card, on bool) error {
	if on == p.renewals.stored[card.PayerID()] {
		return nil
	}
	return fleet.CheckRenewsAlone(p.ctx, p.db, card)
}

// switchAutoRenew comes after the other edits, since a new customer switches automatic renewal off.
func (w *cardWriter) switchAutoRenew() error {
	wanted := make(map[int64]bool)
	for _, edit := range w.edits {
		switch given := edit.autoRenew; {
		case given == nil:
		case given.pool != nil:
			wanted[given.pool.ID] = given.on
		case edit.deviceNo != "":
			wanted[w.devices[edit.deviceNo].ID] = given.on
		default:
			wanted[cmp.Or(edit.card.HolderID, edit.card.ID)] = given.on
		}
	}
	return w.change.ImportAutoRenew(wanted)
}
