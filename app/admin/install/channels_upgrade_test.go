package install_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/admin/install"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
)

func TestAnUpgradeRoutesTheNewAlertsAndFindsChannelsThatAreGone(t *testing.T) {
	ctx := t.Context()
	url, _ := load(t, "testdata/schema-15.sql")
	conn, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	_, err = conn.Exec(ctx, `
		insert into channels (id, name, service, language, enabled, host, credentials) overriding system value
		values (50, 'night', 'webhook', 'en', false, 'example.com', '');
		insert into alert_routes values ('brake', 50), ('verify_failed', 50);
		insert into deliveries (channel_id, message_id, digest, created_at, state, attempts, failure)
		values (50, 'msg_1', '[{"kind": "brake"}]', now(), 'failed', 1, '{"reason": "http_status", "code": 410}')`)
	require.NoError(t, err)
	require.NoError(t, conn.Close(ctx))

	db, _, err := install.Open(ctx, url, install.Claim{Migrate: true})
	require.NoError(t, err)
	defer db.Close()
	heard, err := alert.Heard(ctx, db, 50)
	require.NoError(t, err)
	assert.ElementsMatch(t, []alert.Kind{
		alert.Brake, alert.VerifyFailed, alert.DatabaseUnwritable, alert.InternalErrors, alert.DiskSpace, alert.ChannelFailing, alert.WebhookFailing,
		alert.GroupExceeded, alert.GroupRunningOut,
	}, heard)
	heard, err = alert.Heard(ctx, db, 1)
	require.NoError(t, err)
	assert.Equal(t, []alert.Kind{alert.UsageExceeded}, heard, "a channel for customers' usage hears nothing new")
	night, err := alertchannel.Find(ctx, db, 50)
	require.NoError(t, err)
	assert.True(t, night.Gone)
}
