package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/app/work/notify"
	"simdesk/app/work/webhooks/webhookstest"
	"simdesk/e2e/browser"
	"simdesk/web/api"
	"simdesk/web/webtest"
)

const mainSubmit = "main form.stack:not(dialog form) button[type=submit]"

func TestAnAdminConnectsAShop(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Notifier.Reach = notify.Loopback
	site.Webhooks.Encode = api.EncodeEvent
	site.Sell(apptest.Months("month", 1, 1000))
	shop := webhookstest.New(t)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)

	b.Visit("/webhooks/new")
	b.Fill("name", "商城")
	b.Fill("url", shop.URL)
	b.Audit("new-subscription")
	b.Click(mainSubmit)
	b.WaitText("shown only this once")
	shop.Trust(strings.TrimSpace(b.Text("#secret .mono")))
	b.Press("I have saved it")
	b.WaitText("No messages.")
	b.Press("Send a test")
	b.WaitText("The test message arrived.")

	card := site.AddCard()
	site.Order(card, "month")
	shop.Answer(func(http.Header, webhookstest.Message) int { return http.StatusBadGateway })
	site.Read(card, 1000)
	b.Press("中文")
	b.WaitText("等待重试")
	b.Audit("zh-subscription")
}

func TestAUserSetsUpASecondFactorAndSignsInWithIt(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)
	b.Press("Second factor")
	b.WaitText("Current password")
	b.Fill("current_password", webtest.Password)
	b.Click(mainSubmit)
	b.WaitText("Or type this key")
	b.Wait(`document.querySelector(".panel img").naturalWidth > 0`)
	b.Audit("enrol")
	code, err := totp.GenerateCode(strings.ReplaceAll(b.Text("#key"), " ", ""), time.Now())
	require.NoError(t, err)
	b.Fill("code", code)
	b.Click(mainSubmit)
	b.WaitText("shown only this once")
	b.Audit("recovery-codes")
	recovery := b.Text("#recovery-codes li:first-child")

	b.Press("Sign out")
	b.WaitText("You are signed out.")
	b.Fill("name", "admin")
	b.Fill("password", webtest.Password)
	b.Click(mainSubmit)
	b.WaitText("Enter the six digits")
	b.Fill("code", recovery)
	b.Click(mainSubmit)
	b.WaitText("Work lists")
	b.Press("中文")
	b.WaitText("退出")
	b.Visit("/users/_second-factor")
	b.WaitText("已开启")
	b.Audit("zh-second-factors")
}
