package web_test

import (
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/shown"
	"simdesk/views/ui"
	"simdesk/web/webtest"
)

// independentForms lists the forms that need not carry what they showed, by the reason.
var independentForms = map[string][]string{
	"it concerns the sender's own sign-in": {"/sign-in", "/sign-out", "/setup", "/language", "/password"},
	"it adds a new thing, and replaces nothing": {
		"/accounts", "/cards", "/channels", "/customers", "/devices", "/packages", "/polling/policies", "/tokens", "/users",
		"/cards/:iccid/notes", "/cards/:iccid/tags", "/devices/:device_no/notes", "/devices/:device_no/tags",
		"/pools", "/pools/:pool_no/notes", "/pools/:pool_no/tags",
		"/customers/:id/payments", "/groups/unknown-cards/add", "/groups/unknown-cards/add-all",
	},
	"it names the state that it asks for, whatever the state was": {
		"/accounts/:code/abilities/:ability/on", "/accounts/:code/continue", "/accounts/:code/observe", "/accounts/:code/pause",
		"/alerts/:id/acknowledge", "/alerts/acknowledge", "/batches/:id/cancel", "/imports/:id/discard",
		"/cards/:iccid/untag", "/devices/:device_no/untag", "/packages/:code/restore", "/packages/:code/withdraw",
		"/cards/:iccid/auto-renew", "/devices/:device_no/auto-renew", "/pools/:pool_no/auto-renew", "/pools/:pool_no/untag",
		"/customers/:id/drop-alias",
		"/polling/kinds/:kind/continue", "/polling/kinds/:kind/pause",
		"/users/:name/disable", "/users/:name/enable", "/users/:name/password",
	},
	"it asks the carrier for the same thing, whatever the page showed": {
		"/accounts/:code/check", "/cards/:iccid/activate", "/cards/:iccid/reset-network", "/cards/:iccid/unbind",
	},
	"it only reads, tests or previews": {
		"/cards/:iccid/diagnose",
		"/accounts/:code/refresh-groups", "/accounts/:code/test", "/batches/new", "/batches/preview", "/cards/:iccid/poll", "/channels/:id/test",
		"/customers/:id/merge/preview", "/devices/:device_no/poll", "/imports", "/imports/kept/:id", "/margin", "/reports",
	},
	"it repeats what has failed, and is refused once nothing has": {
		"/cards/:iccid/retry", "/channels/:id/deliveries/:delivery/resend", "/channels/:id/resend",
		"/failures/activations/:id/retry", "/failures/commands/:iccid/retry", "/usages/:id/retry",
	},
	"it takes the sender's own password or code":                               {"/sign-in/code", "/sign-in/enrol", "/second-factor"},
	"it adds a subscription, or has messages sent that may be repeated":        {"/webhooks", "/webhooks/:id/replay", "/webhooks/:id/retry", "/webhooks/:id/test"},
	"its button only opens a preview, which is confirmed as that of any batch": {"/batches/:id/retry"},
	"each row is compared with its stored preview as it is written":            {"/imports/:id/confirm"},
}

// The walk starts from the routes, so that a new form cannot be overlooked. It leaves out
// the sandbox's controls, which steer the simulator and are no routes of a real installation.
func TestEveryFormCarriesWhatItShowedAndIsRefusedWhenThatHasChanged(t *testing.T) {
	t.Parallel()
	site, pages := siteWithEveryForm(t)
	independent := slices.Concat(slices.Collect(maps.Values(independentForms))...)
	unmet := map[string]bool{}
	for _, route := range site.Echo.Routes() {
		if route.Method != http.MethodPost || strings.HasPrefix(route.Path, "/api/") {
			continue
		}
		if i := slices.Index(independent, route.Path); i >= 0 {
			independent = slices.Delete(independent, i, i+1)
		} else {
			unmet[route.Path] = true
		}
	}
	assert.Empty(t, independent, "these routes do not exist")

	entries := site.Number("select count(*) from operations")
	for _, page := range pages {
		for _, action := range actionsOf(page) {
			if route := routeOf(site, action); unmet[route] {
				delete(unmet, route)
				assertRefusedWhenStale(t, page, action)
			}
		}
	}
	assert.Empty(t, unmet, "siteWithEveryForm has no page with these forms")
	assert.Equal(t, entries, site.Number("select count(*) from operations"), "a stale form did something")
}

func actionsOf(page *webtest.Reply) []string {
	return page.Find("form[method=post], [formaction]").Map(func(_ int, s *goquery.Selection) string {
		return s.AttrOr("formaction", s.AttrOr("action", ""))
	})
}

func routeOf(site *webtest.Site, action string) string {
	address, _, _ := strings.Cut(action, "?")
	route := site.Echo.NewContext(nil, nil)
	site.Echo.Router().Find(http.MethodPost, address, route)
	return route.Path()
}

// assertRefusedWhenStale sends a form as if it had shown a name that has changed since.
func assertRefusedWhenStale(t *testing.T, page *webtest.Reply, action string) {
	fields := page.Fields(action)
	if !assert.True(t, fields.Has(ui.ShownField), "%s neither carries what it showed nor is among independentForms", action) {
		return
	}
	values, err := shown.Decode(fields.Get(ui.ShownField))
	require.NoError(t, err)
	values = slices.Insert(values, 0, shown.Text("name", "outdated"))
	reply := page.Submit(action, append(typingFor(action, fields), ui.ShownField, values.Encode())...)
	if reply.Location != "" {
		reply = reply.Follow()
	}
	assert.Contains(t, reply.Text("[data-summary], .flash"), "outdated", action)
}

// typingFor fills in what a form cannot be sent without.
func typingFor(action string, fields url.Values) (typed []string) {
	wanted := map[string]string{"reason": "asked", "device_no": "D1", "pool_no": "P1", "iccids": spareCard, "iccid": spareCard}
	for name, value := range wanted {
		if fields.Has(name) && fields.Get(name) == "" {
			typed = append(typed, name, value)
		}
	}
	switch path.Base(action) {
	case "quota":
		typed = append(typed, "decision", "release")
	case "move":
		typed = append(typed, "carrier_account", "watched")
	case "card-limit":
		typed = append(typed, "card_limit_mb", "5")
	case "correct":
		typed = append(typed, "used_mb", "5")
	}
	return typed
}
