package install

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/platform/secret"
	"simdesk/app/platform/store/storetest"
)

func TestChangingTheKeyReachesEveryCredential(t *testing.T) {
	ctx, url := t.Context(), storetest.MigratedURL(t)
	from, _ := secret.NewBox(bytes.Repeat([]byte{1}, secret.KeySize))
	to, _ := secret.NewBox(bytes.Repeat([]byte{2}, secret.KeySize))
	db, _, err := Open(ctx, url, Claim{KeyFingerprint: from.Fingerprint()})
	require.NoError(t, err)
	var tables []bun.Ident
	require.NoError(t, db.NewRaw("select table_name::text from information_schema.columns where column_name = 'credentials'").Scan(ctx, &tables))
	assert.ElementsMatch(t, sealedTables, tables)
	_, err = db.ExecContext(ctx, `insert into channels (name, service, language, enabled, host, credentials)
		values ('a', 'wecom', 'zh', true, '', ?), ('lost', 'wecom', 'zh', true, '', 'unreadable')`, from.Seal([]byte("secret")))
	require.NoError(t, err)
	db.Close()

	require.NoError(t, ChangeKey(ctx, url, from, to))
	db, _, err = Open(ctx, url, Claim{KeyFingerprint: to.Fingerprint()})
	require.NoError(t, err)
	defer db.Close()
	var sealed []byte
	require.NoError(t, db.NewRaw("select credentials from channels where name = 'a'").Scan(ctx, &sealed))
	plain, err := to.Open(sealed)
	require.NoError(t, err)
	assert.Equal(t, "secret", string(plain))
}
