package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web"
	"simdesk/web/webtest"
)

func TestFirstAdminAddsAUserAndAToken(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	link, err := staff.OfferSetup(t.Context(), site.DB)
	require.NoError(t, err)
	b := browser.Open(t, site.URL)
	choosePassword := func() {
		b.Fill("password", webtest.Password)
		b.Fill("password_again", webtest.Password)
	}

	b.Visit(web.SetupPath(link))
	b.Audit("setup")
	b.Fill("name", "mei")
	choosePassword()
	b.Press("Create and sign in")

	b.Press("Users")
	b.Press("Add user")
	b.WaitText("Repeat the password")
	b.Fill("name", "Mei")
	b.Press("Support")
	choosePassword()
	b.Press("Add user")
	b.WaitText("User name: There is already a user named mei.")
	b.Wait(`document.activeElement.matches("[data-summary]")`)
	b.Audit("new-user")
	b.Fill("name", "王芳")
	choosePassword()
	b.Press("Add user")
	b.WaitText("王芳 is added.")
	assert.Contains(t, b.Text("tbody tr:last-child"), "Support")
	b.Audit("users")

	b.Press("王芳")
	b.Press("Disable user")
	b.WaitText("is signed out at once")
	b.Audit("disable-user")
	b.Press("Disable user")
	b.WaitText("王芳 is disabled")

	b.Press("API tokens")
	b.Press("Create token")
	b.Fill("name", "shop")
	b.Press("Create token")
	_, err = staff.Authenticate(t.Context(), site.DB, b.Text("#secret"))
	require.NoError(t, err)
	b.Audit("token")
	b.Press("I have saved it")
	b.WaitText("Last used")
	b.Press("中文")
	b.WaitText("最近使用")
	b.Audit("tokens")

	b.Resize(browser.Phone)
	b.Press("菜单")
	b.Press("退出登录")
	b.WaitText("已退出登录")
	b.Audit("sign-in")
}
