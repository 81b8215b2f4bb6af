package apptest

import (
	"crypto/rand"
	"fmt"

	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
)

// Costing gives a package its list price.
func Costing(draft catalog.Draft, fen int64) catalog.Draft {
	draft.PriceFen = fen
	return draft
}

// AddPrepaid adds a prepaid customer with a balance, and so many cards on the account "mobile". It does not settle.
func (w *World) AddPrepaid(name string, balanceFen int64, cards int) (customerID int64, iccids []string) {
	w.T.Helper()
	on, err := carrieraccount.Find(w.Ctx, w.DB, "mobile")
	require.NoError(w.T, err)
	added := make([]*fleet.Card, cards)
	for i := range added {
		added[i] = &fleet.Card{ICCID: w.NextICCID(), AccountID: on.ID, Customer: name}
		iccids = append(iccids, added[i].ICCID)
	}
	require.NoError(w.T, w.DB.Tx(w.Ctx, func(tx bun.Tx) error {
		if _, err := customer.Ensure(w.Ctx, tx, Staff, w.Clock.Now(), name); err != nil || cards == 0 {
			return err
		}
		return fleet.InsertCards(w.Ctx, tx, Staff, w.Clock.Now(), added)
	}))
	customerID = w.Customer(name).ID
	w.Exec("update customers set prepaid = true where id = ?", customerID)
	if balanceFen != 0 {
		w.Pay(customerID, balanceFen)
	}
	return customerID, iccids
}

// Pay records a payment, or below zero an adjustment. It does not settle.
func (w *World) Pay(customerID, fen int64) {
	w.T.Helper()
	_, err := w.Engine.Pay(w.Ctx, Staff, billing.PaymentRequest{CustomerID: customerID, AmountFen: fen, Reason: "bank transfer", Key: rand.Text()})
	require.NoError(w.T, err)
}

// SetPrice sets a customer's terms for a package.
func (w *World) SetPrice(price billing.Price) {
	w.T.Helper()
	require.NoError(w.T, billing.SetPrice(w.Ctx, w.DB, Staff, price))
}

// Balance returns a customer's balance in fen.
func (w *World) Balance(customerID int64) int64 {
	w.T.Helper()
	return w.Number("select balance_fen from customers where id = ?", customerID)
}

// Ledger returns a customer's entries, oldest first, as in "order -1000".
func (w *World) Ledger(customerID int64) (lines []string) {
	w.T.Helper()
	var entries []*billing.Entry
	require.NoError(w.T, w.DB.NewSelect().Model(&entries).Where("customer_id = ?", customerID).Order("id").Scan(w.Ctx))
	for _, entry := range entries {
		lines = append(lines, fmt.Sprint(entry.Kind, " ", entry.AmountFen))
	}
	return lines
}
