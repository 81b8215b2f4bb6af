package web_test

import (
	"fmt"
	"testing"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/web/webtest"
)

// spareCard is in no device, and has never had a package.
const spareCard = "89860400009999999999"

// siteWithEveryForm returns an admin's pages, which between them offer every form that depends on what it shows.
func siteWithEveryForm(t *testing.T) (*webtest.Site, []*webtest.Reply) {
	site, _ := withChannel(t)
	site.Exec("update channels set enabled = false; update accounts set cool_down_seconds = 0")
	site.Sell(apptest.Months("WALK", 1, 100))
	failActivation(site, "WALK")
	site.TripBrake(5)

	cards := site.AddCards("mobile", 5)
	running, stopped, exempt, foundStopped, inDevice := cards[0], cards[1], cards[2], cards[3], cards[4]
	current := fmt.Sprint("/usages/", site.Order(running, "WALK"))
	queued := fmt.Sprint("/usages/", site.Order(running, "WALK"))
	site.Sell(apptest.FirstUse(apptest.Days("BOX", 30, 100), 1, 90))
	waiting := fmt.Sprint("/usages/", site.Order(site.AddCard(), "BOX"))
	site.AddDevice("D1", inDevice)
	member := site.AddCard()
	site.AddPool("P1", member)
	site.Do(exempt, engine.Exempt("asked", site.Clock.Now().AddDate(0, 0, 1)))
	site.AtCarrier(foundStopped, simulator.Edit{Stopped: new(true)})
	site.Check(foundStopped, schedule.Status)
	site.AtCarrier(stopped, simulator.Edit{Failing: new(true)})
	site.Do(stopped, engine.Stop("unpaid"))
	retired := retireDisowned(site)
	site.AddAccount("watched", "unicom")

	payer, _ := site.AddPrepaid("Payer", 0, 0)

	admin := site.As(staff.Admin)
	admin.Post("/cards", "iccid", spareCard, "carrier_account", "mobile").Follow()
	admin.Post("/tokens", "name", "shop", "role", "support")
	for _, name := range []string{"first", "second"} {
		admin.Get("/polling/policies/new").Submit("/polling/policies", "name", name).Follow()
	}

	admin.Get("/webhooks/new").Submit("/webhooks", "name", "shop", "url", "http://127.0.0.1/never-sent-to", "enabled", "")
	enrol(t, site.As(staff.Reviewer))

	pages := []*webtest.Reply{admin.Post("/batches/preview", "action", "stop", "reason", "unpaid", "iccids", running)}
	ordered := admin.Post("/batches/preview", "action", "order", "package_code", "WALK", "iccids", site.AddCard()).Submit("/batches").Location
	for _, path := range []string{
		ordered + "/void",
		"/accounts/watched", "/accounts/watched/edit", "/alert-rules/backlog", "/brake/mobile/quota", "/channels/1",
		"/failures?of=activations", "/failures?of=commands", "/packages/WALK/edit", "/polling", "/polling/limits",
		"/polling/policies/1", "/polling/settings", "/retention", "/retention/start", "/tokens", "/users/admin",
		"/pools/P1?package_code=WALK", "/pools/P1/add-members", "/pools/P1/card-limit", "/pools/P1/edit",
		"/cards/" + member + "/leave-pool", "/cards/" + spareCard + "/join-pool",
		"/users/_second-factor", "/webhooks/1/edit",
		"/devices/D1?package_code=WALK", "/devices/D1/add-cards", "/devices/D1/edit",
		"/cards/" + running + "?package_code=WALK", "/cards/" + running + "/edit", "/cards/" + running + "/exempt",
		"/cards/" + running + "/move", "/cards/" + running + "/replace", "/cards/" + running + "/retire", "/cards/" + running + "/stop",
		"/cards/" + stopped + "/resume", "/cards/" + exempt + "/end-exemption", "/cards/" + foundStopped + "/adopt",
		"/cards/" + inDevice + "/leave", "/cards/" + spareCard + "/join",
		"/cards/" + retired + "/unretire", "/cards/" + retired + "/confirm-cancellation",
		current + "/correct", current + "/start-next", current + "/void", queued + "/cancel", waiting + "/start",
		fmt.Sprint("/customers/", payer, "/prices/WALK"), "/accounts/watched/fees",
	} {
		pages = append(pages, admin.With("Referer", site.URL+path).Get(path))
	}
	return site, append(pages, customerForms(site, admin)...)
}

// failActivation leaves a queued package that has spent its retries.
func failActivation(site *webtest.Site, packageCode string) {
	site.Order(site.AddCards("mobile", 1)[0], packageCode, packageCode)
	site.Exec("alter table package_usages add constraint broken check (priority = 1 or status = 0) not valid")
	site.GoTo("2026-04-01")
	for range subscription.ActivationRetries {
		site.Wait(subscription.ActivationRetryGap)
	}
	site.Exec("alter table package_usages drop constraint broken")
}
