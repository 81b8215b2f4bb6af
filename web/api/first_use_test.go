package api_test

import "testing"

const boxTerms = `"name": "Box", "package_type": "formal", "calendar_type": "by_day", "duration_days": 30, "real_data_mb": 1000`

func TestPackageThatStartsOnFirstUse(t *testing.T) {
	site, api := newShop(t)
	api.call(`POST /admin/packages {"code": "usual", %s, "start_on_first_use": true}`, boxTerms).
		is(201, `{"start_on_first_use": true, "test_data_mb": 0, "start_within_days": 180, "ends_with": null, "per_card": false}`)
	api.call(`POST /admin/packages {"code": "box", %s, "start_on_first_use": true, "test_data_mb": 1, "start_within_days": 90}`, boxTerms).is(201, `{}`)
	api.refuses(400, "start_within_days", `POST /admin/packages {"code": "odd", %s, "start_within_days": 90}`, boxTerms)

	card := site.AddCard()
	usage := api.call(`POST /admin/orders {"iccid": %q, "package_code": "box"}`, card).is(201, `{"usage_status": 0, "activated_at": null,
		"silent_until": "2026-06-07T23:59:59+08:00", "estimated_activation_time": "2026-06-08T00:00:00+08:00"}`).Get("usage_id")
	site.Settle()
	site.Read(card, 0.5)
	api.call("GET /admin/cards/%s", card).is(200, `{"holds": [], "packages.0.used_mb": 0, "packages.0.test_used_mb": 0.5}`)
	api.call(`POST /admin/package-usages/%s/start {"reason": "installed"}`, usage).
		is(200, `{"status": 1, "expires_at": "2026-04-08T23:59:59+08:00", "silent_until": null}`)
}

func TestOrderForADayAndAnAddOnForThePeriod(t *testing.T) {
	site, api := newShop(t)
	api.call(`POST /admin/packages {"code": "year", "name": "Year", "package_type": "formal", "calendar_type": "natural_month", "duration_months": 12, "real_data_mb": 100}`).is(201, `{}`)
	api.call(`POST /admin/packages {"code": "more", "name": "More", "package_type": "addon", "real_data_mb": 50, "ends_with": "period"}`).is(201, `{"ends_with": "period"}`)
	card := site.AddCard()
	api.refuses(400, "start_on", `POST /admin/orders {"iccid": %q, "package_code": "year", "start_on": "1 April"}`, card)
	api.call(`POST /admin/orders {"iccid": %q, "package_code": "year", "start_on": "2026-04-01"}`, card).
		is(201, `{"usage_status": 0, "start_on": "2026-04-01", "estimated_activation_time": "2026-04-01T00:00:00+08:00"}`)
	site.GoTo("2026-04-01")
	api.call(`POST /admin/orders {"iccid": %q, "package_code": "more"}`, card).is(201, `{"expires_at": "2026-04-30T23:59:59+08:00"}`)
}
