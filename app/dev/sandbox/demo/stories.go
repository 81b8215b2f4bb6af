package demo

import (
	"context"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
)

// When staff do things.
const (
	deliveryTime = 9*time.Hour + 40*time.Minute
	deskTime     = 14*time.Hour + 25*time.Minute
)

// story is how a card comes to be in one of the less usual states.
type story struct {
	// per400 is how many of 400 cards have it. With none, one card of the whole fleet has it,
	// as befits a fault: a few are worth a click, and dozens would make the fleet look broken.
	per400 int
	// account is the carrier account that it needs, or blank.
	account  string
	packages []string
	// usedMB is what the card would use by the present, were it never stopped.
	usedMB     float64
	arrives    simulator.Edit
	needsSpare bool
	// turns are what happens to it, by the number of days ago.
	turns map[int]turn
	// lately are those of the last hour, by how long ago.
	lately map[time.Duration]turn
}

type turn func(context.Context, *history, *card) error

// queued is a package of 2 GB that is current throughout a story, and one that waits.
var queued = []string{days30, days30}

var stories = []*story{
	{per400: 6, packages: queued, usedMB: 0.965 * 2 * gb},                                                          // Near its limit.
	{per400: 4, packages: queued, usedMB: 1.15 * 2 * gb},                                                           // Stopped for quota.
	{per400: 3, packages: []string{trial, trial}, usedMB: 150},                                                     // Lapsed.
	{per400: 6, packages: []string{days30}, usedMB: 900},                                                           // About to lapse.
	{per400: 4, arrives: simulator.Edit{Inactive: new(true)}},                                                      // In stock.
	{per400: 2, packages: []string{realName6GB}, arrives: simulator.Edit{RealName: new(false)}},                    // Waiting for its real name.
	{account: "cisco", arrives: simulator.Edit{Failing: new(true)}},                                                // Never read.
	{per400: 3, packages: queued, usedMB: 1.3 * 2 * gb, turns: map[int]turn{2: do(engine.OrderPackage(addOn1GB))}}, // Topped up.
	{per400: 1, packages: queued, usedMB: 1.2 * 2 * gb, turns: map[int]turn{1: exempt}},
	{per400: 2, packages: queued, usedMB: 700, turns: map[int]turn{6: do(engine.Stop("客户报失，申请停机"))}},
	{per400: 1, packages: queued, usedMB: 800, turns: map[int]turn{
		9: do(engine.Stop("设备返厂维修")), 6: do(engine.Resume("维修完成，客户要求复机", time.Time{})),
	}},
	{per400: 2, packages: queued, usedMB: 600, turns: map[int]turn{2: stopAtCarrier}},
	// The carrier refuses to lift its own stop, so the resume waits for a person.
	{account: "mobile", packages: queued, usedMB: 500, turns: map[int]turn{2: stopAtCarrier, 1: resumeFound}},
	{per400: 1, packages: queued, usedMB: 650, lately: map[time.Duration]turn{35 * time.Minute: do(engine.Stop("客户欠费"))}},
	{
		per400: 1, packages: queued, usedMB: 750, turns: map[int]turn{3: do(engine.Stop("客户欠费"))},
		lately: map[time.Duration]turn{15 * time.Minute: do(engine.Resume("客户已补缴", time.Time{}))},
	},
	{per400: 1, packages: []string{days30}, usedMB: 400, turns: map[int]turn{9: do(engine.Retire("设备报废"))}},
	{per400: 1, packages: queued, usedMB: 1100, needsSpare: true, turns: map[int]turn{6: replace}},
	poolMember, poolCamera, poolJoiner,
	inTheBox,
	installedLater,
	passedOn,
	misfiled,
	takenBack,
	activatedFromStock, switchedOff, cancelled, restarted,
	renewsItself, failsToRenew,
}

// storyFor returns the story of the nth card, or nil. Each is told once before
// any is told again, so that a small demo has them all.
func storyFor(n int) *story {
	round := n % 400 / len(stories)
	i := n % 400 % len(stories)
	if n < len(stories) || round < stories[i].per400 {
		return stories[i]
	}
	return nil
}

// business is what staff and customers do.
func (h *history) business() []event {
	events := []event{{h.daysAgo(historyDays, 9*time.Hour), h.openCatalogue}, {h.daysAgo(1, deskTime), h.stopAsAgent}}
	for _, delivery := range append([]int{lateDelivery}, deliveries...) {
		events = append(events, event{h.daysAgo(delivery, deliveryTime), func(ctx context.Context) error { return h.deliver(ctx, delivery) }})
	}
	for _, told := range stories {
		for days, happen := range told.turns {
			events = append(events, event{h.daysAgo(days, deskTime), h.tell(told, happen)})
		}
		for ago, happen := range told.lately {
			events = append(events, event{h.end.Add(-ago), h.tell(told, happen)})
		}
	}
	return events
}

// tell has a turn happen to every card with a story.
func (h *history) tell(told *story, happen turn) func(context.Context) error {
	return func(ctx context.Context) error {
		for _, c := range h.cards {
			if c.story != told {
				continue
			}
			if err := happen(ctx, h, c); err != nil {
				return err
			}
		}
		return nil
	}
}

func do(action engine.Action) turn {
	return func(ctx context.Context, h *history, c *card) error {
		return h.Engine.Do(ctx, support, c.ICCID, action)
	}
}

func exempt(ctx context.Context, h *history, c *card) error {
	return h.Engine.Do(ctx, operator, c.ICCID, engine.Exempt("重点客户，续费审批中", h.daysAgo(-7, 0)))
}

func stopAtCarrier(ctx context.Context, h *history, c *card) error {
	_, err := h.carriers.Set(ctx, c.ICCID, simulator.Edit{Stopped: new(true), StopReason: new(carrier.ReasonDeviceChanged)})
	return err
}

// resumeFound checks the card's status, as support would when the customer calls, and asks for it to be resumed.
func resumeFound(ctx context.Context, h *history, c *card) error {
	err := h.exec("update calls set due_at = ? where card_id = ? and kind = ?", h.clock.Now(), c.ID, schedule.Status)(ctx)
	if err != nil {
		return err
	}
	if err := h.makeCalls(ctx); err != nil {
		return err
	}
	return do(engine.Resume("客户来电，称已换设备", time.Time{}))(ctx, h, c)
}

func replace(ctx context.Context, h *history, c *card) error {
	if _, err := h.carriers.Set(ctx, c.partner.ICCID, simulator.Edit{BytesPerHour: &c.pace}); err != nil {
		return err
	}
	return h.Engine.Replace(ctx, support, engine.Replacement{OldICCID: c.ICCID, New: fleet.Draft{ICCID: c.partner.ICCID}, Reason: "卡片损坏"})
}
