package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/platform/volume"
	"simdesk/app/work/importer"
)

func TestAPoolMovesInWithItsMembersAndItsPackages(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Sell(apptest.PerCard(apptest.Months("EACH", 1, 100), 500))
	const cards = "iccid,customer,流量池编号\n$A,远山,P\n$B,,P\n"
	assert.Equal(t, importer.Summary{New: 2, Pools: 1, Customers: 1}, w.load(importer.Cards, cards).Summary)
	assert.Equal(t, importer.Summary{Unchanged: 2}, w.load(importer.Cards, cards).Summary)
	assert.Equal(t, "远山", w.Card(cardB).Customer)

	const sold = "pool_no,package_code,activated_at,expires_at,used_mb\nP,EACH,2026-03-01,2026-03-31,150\nQ,M,,,\n"
	done := w.load(importer.Packages, sold)
	assert.Equal(t, importer.Summary{New: 1, Bad: 1}, done.Summary, "150 MB is within two shares")
	assert.Equal(t, []string{"3 pool_no pool_unknown"}, w.listed(done, importer.BadRows))
	assert.Equal(t, 200*volume.MB, w.Packages(cardA).Main().Terms.LimitBytes)
	assert.Equal(t, []float64{150}, w.UsedMB(cardB))
	assert.Equal(t, importer.Summary{Unchanged: 1, Bad: 1}, w.load(importer.Packages, sold).Summary)
	require.Empty(t, w.unsound())
}

func TestRowsThatAPoolForbids(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Sell(apptest.PerCard(apptest.Months("EACH", 1, 100), 500))
	w.load(importer.Cards, "iccid,customer,pool_no\n$A,远山,P\n")
	w.AddPool("PAID")
	w.OrderForPool("PAID", "EACH")
	for row, problem := range map[string]string{
		"$A,,Q,": "pool_no card_in_pool", "$A,,,G1": "device_no card_in_pool", "$A,近水,,": "customer customer_of_pool",
		"$B,,P,G1": "pool_no device_or_pool", "$B,近水,P,": "pool_no pool_of_other_customer", "$B,,PAID,": "pool_no pool_sells_shares",
	} {
		made := w.preview(importer.Cards, text("iccid,customer,pool_no,device_no\n"+row+"\n"))
		assert.Equal(t, []string{"2 " + problem}, w.listed(made, importer.BadRows), row)
	}
}
