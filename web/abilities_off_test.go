package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestAnAbilityThatIsSwitchedOffIsNotOneThatTheCarrierLacks(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Exec("update accounts set switched_off = '{groups, day_end, closing}'")
	operator := site.As(staff.Operator)

	groups := operator.Get("/groups")
	assert.Contains(t, groups.Text("main .notice"), "the ability was switched off")
	assert.Equal(t, "/accounts/mobile", groups.Find("main .notice a").AttrOr("href", ""))
	assert.Equal(t, "No groups are being read.", groups.Text(".blank"))

	page := operator.Get("/accounts/mobile").Text("main")
	assert.Contains(t, page, "They are switched off for this account. Cycles are not settled")
	assert.NotContains(t, page, "The carrier has none")

	account, err := carrieraccount.Find(site.Ctx, site.DB, "mobile")
	require.NoError(t, err)
	apptest.Refused(t, cardgroup.Refresh(site.Ctx, site.DB, apptest.Staff, account), "error.groups_off")
}
