package web_test

import (
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/staff"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
	"simdesk/views/alerting"
	"simdesk/web/webtest"
)

// crawl visits every page, widget and CSV export that a link leads to, with one query for each set of parameter names.
func crawl(t *testing.T, c *webtest.Client, visit func(path string, reply *webtest.Reply)) {
	t.Helper()
	values := regexp.MustCompile(`=[^&]*`)
	paths, seen := []string{"/"}, map[string]bool{}
	for i := 0; i < len(paths); i++ {
		reply := c.Get(paths[i])
		assert.Less(t, reply.Status, http.StatusInternalServerError, paths[i])
		visit(paths[i], reply)
		links := reply.Find("a[href], [hx-get]").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("hx-get", s.AttrOr("href", "")) })
		for _, link := range append(links, reply.Location) {
			if kind := values.ReplaceAllString(link, ""); strings.HasPrefix(link, "/") && !strings.Contains(link, "format=xlsx") && !seen[kind] {
				paths, seen[kind] = append(paths, link), true
			}
		}
	}
	require.Greater(t, len(paths), 80)
}

func TestPlantedSecretsAppearNowhere(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Notifier.Reach, site.Notifier.Word = notify.Loopback, alerting.Word
	admin, receiver := site.As(staff.Admin), notifytest.New(t, alertchannel.DingTalk)
	var shown strings.Builder
	post := func(path string, fields ...string) { shown.WriteString(admin.Post(path, fields...).Body) }

	// Each carrier refuses its credentials on one account, and cannot be reached on another.
	for _, adapter := range simulator.Protocols() {
		for code, address := range map[string]string{adapter + "-wrong": site.CarrierURL + "/" + adapter, adapter + "-away": "http://127.0.0.1:1/" + adapter} {
			post("/accounts", "code", code, "name", code, "adapter", adapter, "base_url", address, "cycle_start_day", "1", "lag_seconds", "0",
				"cool_down_seconds", "0", "grace_seconds", "0", "calls_per_second", "1000", "app_id", "marked-id", "secret", "marked-wrong", "tenant", "marked-tenant")
			post("/accounts/" + code + "/test")
			post("/cards/"+site.AddCards(code, 1)[0]+"/stop", "reason", "a test")
		}
	}
	for name, address := range map[string]string{"wrong": receiver.URL, "away": "http://127.0.0.1:1/robot/send?access_token=marked-robot"} {
		post("/channels", "service", "dingtalk", "name", name, "language", "en", "enabled", "true", "kinds", "usage_exceeded", "url", address, "secret", "SECmarked-signing")
	}
	post("/channels/1/test")
	post("/channels/2/test")
	post("/users", "name", "mei", "role", "support", "password", "marked-password", "password_again", "marked-other")
	post("/users", "name", "mei", "role", "support", "password", "marked-password", "password_again", "marked-password")
	shown.WriteString(site.Stranger().Post("/sign-in", "name", "mei", "password", "marked-guess").Body)
	token := admin.Post("/tokens", "name", "shop", "role", "admin").Text("#secret")
	site.Sell(apptest.Months("M", 1, 100))
	card := site.AddCard()
	site.Order(card, "M")
	site.Read(card, 200)
	site.Wait(time.Hour)
	require.Contains(t, site.Logged(), "backing off from the carrier")
	require.Equal(t, int64(4), site.Number("select count(*) from deliveries where failure is not null"))

	crawl(t, admin, func(_ string, reply *webtest.Reply) { shown.WriteString(reply.Body) })
	for _, path := range []string{"/metrics", "/api/admin/stats", "/api/admin/alerts", "/api/admin/cards"} {
		reply := site.Stranger().With("Authorization", "Bearer "+token).Get(path)
		require.Equal(t, http.StatusOK, reply.Status, path)
		shown.WriteString(reply.Body)
	}
	var tables, rows []string
	require.NoError(t, site.DB.NewRaw("select tablename::text from pg_tables where schemaname = 'public'").Scan(site.Ctx, &tables))
	for _, table := range tables {
		require.NoError(t, site.DB.NewRaw("select stored::text from ? stored", bun.Ident(table)).Scan(site.Ctx, &rows))
		shown.WriteString(strings.Join(rows, "\n"))
	}
	shown.WriteString(site.Logged())

	for _, secret := range []string{"marked-", notifytest.Token, webtest.Password, token} {
		for _, form := range []string{secret, url.QueryEscape(secret), hex.EncodeToString([]byte(secret))} {
			before, after, found := strings.Cut(shown.String(), form)
			assert.False(t, found, "%s%s%.100s", before[max(0, len(before)-200):], form, after)
		}
	}
}

func TestHostileTextStaysTextEverywhere(t *testing.T) {
	t.Parallel()
	const (
		line      = `=1+1"' xss=1><xss>{0}?0%s\@all`
		paragraph = line + "\r\n</textarea><xss>\nSet-Cookie: xss=1"
	)
	site := webtest.New(t)
	site.Notifier.Reach, site.Notifier.Word = notify.Loopback, alerting.Word
	admin, receiver := site.As(staff.Admin), notifytest.New(t, alertchannel.DingTalk)
	check := func(path string, reply *webtest.Reply) {
		for name, values := range reply.Header {
			assert.NotContains(t, strings.Join(values, " "), "<xss", "%s of %s", name, path)
		}
		if !strings.HasPrefix(reply.Header.Get("Content-Type"), "text/csv") {
			assert.Zero(t, reply.Find("xss, [xss]").Length(), path)
			return
		}
		records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(reply.Body, "\uFEFF"))).ReadAll()
		require.NoError(t, err, path)
		for _, record := range records {
			for _, cell := range record {
				assert.False(t, strings.HasPrefix(cell, "="), "%s has the formula %s", path, cell)
			}
		}
	}
	post := func(path string, fields ...string) {
		reply := admin.Post(path, fields...)
		require.Less(t, reply.Status, http.StatusBadRequest, "%s: %s", path, reply.Text("[data-summary], .field-error"))
		check(path, reply)
		site.Settle()
	}

	const card = "/cards/89860400000000000077"
	post("/accounts/mobile/edit", "name", line, "base_url", site.CarrierURL+"/onelink", "cycle_start_day", "1", "lag_seconds", "0",
		"cool_down_seconds", "0", "grace_seconds", "0", "calls_per_second", "1000")
	post("/channels", "service", "dingtalk", "name", line, "language", "en", "enabled", "true", "kinds", "usage_exceeded", "url", receiver.URL, "secret", notifytest.Secret)
	post("/packages", "code", "M", "name", line, "package_type", "formal", "calendar_type", "by_day", "duration_days", "30", "unlimited", "false", "real_data_mb", "100")
	post("/polling/policies", "name", line, "usage_minutes", "60", "status_minutes", "1440", "real_name_minutes", "1440")
	post("/cards", "iccid", card[7:], "carrier_account", "mobile", "customer", line)
	post("/devices", "device_no", "gate", "customer", line, "iccids", site.AddCard())
	post(card+"/tags", "tag", line)
	post(card+"/notes", "note", paragraph)
	post("/devices/gate/notes", "note", paragraph)
	site.Order(card[7:], "M")
	site.Read(card[7:], 200)
	post("/usages/1/correct", "used_mb", "150", "reason", line)
	post(card+"/stop", "reason", line)
	post("/batches", carried(admin.Post("/batches/preview", "action", "stop", "reason", line, "iccids", card[7:]+"\n"+line))...)
	imported := uploadFile(t, admin, "cards", "iccid,customer,<xss>\n<xss>,=1+1,\n")
	post(imported.Location + "/confirm")
	site.Wait(time.Hour)

	for _, path := range []string{"/search?q=", "/cards?customer=", "/cards?tag=", "/cards?state=", "/operations?actor=", "/orders?from=", "/sign-in?next=", "/cards/"} {
		check(path, admin.Get(path+url.QueryEscape(line)))
		check(path, admin.Get(path+url.QueryEscape(paragraph)))
	}
	intact := 0
	crawl(t, admin, func(path string, reply *webtest.Reply) {
		check(path, reply)
		if strings.Contains(reply.Text("main"), line) {
			intact++
		}
	})
	assert.Greater(t, intact, 20)
	assert.Contains(t, admin.Get("/search?q="+url.QueryEscape(line)).Text("main"), card[7:], "it is found as it was typed")
	messages := receiver.Take()
	require.NotEmpty(t, messages)
	assert.NotContains(t, messages[0].Text, "@all")
	for entry := range strings.Lines(site.Logged()) {
		assert.True(t, json.Valid([]byte(entry)), entry)
	}
}
