package carrieraccount_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/carrieraccount"
)

func TestNewAccountObservesAndKeepsItsCredentialsSealed(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	added := w.AddAccount("second", "onelink")

	assert.False(t, added.Enforcing)
	assert.NotContains(t, string(added.Credentials), apptest.Credentials.Secret)
	assert.NoError(t, w.Poller.TestAccount(w.Ctx, "second"))
}

func TestEditKeepsCredentialsUnlessNewOnesAreTyped(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	draft := w.AddAccount("second", "onelink").Draft()
	draft.Name = "Renamed"
	require.NoError(t, w.Accounts.Edit(w.Ctx, apptest.Staff, draft))
	require.NoError(t, w.Poller.TestAccount(w.Ctx, "second"))

	draft.Credentials = apptest.Credentials
	draft.Credentials.Secret = "mistyped-secret"
	require.NoError(t, w.Accounts.Edit(w.Ctx, apptest.Staff, draft))
	refusal := apptest.Refused(t, w.Poller.TestAccount(w.Ctx, "second"), "error.account_test_failed")
	assert.NotContains(t, refusal.Error(), "mistyped-secret")
}

func TestStoredCredentialsCannotBeSentToANewAddress(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	draft := w.AddAccount("second", "onelink").Draft()
	draft.BaseURL += "/elsewhere"

	assert.Equal(t, "app_id", apptest.Refused(t, w.Accounts.Edit(w.Ctx, apptest.Staff, draft), "error.required").Field)
}

func TestAddressMustKeepCredentialsPrivate(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	mobile, err := carrieraccount.Find(w.Ctx, w.DB, "mobile")
	require.NoError(t, err)
	for _, address := range []string{"http://carrier.example/v5", "https://user:pass@carrier.example", "https://carrier.example?key=1", "carrier.example", "ftp://127.0.0.1"} {
		draft := mobile.Draft()
		draft.Code, draft.BaseURL, draft.Credentials = "second", address, apptest.Credentials
		_, err := w.Accounts.Add(w.Ctx, apptest.Staff, draft)
		apptest.Refused(t, err, "error.bad_base_url")
	}
}
