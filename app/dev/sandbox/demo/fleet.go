package demo

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

// The demo's users, who are named after their roles.
const (
	admin    = oplog.Actor(staff.Admin)
	operator = oplog.Actor(staff.Operator)
	support  = oplog.Actor(staff.Support)
)

// Cards arrive in deliveries, so many days before the present.
const (
	historyDays = 36
	// storyDelivery brings the cards that have a story.
	storyDelivery = 21
	// lateDelivery brings every card past the first fullHistory, so that a large demo is quick to make.
	lateDelivery = 2
	fullHistory  = 3000
)

var deliveries = []int{historyDays, storyDelivery, 12, 5}

// customer is a made-up buyer of cards. 示例 means "example".
type customer struct {
	name, tag, account string
	// weight is its share of the cards.
	weight int
	// It buys so many of one package for each card, whose monthly use is up to monthlyMB.
	code      string
	orders    int
	monthlyMB float64
}

var customers = []customer{
	{"示例共享单车", "共享单车", "mobile", 20, month30MB, 4, 24},
	{"示例水务集团", "智能水表", "telecom", 16, year100MB, 1, 70},
	{"示例充电桩运营", "充电桩", "unicom", 15, month1GB, 4, 800},
	{"示例自动售货", "售货机", "mobile", 13, month1GB, 4, 750},
	{"示例冷链物流", "车载定位", "unicom", 10, daily200MB, 2, 2800},
	{"示例安防科技", "视频监控", "mobile", 8, month10GB, 4, 7500},
	{"示例随身WiFi", "随身WiFi", "telecom", 5, realName6GB, 4, 4800},
	{"Example Payments Ltd", "POS", "cisco", 7, days30, 3, 1400},
	{"Example Signage Ltd", "广告屏", "cisco", 3, unlimited, 4, 60_000},
}

// routers have a card at each of two carriers, and the device holds the packages.
var routers = customer{name: "示例工业网关", tag: "双卡路由", code: month10GB, orders: 4, monthlyMB: 3600}

var issuers = map[string]string{"mobile": "898604", "unicom": "898606", "telecom": "898611", "cisco": "898609"}

// card is a card of the demo, from before it is delivered.
type card struct {
	*fleet.Card
	account  *carrieraccount.Account
	delivery int
	tag      string
	groupID  string
	packages []string
	// pace is in bytes per hour.
	pace  int64
	story *story
	// partner is the second card of a device, or the SIM that will replace this one.
	partner *card
}

// invent decides what each card will be. The same size gives the same fleet.
func (h *history) invent(size int) {
	var buyers []customer
	for _, c := range customers {
		buyers = append(buyers, slices.Repeat([]customer{c}, c.weight)...)
	}
	for i := 0; len(h.cards) < size; i++ {
		buyer := buyers[h.random.IntN(len(buyers))]
		delivery := deliveries[h.random.IntN(len(deliveries))]
		room := size-len(h.cards) >= 2
		switch told := storyFor(i); {
		case len(h.cards) >= fullHistory:
			h.addCard(buyer, lateDelivery)
		case room && i%100 == len(stories):
			first := routers
			second := routers
			first.account = "mobile"
			second.account = "unicom"
			second.orders = 0
			c := h.addCard(first, delivery)
			c.partner = h.addCard(second, delivery)
		case told != nil && (room || !told.needsSpare):
			buyer.account = cmp.Or(told.account, buyer.account)
			c := h.addCard(buyer, storyDelivery)
			c.story = told
			c.packages = told.packages
			c.pace = paceOf(told.usedMB, h.end.Sub(h.daysAgo(storyDelivery, deliveryTime)).Hours())
			if told.needsSpare {
				c.partner = h.addCard(buyer, storyDelivery)
				c.partner.packages = nil
				c.partner.pace = 0
			}
		default:
			h.addCard(buyer, delivery)
		}
	}
}

func paceOf(mb, hours float64) int64 { return int64(mb * float64(volume.MB) / hours) }

func (h *history) addCard(buyer customer, delivery int) *card {
	on, _ := h.accounts.ByCode(buyer.account) // Every sandbox has these.
	serial := len(h.cards) + 1
	c := &card{
		Card: &fleet.Card{
			AccountID: on.ID, Customer: buyer.name, ICCID: fmt.Sprintf("%s9926%06d%04d", issuers[on.Code], serial, h.random.IntN(10_000)),
			MSISDN: fmt.Sprintf("1449900%06d", serial), IMEI: fmt.Sprintf("00990000%07d", serial),
		},
		account: on, delivery: delivery, tag: buyer.tag, packages: slices.Repeat([]string{buyer.code}, buyer.orders),
		pace: paceOf(buyer.monthlyMB*(0.15+0.85*h.random.Float64()), 31*24),
	}
	h.cards = append(h.cards, c)
	return c
}

func (c *card) leadsDevice() bool { return c.partner != nil && c.story == nil }

// deliver adds the cards of one delivery, and orders their packages.
func (h *history) deliver(ctx context.Context, delivery int) error {
	cards := slices.DeleteFunc(slices.Clone(h.cards), func(c *card) bool { return c.delivery != delivery })
	for batch := range slices.Chunk(cards, engine.BatchSize) {
		if err := h.store(ctx, batch); err != nil {
			return err
		}
	}
	if err := h.analyze(ctx); err != nil {
		return err
	}
	for _, c := range cards {
		if c.leadsDevice() {
			if err := h.addDevice(ctx, c); err != nil {
				return err
			}
		}
	}
	return h.onCards(ctx, support, slices.DeleteFunc(cards, (*card).leadsDevice), func(change *engine.Change, locked []*fleet.Card, own map[int64]*card) error {
		for _, c := range locked {
			for _, code := range own[c.ID].packages {
				if err := engine.OrderPackage(code)(change, c); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (h *history) store(ctx context.Context, cards []*card) error {
	rows := make([]*fleet.Card, len(cards))
	for i, c := range cards {
		rows[i] = c.Card
		edit := simulator.Edit{}
		if c.story != nil {
			edit = c.story.arrives
		}
		edit.BytesPerHour = &c.pace
		edit.MSISDN = &c.MSISDN
		edit.Group = &c.groupID
		if _, err := h.carriers.Set(ctx, c.ICCID, edit); err != nil {
			return err
		}
	}
	return h.DB.Tx(ctx, func(tx bun.Tx) error {
		if err := fleet.InsertCards(ctx, tx, operator, h.clock.Now(), rows); err != nil {
			return err
		}
		tags := make([]*fleet.Tag, len(cards))
		for i, c := range cards {
			tags[i] = &fleet.Tag{Name: c.tag, HolderID: c.ID, ByStaff: true}
		}
		_, err := fleet.AddTagsIn(ctx, tx, operator, h.clock.Now(), tags)
		return err
	})
}

func (h *history) addDevice(ctx context.Context, first *card) error {
	number := "GW-" + first.MSISDN[len(first.MSISDN)-6:]
	_, err := h.Engine.AddDevice(ctx, operator, engine.DeviceDraft{
		DeviceNo: number, Customer: first.Customer, ICCIDs: []string{first.ICCID, first.partner.ICCID},
	})
	for _, code := range first.packages {
		if err == nil {
			_, err = h.Engine.Order(ctx, support, engine.OrderRequest{Target: engine.Target{DeviceNo: number}, PackageCode: code})
		}
	}
	return err
}

// onCards runs work in the engine, a batch at a time. Own finds the demo's card for each that is locked.
func (h *history) onCards(ctx context.Context, actor oplog.Actor, cards []*card,
	work func(change *engine.Change, locked []*fleet.Card, own map[int64]*card) error,
) error {
	for batch := range slices.Chunk(cards, engine.BatchSize) {
		ids := make([]int64, len(batch))
		own := make(map[int64]*card, len(batch))
		for i, c := range batch {
			ids[i] = c.ID
			own[c.ID] = c
		}
		left, err := h.Engine.OnCards(ctx, actor, ids, func(change *engine.Change, locked []*fleet.Card) error { return work(change, locked, own) })
		for _, cause := range left {
			err = cmp.Or(err, cause)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
