package demo

import (
	"context"
	"fmt"
	"strconv"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/volume"
)

const (
	groupSize    = 1000
	firstGroupID = 9_000_001
	// One card in so many is held by the carrier and missing from the fleet, up to mostStrays.
	cardsPerStray = 50
	mostStrays    = 12
)

// group is one of the carrier's groups, which holds cards of one kind of use.
type group struct {
	simulator.Group
	tag   string
	cards int
	// pace is its cards' together, in bytes per hour.
	pace int64
}

// allowance is comfortable, except that the vending machines' runs out before the month ends.
func (g *group) allowance() int64 {
	const gigabyte = 1024 * volume.MB
	share := 1.4
	if g.tag == "售货机" {
		share = 0.8
	}
	needed := int64(share * float64(g.pace) * 31 * 24)
	return (needed/gigabyte + 1) * gigabyte
}

// formGroups puts the cards of every carrier that has groups into them, with a few that the fleet lacks.
func (h *history) formGroups(ctx context.Context) error {
	var groups []*group
	var grouped []*card
	filling := map[string]*group{}
	for _, c := range h.cards {
		if c.account.Protocol().MembersPerCall == 0 {
			continue
		}
		g := filling[c.tag]
		if g == nil || g.cards == groupSize {
			id := strconv.Itoa(firstGroupID + len(groups))
			g = &group{Group: simulator.Group{ID: id, Name: fmt.Sprintf("%s流量池 %02d", c.tag, len(groups)+1)}, tag: c.tag}
			groups = append(groups, g)
			filling[c.tag] = g
		}
		g.cards++
		g.pace += c.pace
		c.groupID = g.ID
		grouped = append(grouped, c)
	}
	for _, g := range groups {
		g.AllowanceBytes = g.allowance()
		if err := h.carriers.SetGroup(ctx, g.Group); err != nil {
			return err
		}
	}
	return h.addStrays(ctx, grouped[:min(len(grouped), len(h.cards)/cardsPerStray, mostStrays)])
}

// addStrays gives each of these cards a like one in its group, which nobody has added to the fleet.
func (h *history) addStrays(ctx context.Context, models []*card) error {
	for i, model := range models {
		iccid := fmt.Sprintf("%s9927%010d", issuers[model.account.Code], i+1)
		edit := simulator.Edit{MSISDN: new(fmt.Sprintf("1449901%06d", i+1)), Group: &model.groupID, BytesPerHour: &model.pace}
		if _, err := h.carriers.Set(ctx, iccid, edit); err != nil {
			return err
		}
		h.strays = append(h.strays, stray{iccid: iccid, accountID: model.AccountID})
	}
	return nil
}

// stray is a card that only its carrier knows.
type stray struct {
	iccid     string
	accountID int64
}

// handOverGroups passes the groups on to the sandbox's own simulator.
func (h *history) handOverGroups(ctx context.Context) error {
	groups, err := h.carriers.Cards.Groups(ctx)
	if err != nil {
		return err
	}
	for _, g := range groups {
		if err := simulator.NewTable(h.DB).SetGroup(ctx, g); err != nil {
			return err
		}
	}
	return nil
}
