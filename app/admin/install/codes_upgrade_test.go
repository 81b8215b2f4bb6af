package install_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/admin/install"
	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
)

func TestCodesThatAlreadyDifferOnlyInCaseStillOpen(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	url, _ := load(t, "testdata/schema-15.sql")
	conn, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	_, err = conn.Exec(ctx, `
		insert into holders (id) overriding system value values (901), (902);
		insert into devices values (901, 'gate', '', now()), (902, 'GATE', '', now());
		with terms as (
			insert into package_terms (code, name, package_type, duration, reset_cycle, requires_real_name, price_fen)
			select code, code, 'addon', 0, 'none', false, 0 from unnest('{twin,TWIN}'::text[]) code returning id, code)
		insert into packages (code, terms_id, created_at) select code, id, now() from terms;
		insert into accounts overriding system value
			select (jsonb_populate_record(first, jsonb_build_object('id', 90, 'code', upper(code)))).* from accounts first where id = 1;
		insert into channels overriding system value
			select (jsonb_populate_record(first, jsonb_build_object('id', 90 + n, 'name', ('{twin,TWIN}'::text[])[n]))).*
			from channels first, generate_series(1, 2) n where id = 1`)
	require.NoError(t, err)
	require.NoError(t, conn.Close(ctx))

	db, _, err := install.Open(ctx, url, install.Claim{Migrate: true})
	require.NoError(t, err)
	defer db.Close()
	for number, id := range map[string]int64{"gate": 901, "GATE": 902} {
		device, err := fleet.FindDevice(ctx, db, customer.Everyone, number)
		require.NoError(t, err)
		assert.Equal(t, id, device.ID)
	}
	require.NoError(t, catalog.Edit(ctx, db, apptest.Staff, apptest.AddOn("twin", 5)))
	require.NoError(t, catalog.Edit(ctx, db, apptest.Staff, apptest.AddOn("TWIN", 5)))
	_, err = catalog.Add(ctx, db, apptest.Staff, apptest.AddOn("Twin", 5))
	apptest.Refused(t, err, "error.taken_in_any_case")
}
