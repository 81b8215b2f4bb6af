package web_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/app/work/notify"
	"simdesk/app/work/webhooks/webhookstest"
	"simdesk/web/api"
	"simdesk/web/webtest"
)

func TestAnAdminConnectsAShopAndMendsItsSubscription(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Notifier.Reach = notify.Loopback
	site.Webhooks.Encode = api.EncodeEvent
	site.Sell(apptest.Months("month", 1, 1000))
	shop := webhookstest.New(t)
	admin := site.As(staff.Admin)

	refused := admin.Get("/webhooks/new").Submit("/webhooks", "name", "<shop>", "url", shop.URL, "customer", "nobody")
	assert.NotEmpty(t, refused.FieldError("customer"))
	assert.NotContains(t, refused.Body, "marked-shop-token")
	secret := refused.Submit("/webhooks", "customer", "", "types", "ordered").Text("#secret")
	assert.NotEmpty(t, admin.Get("/webhooks/new").Submit("/webhooks", "name", "<SHOP>", "url", shop.URL).FieldError("name"))
	assert.Contains(t, admin.Post("/webhooks/1/test").Follow().Flash(), "401")

	card := site.AddCard()
	site.Order(card, "month")
	page := admin.Get("/webhooks/1?state=pending")
	assert.Contains(t, page.Text("tbody"), card)
	assert.Contains(t, page.Text("tbody"), "401")
	assert.NotContains(t, page.Body+admin.Get("/webhooks/1/edit").Body+admin.Get("/operations").Body, secret)
	assert.Equal(t, http.StatusUnprocessableEntity, admin.Get("/webhooks/1?state=lost").Status)

	shop.Trust(secret)
	assert.Contains(t, page.Submit("/webhooks/1/retry").Follow().Flash(), "1")
	site.Settle()
	sent := shop.Take()
	require.Len(t, sent, 1)
	assert.Contains(t, admin.Get("/webhooks/1?state=sent").Text("tbody"), sent[0].ID)

	admin.Post("/webhooks/1/edit", "name", "shop", "language", "en", "types", "ordered").Follow()
	admin.Get("/webhooks/1/replay").Submit("/webhooks/1/replay", "from", "2026-03-10T10:00").Follow()
	site.Wait(time.Minute)
	assert.Empty(t, shop.Take())
	assert.Contains(t, admin.Get("/webhooks/1").Text("main"), "Oldest event that waits")
	admin.Get("/webhooks/1/edit").Submit("/webhooks/1/edit", "enabled", "true").Follow()
	site.Settle()
	assert.Equal(t, sent, shop.Take())

	site.Exec("update webhook_subscriptions set credentials = 'sealed with a lost key'")
	form := admin.Get("/webhooks/1/edit")
	assert.NotEmpty(t, form.Submit("/webhooks/1/edit").FieldError("url"))
	shop.Trust(form.Submit("/webhooks/1/edit", "url", shop.URL).Text("#secret"))
	assert.Equal(t, "The test message arrived.", admin.Post("/webhooks/1/test").Follow().Flash())

	admin.Get("/webhooks/1/edit").Submit("/webhooks/1/delete").Follow()
	assert.Equal(t, http.StatusNotFound, admin.Get("/webhooks/1").Status)
}
