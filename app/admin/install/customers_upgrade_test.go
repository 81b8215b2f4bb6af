package install_test

import (
	"bytes"
	"log/slog"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/admin/install"
	"simdesk/app/domain/customer"
	"simdesk/app/engine"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/work/verify"
)

// namedFleet adds devices 901 (Maker), 902 and 903 (both with no customer), and cards 911 to 920.
const namedFleet = `
	insert into holders (id) select generate_series(901, 920);
	insert into devices values (901, 'named', 'Maker', now()), (902, 'bare', '', now()), (903, 'empty', '', now());
	insert into cards (id, holder_id, account_id, iccid, customer, created_at)
	select id, holder_id, 1, '89860499000000000' || id, customer, now() from (values
		(911, 901, ''), (912, 901, 'MAKER'), (913, 901, 'Café'),
		(914, 902, ''), (915, 902, 'CAFÉ'), (916, 902, 'Maker'), (917, 903, ''),
		(918, 918, 'Café'), (919, 919, 'cafe' || U&'\0301'), (920, 920, '')) card (id, holder_id, customer);
	delete from holders where id between 904 and 910;
	insert into meters (card_id) select generate_series(911, 920);
	create table named_before as select id, customer from cards where id < 900 union all select id, customer from devices where id < 900`

func TestNamesBecomeCustomers(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	url, _ := load(t, "testdata/schema-15.sql")
	conn, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	_, err = conn.Exec(ctx, namedFleet)
	require.NoError(t, err)
	require.NoError(t, conn.Close(ctx))
	box, err := secret.NewBox(bytes.Repeat([]byte{7}, secret.KeySize))
	require.NoError(t, err)
	db, _, err := install.Open(ctx, url, install.Claim{Migrate: true, KeyFingerprint: box.Fingerprint()})
	require.NoError(t, err)
	defer db.Close()
	texts := func(query string) (found []string) {
		require.NoError(t, db.NewRaw(query).Scan(ctx, &found))
		return found
	}

	const owned = "(select id, customer_id from cards union all select id, customer_id from devices) owned left join customers on customers.id = customer_id"
	assert.Equal(t, []string{
		"901 Maker", "902 Café", "903", "911 Maker", "912 Maker", "913 Café", "914 Café", "915 Café", "916 Maker", "917", "918 Café", "919 Café", "920",
	}, texts("select concat_ws(' ', owned.id, name) from "+owned+" where owned.id > 900 order by 1"))
	assert.Equal(t, []string{"true"}, texts("select bool_and(name is not distinct from customer)::text from "+owned+
		" join named_before on named_before.id = owned.id where customer <> ''"), "the release's own names")
	assert.Equal(t, []string{"true"}, texts(`select bool_and(sale.price_fen = terms.price_fen and sale.customer_id is not distinct from holders.customer_id)::text
		from orders sale join package_usages usage on usage.id = usage_id join package_terms terms on terms.id = terms_id join holders on holders.id = usage.holder_id`))

	differing := func() (ids []int64) {
		page, err := find.Cards(ctx, db, customer.Everyone, find.CardFilter{List: find.Differing}, store.PageRequest{})
		require.NoError(t, err)
		for _, card := range page.Items {
			ids = append(ids, card.ID)
		}
		return ids
	}
	assert.Equal(t, []int64{916, 913}, differing())
	_, err = verify.Fleet(ctx, db, func(f verify.Finding) { assert.NotEqual(t, verify.Customers, f.Invariant, f) })
	require.NoError(t, err)

	const usageByCustomer = "select concat_ws(' ', ledger_customer(card_id, customer_id), sum(bytes)) from usage_entries group by ledger_customer(card_id, customer_id) order by 1"
	usage := texts(usageByCustomer)
	e := app.New(db, box, slog.New(slog.DiscardHandler)).Engine
	require.NoError(t, e.Do(ctx, "tester", "89860499000000000913", engine.Assign("Maker")))
	assert.Equal(t, []int64{916}, differing())
	users := texts("select iccid from cards where holder_id = id and customer_id is not null and id in (select card_id from usage_entries)")
	require.NotEmpty(t, users)
	for _, name := range []string{"Next", "Last"} {
		require.NoError(t, e.Do(ctx, "tester", users[0], engine.Assign(name)))
	}
	assert.Equal(t, usage, texts(usageByCustomer), "usage from before the upgrade stays the first customer's")
}
