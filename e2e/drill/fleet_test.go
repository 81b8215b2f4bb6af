package drill

import (
	"fmt"
	"math/rand/v2"
	"net/http"

	"simdesk/e2e/program"
)

// kind is how a card behaves.
type kind int

const (
	// paid cards never use up their packages, and have another queued.
	paid kind = iota
	// hungry cards keep running out, and are sold add-ons.
	hungry
	// lapsing cards have nothing to start at month-end.
	lapsing
	// boxed cards have a package that waits for first use.
	boxed
	// pooled cards share one pool.
	pooled
	// renewing cards are like lapsing ones, but renew themselves.
	renewing
	// underfunded cards renew themselves too, but their customer pays for half of the renewals only once they have failed.
	underfunded
	// brimming cards use all but one byte of a package that spans month-end, so any traffic that is charged twice stops them.
	brimming
	kindCount
)

const (
	cardsPerKind = 30
	cardCount    = cardsPerKind * int(kindCount)
)

func kindOf(card int) kind { return kind(card) % kindCount }

func iccidOf(card int) string { return fmt.Sprintf("898604%014d", card) }

func iccidsOf(of kind) (iccids []string) {
	for card := int(of); card < cardCount; card += int(kindCount) {
		iccids = append(iccids, iccidOf(card))
	}
	return iccids
}

func anyCard(dice *rand.Rand, of kind) string { return iccidsOf(of)[dice.IntN(cardsPerKind)] }

const oneMonth = `"package_type": "formal", "calendar_type": "natural_month", "duration_months": 1`

// catalogue has each package's terms, by its code.
var catalogue = map[string]string{
	"large":     `"real_data_mb": 1000000, ` + oneMonth,
	"small":     `"real_data_mb": 100, ` + oneMonth,
	"more":      `"real_data_mb": 100, "package_type": "addon"`,
	"plenty":    `"real_data_mb": 1000000, "package_type": "addon"`,
	"boxed":     boxedTerms,
	"each":      `"real_data_mb": 100, "per_card": true, ` + oneMonth,
	"pool-more": `"real_data_mb": 200, "package_type": "addon"`,
	"week":      `"real_data_mb": 1000000, "package_type": "formal", "calendar_type": "by_day", "duration_days": 7`,
	"quarter":   fmt.Sprintf(`"real_data_mb": %d, "package_type": "formal", "calendar_type": "by_day", "duration_days": 90`, brimMB),
}

// firstPackages are what each card is sold before the faults begin.
var firstPackages = map[kind][]string{
	paid: {"large", "large"}, hungry: {"small", "small"}, lapsing: {"large"}, boxed: {"boxed"},
	renewing: {"large"}, underfunded: {"week"}, brimming: {"quarter"},
}

// stock adds the catalogue and the cards. Half of each kind are on a carrier with a cool-down and day-end figures, and half on one with neither.
func stock(api program.API) {
	for code, terms := range catalogue {
		api.Call(http.MethodPost, "/api/admin/packages", fmt.Sprintf(`{"name": "Drill", "code": %q, "price_fen": %d, %s}`, code, listPriceFen, terms))
	}
	openCustomers(api)
	for card := range cardCount {
		account := []string{"mobile", "cisco"}[card/int(kindCount)%2]
		owner := payer
		if kindOf(card) == underfunded {
			owner = latePayer
		}
		api.Call(http.MethodPut, "/api/sandbox/cards/"+iccidOf(card), `{"usage_mb": 0}`)
		api.Call(http.MethodPost, "/api/admin/cards", fmt.Sprintf(`{"iccid": %q, "carrier_account": %q, "customer": %q}`, iccidOf(card), account, owner))
		for _, code := range firstPackages[kindOf(card)] {
			api.Call(http.MethodPost, "/api/admin/orders", cardOrder(iccidOf(card), code))
		}
	}
	stockPool(api)
	stockRenewals(api)
	api.Settle()
}
