package backup

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/store"
)

func TestAnAddressIsRewrittenForPostgreSQLsPrograms(t *testing.T) {
	t.Parallel()
	const plain = "host='db' port='5432' user='me' dbname='sim'"
	for given, want := range map[string]string{
		"postgres://me:secret@db:5432/sim?pool_max_conns=5&statement_cache_capacity=0&timezone=UTC": plain,
		"postgres://me@db:5432/sim?password=secret&sslmode=require":                                 plain + " sslmode='require'",
		"postgres://me@db:5432/sim?options=-c%20jit%3Doff&search_path=a,%20b":                       plain + ` options='-c jit=off -c search_path=a,\\ b'`,
		`host=db port=5432 user=me password='a sslmode=disable' dbname=sim sslmode = 'verify-full'`: plain + " sslmode='verify-full'",
		"postgresql://me@one:1,two:2/it's?target_session_attrs=read-write": `host='one,two' port='1,2' user='me' dbname='it\'s' ` +
			"target_session_attrs='read-write'",
		"postgres:///sim?host=/run/postgresql&port=5432&user=me": "host='/run/postgresql' port='5432' user='me' dbname='sim'",
	} {
		config, err := store.ParseURL(given)
		require.NoError(t, err, given)
		assert.Equal(t, want, conninfo(given, &config.ConnConfig.Config))
	}
}
