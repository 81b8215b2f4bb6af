package install_test

import (
	"bytes"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/admin/install"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/secret"
)

func TestUpgradeBringsBackTheCardsThatCiscoOrUnicomMayOnlyHaveRetired(t *testing.T) {
	t.Parallel()
	const oneLink, cisco, unicomByHand, unicomHeld, notYetActive = 1, 8, 9, 10, 4
	ctx := t.Context()
	url, _ := load(t, "testdata/schema-15.sql")
	conn, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	_, err = conn.Exec(ctx, `
		update cards set retired_at = '2026-04-01', holds = holds | 4, network_status = 2, carrier_state = 'cancelled', state = 'retired'
		where id in (1, 8, 9, 10);
		delete from calls where card_id in (1, 8, 9, 10);
		insert into operations (at, type, subject_id, reason) select '2026-04-01', 'retired', unnest(array[1, 8, 10]), 'cancelled';
		insert into operations (at, type, subject_id, actor) values ('2026-04-01', 'retired', 9, 'support');

		update cards set network_status = 0, carrier_state = 'inactive', state = 'stopping' where id = 4;
		insert into calls (card_id, account_id, kind, class, due_at) values (4, 4, 'command', 7, '2026-04-01')`)
	require.NoError(t, err)
	require.NoError(t, conn.Close(ctx))

	box, err := secret.NewBox(bytes.Repeat([]byte{7}, secret.KeySize))
	require.NoError(t, err)
	db, _, err := install.Open(ctx, url, install.Claim{Migrate: true, KeyFingerprint: box.Fingerprint()})
	require.NoError(t, err)
	defer db.Close()

	for id, want := range map[int64]struct {
		state  hold.State
		manual bool
		calls  string
	}{
		oneLink:      {hold.Retired, true, ""},
		unicomByHand: {hold.Retired, true, ""},
		cisco:        {hold.FoundStopped, false, "status usage"},
		unicomHeld:   {hold.Stopped, true, "status usage"},
		notYetActive: {hold.Inactive, false, "status usage"},
	} {
		card := &fleet.Card{ID: id}
		require.NoError(t, db.NewSelect().Model(card).WherePK().Scan(ctx))
		assert.Equal(t, want.state, card.State, id)
		assert.Equal(t, want.state == hold.Retired, card.IsRetired(), id)
		assert.Equal(t, want.manual, card.Holds.Has(hold.Manual), id)
		var calls string
		require.NoError(t, db.NewRaw("select coalesce(string_agg(kind, ' ' order by kind), '') from calls where card_id = ?", id).Scan(ctx, &calls))
		assert.Equal(t, want.calls, calls, id)
	}
}
