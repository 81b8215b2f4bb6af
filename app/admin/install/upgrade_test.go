package install_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app"
	"simdesk/app/admin/install"
	"simdesk/app/dev/sandbox"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/settings"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store/storetest"
	"simdesk/app/query/overview"
	"simdesk/app/work/verify"
)

// load fills a new database from a dump, and returns the rows of each of our tables as a JSON array.
func load(t *testing.T, path string) (url string, rows map[string]string) {
	dump, err := os.ReadFile(path)
	require.NoError(t, err)
	url, rows = storetest.URL(t), make(map[string]string)
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), string(dump)+"reset search_path; set timezone = '"+install.DefaultZone+"'")
	require.NoError(t, err)

	var tables []string
	require.NoError(t, conn.QueryRow(t.Context(), `select array_agg(tablename::text) from pg_tables
		where schemaname = 'public' and tablename !~ '^(river|goose)_'`).Scan(&tables))
	for _, table := range tables {
		var stored string
		require.NoError(t, conn.QueryRow(t.Context(), `select jsonb_agg(stored)::text from `+table+` stored`).Scan(&stored), "%s has no data", table)
		rows[table] = stored
	}
	require.NoError(t, conn.Close(t.Context()))
	return url, rows
}

// replaced lists, for each dump, the columns whose values a migration gives up. The brake's window counted idle readings,
// so it starts afresh, and its thresholds go to the new defaults unless somebody had changed them.
// The cards that need a renewal are counted again, without those that are stopped by hand.
// Customers' names move to a table of their own: see customers_upgrade_test.go.
var replaced = map[string]map[string][]string{
	"testdata/schema-15.sql": {
		"brakes": {"recent"}, "settings": {"brake_window", "brake_trips"}, "holders": {"ending_cards"},
		"cards": {"customer"}, "devices": {"customer"},
	},
}

// A migration that moves or rewrites stored values must teach this test where they went.
func TestWhatAReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	dumps, err := filepath.Glob("testdata/schema-*.sql")
	require.NoError(t, err)
	require.NotEmpty(t, dumps)
	box, err := secret.NewBox(bytes.Repeat([]byte{7}, secret.KeySize))
	require.NoError(t, err)

	for _, path := range dumps {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			ctx := t.Context()
			url, before := load(t, path)
			db, _, err := install.Open(ctx, url, install.Claim{Migrate: true, KeyFingerprint: box.Fingerprint()})
			require.NoError(t, err)
			defer db.Close()
			for table, rows := range before {
				var missing int
				require.NoError(t, db.NewRaw(`select count(*) from jsonb_array_elements(?0::jsonb) was
					where not exists (select from ?1 stored where to_jsonb(stored) @> was - ?2::text[])`,
					rows, bun.Ident(table), pgdialect.Array(append([]string{}, replaced[path][table]...))).Scan(ctx, &missing))
				assert.Zero(t, missing, "rows of %s that are lost or changed", table)
			}

			var miscounted int
			require.NoError(t, db.NewRaw(`select count(*) from holders where ending_cards <>
				(select count(*) from cards where holder_id = holders.id and holds & 4 = 0 and holders.ends_at is not null
					and (holders.renew_at is null or holders.renewal_failure is not null))`).Scan(ctx, &miscounted))
			assert.Zero(t, miscounted, "holders whose ending cards are miscounted")

			a := app.New(db, box, slog.New(slog.DiscardHandler))
			carriers, err := sandbox.Join(ctx, a)
			require.NoError(t, err)
			defer carriers.Close()
			_, err = verify.Fleet(ctx, db, func(f verify.Finding) { t.Error(f) })
			require.NoError(t, err)
			accounts, err := carrieraccount.All(ctx, db)
			require.NoError(t, err)
			for _, on := range accounts {
				require.NoError(t, a.Poller.TestAccount(ctx, on.Code), "its credentials still open")
				assert.Equal(t, install.DefaultZone, on.CycleZone)
			}
			rules, err := settings.Load(ctx, db)
			require.NoError(t, err)
			assert.Equal(t, []int64{20, 50}, []int64{rules.BrakeTrips, rules.BrakeWindow})
			card, err := overview.OfCard(ctx, db, customer.Everyone, "89860400000000000001")
			require.NoError(t, err)
			assert.Equal(t, "季度包", card.Holder.Packages.Main().Terms.Name)
			b, err := brake.Load(ctx, db, card.AccountID)
			require.NoError(t, err)
			assert.NotEmpty(t, b.Witnesses, "so that the first leap after the upgrade is doubted")
		})
	}
}
