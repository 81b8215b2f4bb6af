package batch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/staff"
	"simdesk/app/query/find"
	"simdesk/app/work/batch"
)

func assignTo(name string, iccids ...string) batch.Request {
	return batch.Request{Action: batch.Assign, Params: batch.Params{Customer: &name}, ICCIDs: iccids}
}

func TestAssignGivesCardsAndTakesThemBack(t *testing.T) {
	w := newWorld(t)
	c := w.AddCards("mobile", 4)
	w.Assign("Maker", c[2])
	w.AddDevice("gate", c[2:]...)
	w.Order(c[0], "month")
	require.NoError(t, w.Engine.SetAutoRenew(w.Ctx, apptest.Staff, w.Card(c[0]).ID, true))
	_, err := w.try(batch.Request{Action: batch.Assign, ICCIDs: c})
	apptest.Refused(t, err, "error.required")

	b := w.run(assignTo("Acme", c[:3]...))
	assert.Equal(t, []int64{2, 1}, []int64{b.Succeeded, b.Failed}, "the card in a device is refused")
	assert.Equal(t, "Acme", w.Card(c[0]).Customer)
	assert.False(t, w.Card(c[0]).Holder.AutoRenew)

	devices := assignTo("acme")
	devices.DeviceNos = []string{"gate"}
	w.run(devices)
	assert.Equal(t, "Acme", w.Card(c[3]).Customer)

	back := assignTo("")
	back.Filter = &find.CardFilter{Customer: "Acme"}
	assert.EqualValues(t, 2, w.run(back).Succeeded)
	assert.Empty(t, w.Card(c[1]).Customer)
}

func TestAListTakesRangesAndPhoneNumbers(t *testing.T) {
	w := newWorld(t)
	const a, b, c, d = "89860400000000001003", "89860400000000001011", "89860400000000001029", "89860400000000001037"
	numbers := map[string]string{a: "1440000000001", b: "8613800138000", c: "1440000000009", d: "1440000000009"}
	for iccid, number := range numbers {
		_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: iccid, Account: "mobile", MSISDN: number})
		require.NoError(t, err)
	}
	for pasted, want := range map[string][]string{
		a + "-" + c:                        {a, b, c},
		a + " ～ " + b + " " + d:            {a, b, d},
		b + "至" + d:                        {b, c, d},
		b + "—1029":                        {b, c},
		a[:19] + ".." + c[:19]:             {a, b, c},
		a[:19] + "-3":                      {a},
		"8986 0400-0000-0000-1003":         {a},
		"1440000000001 13800138000":        {a, b},
		"+86 138 0013 8000\n1440000000001": {b, a},
		"001037":                           {d},
		"1440000000009":                    {"error.number_ambiguous"},
		"1440000000002":                    {"error.ending_unknown"},
		c + "-" + a:                        {"error.range_backwards"},
		a[:19] + "-" + c:                   {"error.range_uneven"},
		"89860400000000002000-2999":        {"error.range_empty"},
	} {
		listed, err := fleet.List{Entries: batch.Split(pasted), Endings: true}.Resolve(w.Ctx, w.DB, customer.Everyone, batch.MaxList)
		require.NoError(t, err)
		var got []string
		for _, entry := range listed {
			if entry.Refusal != nil {
				entry.ICCID = entry.Refusal.Key
			}
			got = append(got, entry.ICCID)
		}
		assert.Equal(t, want, got, pasted)
	}

	started := w.run(assignTo("Acme", a+"-"+b, "13800138000"))
	assert.Equal(t, []int64{2, 1}, []int64{started.Succeeded, started.Repeated})
	theirs, err := fleet.List{Entries: []string{a + "-" + d}}.Resolve(w.Ctx, w.DB, customer.Only(w.Customer("Acme").ID), batch.MaxList)
	require.NoError(t, err)
	assert.Len(t, theirs, 2)
	_, err = w.Batches.Start(w.Ctx, apptest.Staff, staff.Support, poll(batch.CheckUsage, a+"-"+d))
	assert.Error(t, err, "support may poll one card, and a range is more")
}
