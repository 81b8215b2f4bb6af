package bench

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http/httptest"
	"slices"
	"time"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/store"
)

// agentNames are the users who visit as the agents of the fleet's two special customers.
var agentNames = map[int64]string{smallCustomer: "small-agent", largeCustomer: "large-agent"}

// signInAgents gives the operator's visitor one for each agent.
func (r *Rig) signInAgents(ctx context.Context, server *httptest.Server, operator *visitor) (err error) {
	operator.agents = make(map[int64]visitor)
	for customerID, name := range agentNames {
		password := rand.Text()
		if _, err := staff.AddAgent(ctx, r.DB, actor, name, staff.Support, password, fmt.Sprint("Customer ", customerID)); err != nil {
			return err
		}
		if operator.agents[customerID], err = signInAs(server, name, password); err != nil {
			return err
		}
	}
	return nil
}

// cardOfAgent turns a card from anywhere in the fleet into one of the customer's, as fleet.sql deals them out.
func cardOfAgent(customerID, cardID int64) int64 {
	if customerID == smallCustomer {
		return cardID%500/10*10 + 4
	}
	return cardID/10*10 + 3
}

// agentAddresses lists one agent's pages. None may show a card of another customer's.
func (r *Rig) agentAddresses(customerID int64) []address {
	own := func(cardID int64) bool { return customerOf(cardID) == customerID }
	deep := "cursor=" + store.Key{ID: cardOfAgent(customerID, r.Fleet/20+250), At: time.Time{}}.Cursor()
	addresses := slices.Concat(
		each(shows("/cards?"), "/"),
		each(shows("{msisdn}"), "/cards/{iccid} /search?q={iccid} /search?q={tail} /search?q={msisdn}"),
		each(shows("{iccid}"), "/usages/{usage} /orders?iccid={iccid}"),
		each(lists(own), `/cards /cards?state=in_service /cards?state=running /cards?sort=expiry /cards?sort=usage /cards?package=M24
			/cards?expires_from=2026-01-01 /orders`),
		each(listsNoneBut(own), `/cards?`+deep+` /cards?state=stopped /cards?hold=quota /cards?stopped_days=1 /cards?idle_days=7 /cards?tag=lot-0
			/cards?list=ending_7 /cards?list=ending_30 /cards?list=near_limit /cards?list=lapsed /cards?list=renewal_failed /search?q=Customer+4
			/orders?package=M24 /devices /alerts /alerts?open=1 /operations /operations?type=stopped /batches`),
	)
	for i := range addresses {
		addresses[i].agentOf = customerID
	}
	return addresses
}
