package verify_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/volume"
	"simdesk/app/work/merge"
)

// ownership is a model of who has two cards, and of what each customer has used and ordered.
type ownership struct {
	*apptest.World
	iccids []string
	// owners has the cards' customers, and known the customer for each name that has been used.
	owners, known  map[string]string
	counters       map[string]float64
	usedMB, orders map[string]int64
}

var customerNames = []string{"north", "south", "west"}

func (o *ownership) assign(t *rapid.T) {
	iccid := pick(t, "card", o.iccids)
	name := pick(t, "customer", append([]string{""}, customerNames...))
	if _, used := o.known[name]; !used {
		o.known[name] = name
	}
	o.Clock.Set(o.Clock.Now().Add(time.Minute))
	o.Assign(name, iccid)
	o.owners[iccid] = o.known[name]
	o.Settle()
}

func (o *ownership) use(t *rapid.T) {
	iccid := pick(t, "card", o.iccids)
	o.counters[iccid] += 3
	o.usedMB[o.owners[iccid]] += 3
	if o.Use(iccid, o.counters[iccid]); rapid.Bool().Draw(t, "read") {
		o.Read(iccid, o.counters[iccid])
	}
}

func (o *ownership) order(t *rapid.T) {
	iccid := pick(t, "card", o.iccids)
	o.Order(iccid, "two-months")
	o.orders[o.owners[iccid]]++
}

func (o *ownership) merge(t *rapid.T) {
	from := o.known[pick(t, "from", customerNames)]
	into := o.known[pick(t, "into", customerNames)]
	if from == "" || into == "" || from == into {
		return
	}
	_, err := merge.Start(o.Ctx, o.DB, apptest.Staff, o.Customer(from).ID, strings.ToUpper(into))
	require.NoError(t, err)
	for _, names := range []map[string]string{o.owners, o.known} {
		for key, name := range names {
			if name == from {
				names[key] = into
			}
		}
	}
	for _, figures := range []map[string]int64{o.usedMB, o.orders} {
		figures[into] += figures[from]
		delete(figures, from)
	}
}

func TestUsageAndOrdersFollowAnyAssignmentsAndMerges(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		rt := trial.Rapid
		o := &ownership{
			World: newShop(trial), owners: map[string]string{}, known: map[string]string{},
			counters: map[string]float64{}, usedMB: map[string]int64{}, orders: map[string]int64{},
		}
		o.Clock.Set(apptest.Time("2029-03-10"))
		o.iccids = o.AddCards("mobile", 2)
		const steps = 16
		for range steps {
			pick(rt, "step", []func(*rapid.T){o.assign, o.use, o.assign, o.order, o.merge})(rt)
		}
		for _, iccid := range o.iccids {
			o.Read(iccid, o.counters[iccid])
			require.Equal(rt, o.owners[iccid], o.Card(iccid).Customer)
		}
		for _, name := range append([]string{""}, customerNames...) {
			const isTheirs = "coalesce((select name from customers where id = %s), '') = ?"
			used := o.Number("select coalesce(sum(bytes), 0) from usage_entries where "+fmt.Sprintf(isTheirs, "ledger_customer(card_id, customer_id)"), name)
			require.Equal(rt, o.usedMB[name]*volume.MB, used, name)
			require.Equal(rt, o.orders[name], o.Number("select count(*) from orders where "+fmt.Sprintf(isTheirs, "customer_id"), name), name)
		}
		require.Empty(rt, findings(o.World))
		trial.CountLogged(o.World, oplog.Ordered, oplog.CustomerMerged)
	})
}

func TestRowsThatDisagreeOnTheirCustomerAreFound(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100))
	cards := w.AddCards("mobile", 3)
	w.Assign("Acme", cards...)
	w.Order(cards[1], "month")
	w.Exec(`update cards set customer_id = null where id = 1;
		update orders set customer_id = null;
		update cards set customer_id = 9 where id = 3; update holders set customer_id = 9 where id = 3`)
	found := fmt.Sprint(findings(w))
	assert.Contains(t, found, "it is customer 0's, and its holder is customer 1's")
	assert.Contains(t, found, "is customer 0's, and its package is customer 1's")
	assert.Contains(t, found, "it is customer 9's, which does not exist")
}
