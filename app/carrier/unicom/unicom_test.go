package unicom

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

const (
	sampleDetails = `{"status":"0000","message":"ok","data":{"messageId":"m1","version":"1.0","timestamp":"2025-01-15 10:03:04","resultCode":"0000","terminals":[{"iccid":"89860625000000000014","msisdn":"861400000000001","simStatus":"2","realNameStatus":"2","monthToDateUsage":"20.5","monthToDateDataUsage":"20.5","ratePlan":1001}]}}`
	sampleRefusal = `{"status":"0000","message":"ok","data":{"messageId":"m2","version":"1.0","timestamp":"2025-01-15 10:03:05","resultCode":"1104","resultDesc":"refused"}}`
)

var (
	card    = carrier.Card{ICCID: "89860625000000000014"}
	replies = carriertest.Replies{Card: card, Open: func(t testing.TB, reply string) carrier.Gateway {
		return Adapter.Open(carriertest.Config(t, carriertest.OK(reply)))
	}}
)

func details(terminals string) string {
	return `{"status":"0000","data":{"resultCode":"0000","terminals":[` + terminals + `]}}`
}

func field(name, value string) string {
	return details(`{"iccid":"` + card.ICCID + `","` + name + `":"` + value + `"}`)
}

func TestSigningVector(t *testing.T) {
	login := carrier.Credentials{AppID: "demoAppId1", Secret: "demo-secret", Tenant: "demoOpenId"}
	signed := sign(login, time.Date(2025, 1, 15, 2, 3, 4, 5e6, time.UTC), 123456, requestData{ICCIDs: []string{card.ICCID}})
	assert.JSONEq(t, `{
		"app_id": "demoAppId1", "timestamp": "2025-01-15 10:03:04 005", "trans_id": "20250115100304005123456",
		"token": "67b3447b5b921d4a30e2d80633c86ba90840483dbab13c76d1cf9a71967cf4e2",
		"data": {"messageId": "20250115100304005123456", "openId": "demoOpenId", "version": "1.0", "iccids": ["89860625000000000014"]}
	}`, string(carrier.JSON(signed)))
}

func TestUsageReplies(t *testing.T) {
	replies.Counters(t, map[string]int64{sampleDetails: 21495808, field("monthToDateDataUsage", "0"): 0})
	replies.NoCounters(t, "", "{}", `{"status":"0000"}`, `{"status":"0000","data":{}}`, sampleRefusal, details(""),
		field("monthToDateDataUsage", ""), field("monthToDateUsage", "20.5"),
		strings.Replace(sampleDetails, `"resultCode":"0000"`, `"resultCode":"1"`, 1))
}

func TestABatchIsMatchedByTheWholeICCID(t *testing.T) {
	reply := details(`{"iccid":"89860625000000000016","monthToDateDataUsage":"3"},{"iccid":"89860625000000000014","monthToDateDataUsage":"1"}`)
	counters := replies.Open(t, reply).Counters(t.Context(), []carrier.Card{card, {ICCID: "89860625000000000015"}, {ICCID: "89860625000000000016"}})
	assert.Equal(t, carrier.Counter{Bytes: 1 << 20}, counters[0])
	carriertest.Failure(t, carrier.Retry, counters[1].Err)
	assert.Equal(t, carrier.Counter{Bytes: 3 << 20}, counters[2])
}

func TestStatusCodes(t *testing.T) {
	replies.States(t, func(code string) string { return field("simStatus", code) }, map[carrier.State][]string{
		carrier.Running:   {"2"},
		carrier.Stopped:   {"3", "4", "9"},
		carrier.Inactive:  {"0", "1", "7", "8"},
		carrier.Cancelled: {"5", "6"},
		"":                {"", "10"},
	})
}

func TestRealNameReplies(t *testing.T) {
	replies.RealNames(t, map[string]bool{
		sampleDetails: true, field("realNameStatus", "3"): true, field("realNameStatus", "0"): false, field("realNameStatus", "1"): false,
	}, field("realNameStatus", ""), sampleRefusal)
}

func TestTheGatewaysRefusalConcernsTheAccountAndHidesTheToken(t *testing.T) {
	gateway := Adapter.Open(carriertest.Config(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var sent request
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&sent))
		carriertest.OK(`{"status":"1","message":"bad `+sent.Token+`","data":""}`)(w, r)
	})))
	assert.Equal(t, "Unicom's gateway answered 1: bad ***", carriertest.Failure(t, carrier.Wait, gateway.Test(t.Context())).Message)
}

func TestAStopAsksForStatusThreeAndARefusalIsReported(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("POST /wsGetTerminalDetails/V1/1Main/vV1.1", carriertest.OK(sampleDetails))
	mux.HandleFunc("POST /wsEditTerminal/V1/1Main/vV1.1", func(w http.ResponseWriter, r *http.Request) {
		var sent struct{ Data map[string]string }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&sent))
		assert.Subset(t, sent.Data, map[string]string{"iccid": card.ICCID, "changeType": "3", "targetValue": "3", "asynchronous": "0"})
		carriertest.OK(sampleRefusal)(w, r)
	})
	_, err := Adapter.Open(carriertest.Config(t, mux)).Stop(t.Context(), card)
	require.EqualError(t, err, "Unicom answered 1104: refused")
	assert.True(t, carriertest.Failure(t, carrier.Retry, err).NoEffect)
}
