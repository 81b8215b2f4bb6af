package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/oplog"
	"simdesk/app/work/importer"
)

func TestAutoRenewColumnSwitchesCardsAndTheirDevices(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const contents = "iccid,设备号,自动续费\n$A,,是\n$B,G1,ＹＥＳ\n$C,G1,\n"
	assert.Equal(t, importer.Summary{New: 3, Devices: 1}, w.load(importer.Cards, contents).Summary)
	assert.True(t, w.Card(cardA).Holder.AutoRenew)
	assert.True(t, w.Card(cardC).Holder.AutoRenew)
	assert.Len(t, w.Entries(oplog.AutoRenewOn), 2)
	assert.Equal(t, importer.Summary{Unchanged: 3}, w.load(importer.Cards, contents).Summary)

	done := w.load(importer.Cards, "iccid,device_no,Automatic renewal\n$A,,maybe\n$B,G1,FALSE\n$C,G1,1\n")
	assert.Equal(t, []string{"3 [{auto_renew true false}]"}, w.listed(done, importer.Changes))
	bad := w.listed(done, importer.BadRows)
	assert.Contains(t, bad[0], "yes_or_no")
	assert.Contains(t, bad[1], "auto_renew_differs")
	assert.False(t, w.Card(cardC).Holder.AutoRenew)

	done = w.load(importer.Cards, "iccid,auto_renew\n$A,\n$B,no\n$C,yes\n")
	assert.Equal(t, importer.Summary{Unchanged: 2, Bad: 1}, done.Summary)
	assert.Contains(t, w.listed(done, importer.BadRows)[0], "auto_renew_for_device")
	assert.True(t, w.Card(cardA).Holder.AutoRenew, "a blank changes nothing")
}

func TestAutoRenewColumnSwitchesThePoolThatARowNames(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	done := w.load(importer.Cards, "iccid,pool_no,auto_renew\n$A,P1,yes\n$B,P1,yes\n$C,P1,no\n")
	assert.Contains(t, w.listed(done, importer.BadRows)[0], "auto_renew_differs")
	assert.True(t, w.Pool("P1").AutoRenew)

	done = w.load(importer.Cards, "iccid,auto_renew\n$A,yes\n$B,no\n")
	assert.Equal(t, importer.Summary{Unchanged: 1, Bad: 1}, done.Summary)
	w.load(importer.Cards, "iccid,pool_no,auto_renew\n$B,P1,no\n")
	assert.False(t, w.Pool("P1").AutoRenew)
}
