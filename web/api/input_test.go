package api_test

import (
	"strings"
	"testing"

	"simdesk/app/work/batch"
)

func TestBadBodiesNameTheirFieldAndStoreNothing(t *testing.T) {
	site, api := newShop(t)
	const addOn = `"code": "p", "name": "P", "package_type": "addon"`
	for body, words := range map[string]string{
		``:                                       "body: This is not valid JSON",
		`null`:                                   "body: This cannot be null",
		`[]`:                                     "body: This must be a JSON object",
		`{}`:                                     "code: This is required",
		`{` + addOn:                              "body: This is not valid JSON",
		`{` + addOn + `}`:                        "real_data_mb: ",
		`{` + addOn + `, "real_data_mb": 5} {}`:  "body: This is not valid JSON",
		`{` + addOn + `, "real_data_mb": "5"}`:   "real_data_mb: This must be a number",
		`{` + addOn + `, "real_data_mb": 1e999}`: "real_data_mb: This must be a number",
		`{` + addOn + `, "real_data_mb": 1e18}`:  "real_data_mb: Enter a number from",
		`{` + addOn + `, "real_data_mb": null}`:  "real_data_mb: This cannot be null",
		`{` + addOn + `, "Real_Data_MB": 5}`:     "Real_Data_MB: This call has no such field",
		`{` + addOn + `, "unlimited": "yes"}`:    "unlimited: This must be true or false",
		`{` + addOn + `, "price_fen": 1.5}`:      "price_fen: This must be a whole number",
		`{` + addOn + `, "code": "q"}`:           "code: Give this only once",
		`{"price_fen": 99999999999999999999}`:    "price_fen: This must be a whole number",
		`{"name": 7}`:                            "name: This must be a string",
		`{"name": "a\u0000b"}`:                   "name: Remove the invisible",
		"{\"name\": \"a\xffb\"}":                 "name: This is not valid JSON",
		strings.Repeat("[", 100_000):             "body: ",
	} {
		api.refuses(400, words, "POST /admin/packages %s", body)
	}

	card := site.AddCard()
	usage := site.Order(card, "month")
	api.refuses(400, "used_mb: This is required", `POST /admin/package-usages/%d/correct {"reason": "r"}`, usage)
	api.refuses(400, "exempt_until: This must be an RFC 3339", `POST /admin/cards/%s/exemption {"reason": "r", "exempt_until": "soon"}`, card)
	api.refuses(400, "reason: This is required", `POST /admin/cards/%s/stop {"reason": " "}`, card)
	api.refuses(400, "iccid: This must be a string", `POST /admin/cards {"iccid": 89860400000000000009, "carrier_account": "mobile"}`)
	api.refuses(400, "iccids: This must be an array", `POST /admin/polls {"kind": "all", "iccids": %q}`, card)
	api.refuses(400, "iccids.1: This cannot be null", `POST /admin/polls {"kind": "all", "iccids": [%q, null]}`, card)
	api.refuses(413, "100000", `POST /admin/polls {"kind": "all", "iccids": [%s"1"]}`, strings.Repeat(`"1",`, batch.MaxList))
	api.refuses(413, "limit", `POST /admin/cards/%s/notes {"note": %q}`, card, strings.Repeat("x", 4<<20))
}

func TestBadQueriesNameTheirParameter(t *testing.T) {
	_, api := newShop(t)
	for query, words := range map[string]string{
		"cards?limit=0": "limit: ", "cards?limit=many": "limit: ", "cards?limit=99999999999999999999": "limit: ",
		"cards?cursor=-": "cursor: ", "cards?state=asleep": "state: ", "cards?tag=a&tag=b": "tag: ", "cards?q=%00": "q: ",
		"packages?colour=red": "colour: ", "orders?from=yesterday": "from: ", "alerts?kind=weather": "kind: ", "cards/123": "iccid: ",
	} {
		api.refuses(400, words, "GET /admin/%s", query)
	}
}

func TestMessagesAreChineseUnlessEnglishIsPreferred(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()
	site.Exec("update holders set top_priority = 999")
	for language, message := range map[string]string{
		"": "主套餐排队数量已达上限(999个),请联系客服", "zh-CN,en;q=0.8": "主套餐排队数量已达上限", "en-GB,zh;q=0.5": "limit of 999",
	} {
		api.with("Accept-Language", language).refuses(400, message, `POST /admin/orders {"iccid": %q, "package_code": "month"}`, card)
	}
}
