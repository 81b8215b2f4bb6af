package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestOnlyAnOrderThatMayBeSentAgainGetsRetryAfter(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("M", 1, 1000), apptest.Months("Q", 3, 1000))
	card := site.AddCard()
	token, err := staff.CreateToken(site.Ctx, site.DB, apptest.Staff, "shop", staff.Support)
	require.NoError(t, err)
	shop := site.Stranger().With("Authorization", "Bearer "+token).With("Idempotency-Key", "shop-1")
	order := func(code string) *webtest.Reply {
		return shop.Do(http.MethodPost, "/api/admin/orders", "application/json",
			strings.NewReader(`{"iccid": "`+card+`", "package_code": "`+code+`"}`))
	}

	tx, err := site.DB.BeginTx(site.Ctx, nil)
	require.NoError(t, err)
	_, err = tx.ExecContext(site.Ctx, "select from holders for update")
	require.NoError(t, err)
	busy := order("M")
	require.NoError(t, tx.Rollback())
	assert.Equal(t, http.StatusConflict, busy.Status)
	assert.Contains(t, busy.Body, "CodeConflict")
	assert.Equal(t, "1", busy.Header.Get("Retry-After"))

	assert.Equal(t, http.StatusCreated, order("M").Status)
	duplicate := order("Q")
	assert.Equal(t, http.StatusConflict, duplicate.Status)
	assert.Empty(t, duplicate.Header.Get("Retry-After"))
}
