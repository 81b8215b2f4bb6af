package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
	"simdesk/web/webtest"
)

func TestAccountsAreListedAndEditedWithoutCredentials(t *testing.T) {
	site, api := newShop(t)
	site.AddAccount("联通", "unicom")
	first := api.call("GET /admin/accounts?limit=1").is(200, `{"items.#.code": ["mobile"], "items.0.cycle_zone": "Asia/Shanghai", "items.0.enforcing": true}`)
	second := api.call("GET /admin/accounts?cursor=%s", first.Get("next")).is(200, `{"items.#.code": ["联通"], "items.0.cycle_start_day": 27, "next": null}`)
	for _, secret := range []string{apptest.Credentials.AppID + `"`, apptest.Credentials.Secret, apptest.Credentials.Tenant, "credentials"} {
		assert.NotContains(t, first.Raw+second.Raw, secret)
	}

	api.call(`PATCH /admin/accounts/mobile {"cycle_zone": "America/New_York", "cool_down_seconds": 0}`).
		is(200, `{"cycle_zone": "America/New_York", "cool_down_seconds": 0, "name": "mobile", "calls_per_second": 100000, "enforcing": true}`)
	assert.Equal(t, oplog.Actor("token:admin"), site.Entries(oplog.AccountEdited)[0].Actor)
	assert.NotZero(t, site.Card(site.AddCard()).Meter.ReadAt, "the credentials still work")

	for field, body := range map[string]string{
		"base_url":        `{"base_url": "http://127.0.0.1:1"}`,
		"secret":          `{"secret": "another"}`,
		"enforcing":       `{"enforcing": false}`,
		"cycle_zone":      `{"name": "Renamed", "cycle_zone": "Mars/Olympus"}`,
		"cycle_start_day": `{"cycle_start_day": 29}`,
		"name":            `{"name": ""}`,
	} {
		api.refuses(400, field, "PATCH /admin/accounts/mobile %s", body)
	}
	api.refuses(400, "cycle_zone", `PATCH /admin/accounts/mobile {"cycle_zone": ""}`)
	api.refuses(404, "nobody", `PATCH /admin/accounts/nobody {"name": "x"}`)
	api.call("GET /admin/accounts/nobody").is(404, `{"code": "CodeNotFound"}`)
	api.call("GET /admin/accounts/mobile").is(200, `{"name": "mobile", "cycle_zone": "America/New_York"}`)
}

// commitOnceAwaited runs SQL in a transaction that commits when another waits for its locks.
func commitOnceAwaited(site *webtest.Site, query string) (committed <-chan error) {
	tx, err := site.DB.BeginTx(site.Ctx, nil)
	require.NoError(site.T, err)
	_, err = tx.ExecContext(site.Ctx, query)
	require.NoError(site.T, err)
	done := make(chan error, 1)
	go func() {
		for awaited := false; !awaited; time.Sleep(5 * time.Millisecond) {
			err := tx.NewRaw("select exists (select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid)))").Scan(site.Ctx, &awaited)
			if err != nil {
				done <- err
				return
			}
		}
		done <- tx.Commit()
	}()
	return done
}

func TestAPatchKeepsWhatAnotherChangedMeanwhile(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()

	committed := commitOnceAwaited(site, "update accounts set lag_seconds = 60")
	api.call(`PATCH /admin/accounts/mobile {"name": "Renamed"}`).is(200, `{"name": "Renamed", "lag_seconds": 60}`)
	require.NoError(t, <-committed)

	committed = commitOnceAwaited(site, "select from holders for update; update cards set imei = '490154203237518'")
	api.call(`PATCH /admin/cards/%s {"msisdn": "1440000000009"}`, card).is(200, `{"msisdn": "1440000000009", "imei": "490154203237518"}`)
	require.NoError(t, <-committed)
}
