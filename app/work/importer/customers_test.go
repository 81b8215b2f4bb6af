package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/work/importer"
)

func TestANameInAFileIsACustomerInAnySpellingOrFormerName(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const cards = "iccid,customer\n$A,Acme\n$B,ACME\n$C,远山\n"
	made := w.preview(importer.Cards, text(cards))
	assert.EqualValues(t, 2, made.Summary.Customers)
	assert.Zero(t, w.Number("select count(*) from customers"))
	w.confirm(made)
	assert.Equal(t, "Acme", w.Card(cardB).Customer)

	require.NoError(t, w.Engine.ReviseCustomer(w.Ctx, apptest.Staff, w.Customer("Acme").ID, func(d *customer.Draft) { d.Name = "Apex" }))
	assert.Equal(t, importer.Summary{Unchanged: 3}, w.preview(importer.Cards, text(cards)).Summary)
}

func TestARowFollowsItsDevicesCustomer(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.load(importer.Cards, "iccid,device_no,customer\n$A,G1,\n$B,G1,\n$C,,Other\n")
	done := w.load(importer.Cards, "iccid,customer,tags\n$A,Maker,\n$B,,spare\n")
	assert.Empty(t, w.listed(done, importer.BadRows))
	assert.Equal(t, "Maker", w.Card(cardB).Customer, "a device without a customer takes its card's")

	done = w.load(importer.Cards, "iccid,device_no,customer\n$A,,Stranger\n$C,G1,\n")
	assert.Equal(t, []string{"2 customer row_customer_differs"}, w.listed(done, importer.BadRows))
	assert.Equal(t, []string{"3 [{device_no  G1} {customer Other Maker}]"}, w.listed(done, importer.Changes))
	assert.Equal(t, []string{"Maker", "Maker"}, []string{w.Card(cardA).Customer, w.Card(cardC).Customer})
	assert.EqualValues(t, 2, w.Number("select count(*) from customers"))
}

func TestPricesAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	for cells, want := range map[string]string{
		"12.5,,A-1": "12.50|A-1", `"￥1,200.00",,`: "1200.00|", "19.9 元,,NULL": "19.90|", `"12,50",,`: "12.50|", "0,,007": "0.00|007",
		"999999999.99,,": "999999999.99|", "1000000000.01,,": "2 price price_unreadable",
		",1990,": "19.90|", "19.90,1990,": "19.90|", ",,": "|",
		"19.90,199,": "2 price_fen prices_differ", ",19.9,": "2 price_fen price_unreadable", "0.125,,": "2 price price_unreadable",
		"-5,,": "2 price price_unreadable", "$5,,": "2 price price_unreadable", `"1,200",,`: "2 price amount_ambiguous",
		",,2.02603E+17": "2 external_no rounded_by_excel", ",,20260314000000000000.0": "2 external_no rounded_by_excel", `,,"20,260,301"`: "|20260301",
	} {
		rows, err := read(importer.Packages, text("iccid,package_code,price,price_fen,external_no\n$A,M,"+cells+"\n"), importer.Price, importer.ExternalNo)
		require.NoError(t, err)
		assert.Equal(t, []string{want}, rows, cells)
	}
}

func TestAnImportedOrderKeepsItsPriceAndNumberAndMakesNoEntry(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Sell(apptest.Costing(apptest.Days("P", 30, 500), 900))
	w.load(importer.Cards, "iccid,customer\n$A,Acme\n$B,Acme\n")
	const sold = "卡号,套餐编码,生效时间,实付金额（元）,订单号\n$A,P,2026-03-01,7.5,OLD-1\n$B,P,2026-03-01,,\n"
	w.load(importer.Packages, sold)
	var orders []string
	require.NoError(t, w.DB.NewRaw("select concat_ws(' ', price_fen, external_no) from orders where customer_id = ? order by 1", w.Customer("Acme").ID).Scan(w.Ctx, &orders))
	assert.Equal(t, []string{"750 OLD-1", "900"}, orders)
	assert.Empty(t, w.Ledger(w.Customer("Acme").ID))
	assert.EqualValues(t, 2, w.preview(importer.Packages, text(sold)).Summary.Unchanged)
}

func TestNamesThatDifferOnlyInWidthAreOneCustomer(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	made := w.load(importer.Cards, "iccid,customer\n$A,华南电表（深圳）２部\n$B,华南电表(深圳)2部\n")
	assert.EqualValues(t, 1, made.Summary.Customers)
	w.load(importer.Cards, "iccid,customer\n$C,华南电表(深圳）2部\n")
	for _, card := range []string{cardA, cardB, cardC} {
		assert.Equal(t, "华南电表（深圳）２部", w.Card(card).Customer)
	}

	// An upgrade leaves apart those that were two already.
	w.Exec(`insert into customers (id, name, created_at) values (99, '华南电表（深圳）2部', now());
		insert into customer_names select customer_spelling(name), name, id from customers where id = 99`)
	assert.EqualValues(t, 99, w.Customer("华南电表（深圳）2部").ID)
	assert.Equal(t, w.Card(cardA).CustomerID, w.Customer("华南电表(深圳)2部").ID)
}

func TestAFinishedImportCountsWhatItAddedAndNotWhatItForesaw(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	made := w.preview(importer.Cards, text("iccid,customer,device_no,pool_no\n$A,Acme,G1,\n$B,Apex,,P\n$C,Other,,\n"))
	assert.Equal(t, importer.Summary{New: 3, Devices: 1, Pools: 1, Customers: 3}, made.Summary)
	w.AddPrepaid("Acme", 0, 0)
	w.AddDevice("G1")
	assert.Equal(t, importer.Summary{New: 3, Pools: 1, Customers: 2}, w.confirm(made).Summary)
}
